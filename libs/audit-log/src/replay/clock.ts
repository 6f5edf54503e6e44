/** How far apart the times of two things may be that happened within seconds. It allows for a corrected clock. */
export const LEEWAY_MINUTES = 15;

export const isNear = (aMs: number, bMs: number): boolean => Math.abs(aMs - bMs) <= LEEWAY_MINUTES * 60_000;

const minuteOf = (time: string): string => time.slice(0, 16);

/** Most records are logged within their minute, which saves parsing the times. */
export const isLoggedInTime = (at: string, loggedAt: string): boolean =>
  minuteOf(at) === minuteOf(loggedAt) || isNear(Date.parse(at), Date.parse(loggedAt));

export const isLoggedLate = ({ at, loggedAt }: { at: string; loggedAt: string }): boolean =>
  at < loggedAt && !isLoggedInTime(at, loggedAt);
