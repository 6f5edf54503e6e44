/**
 * How far apart the recorded times of two nearly simultaneous events may be. The margin allows for a clock that was
 * corrected.
 */
export const LEEWAY_MINUTES = 15;

export const isWithinLeeway = (aMs: number, bMs: number): boolean =>
  Math.abs(aMs - bMs) <= LEEWAY_MINUTES * 60_000;

const minuteOf = (time: string): string => time.slice(0, 16);

/**
 * Most records are logged in the minute in which they happened. Comparing the minutes first avoids parsing their
 * times.
 */
export const isLoggedInTime = (at: string, loggedAt: string): boolean =>
  minuteOf(at) === minuteOf(loggedAt) || isWithinLeeway(Date.parse(at), Date.parse(loggedAt));

export const isLoggedLate = ({ at, loggedAt }: { at: string; loggedAt: string }): boolean =>
  at < loggedAt && !isLoggedInTime(at, loggedAt);
