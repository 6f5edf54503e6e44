const DATE = /^\d{4}-\d{2}-\d{2}$/;
const LOCAL_TIME = /(\d{4}-\d{2}-\d{2})[T ](\d{2}:\d{2})(?::(\d{2})(?:[.,](\d+))?)?/;
// A space stands for the offset's `+`, which is what an unescaped one becomes in a query. psql writes hours alone.
const OFFSET = /Z|UTC|GMT|([+ -])(\d{2})(?::?(\d{2}))?/;
// Java writes `[Europe/Malta]` after the offset, and Go `CET` or `+04`. The offset has already fixed the instant.
const ZONE_NAME = /(?:\[[\w/:=+ -]+\])*|(?<=\d{4}) (?:[A-Z]{3,5}|[+ -]\d{2,4})/;
const TIME = new RegExp(`^${LOCAL_TIME.source}( ?(?:${OFFSET.source})(?:${ZONE_NAME.source}))?$`, 'i');

export const END_OF_TIME_MS = Date.parse('9999-12-31T23:59:59.999Z');

/** Returns null for a date that does not exist. `Date` alone would turn 30 February into a day in March. */
function exactUtc(text: string): number | null {
  const timeMs = Date.parse(`${text}Z`);
  const isReal = !Number.isNaN(timeMs) && new Date(timeMs).toISOString().startsWith(text);
  return isReal && text >= '0002' ? timeMs : null;
}

export const isDate = (text: string): boolean => DATE.test(text);
export const isTime = (text: string): boolean => parseTime(text, (localMs) => new Date(localMs)) !== null;

/**
 * Parses a date as midnight UTC, or a time with an offset. A time without one needs `fromLocal`. Otherwise returns
 * null.
 */
export function parseTime(text: string, fromLocal?: (localMs: number) => Date): Date | null {
  const match = TIME.exec(isDate(text) ? `${text}T00:00Z` : text);
  if (!match) return null;
  const [, date = '', minute = '', second = '00', fraction = '', offset, sign, hours = '0', minutes = '0'] =
    match;
  const localMs = exactUtc(`${date}T${minute}:${second}`);
  if (localMs === null || Number(hours) > 23 || Number(minutes) > 59) return null;

  // Stored times are whole milliseconds, so rounding a bound up keeps its meaning.
  const fractionMs = Number(fraction.padEnd(3, '0').slice(0, 3)) + Number(/[1-9]/.test(fraction.slice(3)));
  if (!offset) return fromLocal?.(localMs + fractionMs) ?? null;
  const offsetMs = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return new Date(Math.min(localMs + fractionMs - offsetMs, END_OF_TIME_MS));
}
