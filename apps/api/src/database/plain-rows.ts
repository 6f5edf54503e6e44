/** Turns what Prisma read, in place, into the values of `#casino`'s rows: numbers for amounts, and ISO text for times. */
export function toPlain(value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if ('toISOString' in value) return (value as Date).toISOString();
  const fields = value as Record<string, unknown>;
  for (const name in fields) fields[name] = toPlain(fields[name]);
  return fields;
}

/** For a row from `to_json`, which writes `…:07.5+00:00` for `…:07.500Z`. Times are compared as text. */
export function withIsoTimes<Row extends object>(row: Row): Row {
  const fields = row as Record<string, string | null>;
  for (const column in fields) {
    const time = column.endsWith('At') ? fields[column] : null;
    if (time) fields[column] = `${time.slice(0, 19)}.${time.slice(20, -6).padEnd(3, '0')}Z`;
  }
  return row;
}
