// Times are ISO text in UTC, to the millisecond, so they compare as text.

export const secondsAfter = (time: string, seconds: number): string =>
  new Date(Date.parse(time) + seconds * 1000).toISOString();

/** The service's ids are UUIDv7s, which start with the millisecond of their making. */
export const timeOfId = (id: string): string =>
  new Date(parseInt(id.slice(0, 8) + id.slice(9, 13), 16)).toISOString();
