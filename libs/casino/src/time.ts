// Times are ISO 8601 text in UTC with milliseconds, so comparing the text compares the times.

export const secondsAfter = (time: string, seconds: number): string =>
  new Date(Date.parse(time) + seconds * 1000).toISOString();

// Formatting a time is slow, and consecutive ids are mostly from the same second, so the last second is cached.
let latest = { second: NaN, text: '' };

/** Returns when an id was made. The service's ids are UUIDv7s, which start with that time in milliseconds. */
export function timeOfId(id: string): string {
  const timeMs = parseInt(id.slice(0, 8) + id.slice(9, 13), 16);
  const second = Math.floor(timeMs / 1000);
  if (second !== latest.second) latest = { second, text: new Date(timeMs).toISOString().slice(0, -4) };
  return `${latest.text}${String(timeMs % 1000).padStart(3, '0')}Z`;
}
