function convert(value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if ('toISOString' in value) return (value as Date).toISOString();
  if (Array.isArray(value)) return value.map(convert);
  const converted: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(value)) converted[name] = convert(field);
  return converted;
}

/** Turns what Prisma read into a row of `rows.ts`, whose narrower types the write path has upheld. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it is a cast, and says so
export const plain = <Row>(read: object | null): Row => convert(read) as Row;

/** For a row from `to_json`, which writes `…:07.5+00:00` for `…:07.500Z`. Times are compared as text. */
export function withIsoTimes<Row extends object>(row: Row): Row {
  const fields = row as Record<string, string | null>;
  for (const column in fields) {
    const time = column.endsWith('At') ? fields[column] : null;
    if (time) fields[column] = `${time.slice(0, 19)}.${time.slice(20, -6).padEnd(3, '0')}Z`;
  }
  return row;
}
