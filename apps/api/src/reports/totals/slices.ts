// Totals are kept by slices of time. A slice starts at each quarter of an hour, and at each cut that the archive has had.
import type { Query } from '../../database/query.js';

export const QUARTER_MS = 900_000;

/** A stretch of time that includes its start and excludes its end. */
export interface Span {
  startMs: number;
  endMs: number;
}

const QUARTER = `date_bin('15 minutes', "settledAt", timestamptz 'epoch')`;

/** SQL for the start of the slice that holds `settledAt`. Only a quarter before the last split needs a search. */
export const SLICE_START = `greatest(${QUARTER}, CASE WHEN ${QUARTER} < (SELECT max(at) FROM totals_split)
  THEN (SELECT max(at) FROM totals_split WHERE at <= "settledAt") END)`;

const SPLITS_IN_QUARTERS = `
  SELECT at FROM unnest($1::timestamptz[]) quarter (start),
    LATERAL (SELECT at FROM totals_split WHERE at >= start AND at < start + interval '15 minutes' OFFSET 0) split`;

export const quarterOf = (timeMs: number): number => Math.floor(timeMs / QUARTER_MS) * QUARTER_MS;

/** Returns the slice that holds each of these times, unless the time is the start of a slice. */
export async function findSlicesCutBy(query: Query, timesMs: number[]): Promise<Span[]> {
  const uneven = timesMs.filter((timeMs) => timeMs !== quarterOf(timeMs));
  const quarters = [...new Set(uneven.map(quarterOf))].map((startMs) => new Date(startMs));
  const splits = uneven.length === 0 ? [] : await query<{ at: Date }>(SPLITS_IN_QUARTERS, [quarters]);
  const splitsMs = splits.map(({ at }) => at.getTime());
  return uneven
    .filter((timeMs) => !splitsMs.includes(timeMs))
    .map((timeMs) => ({
      startMs: Math.max(quarterOf(timeMs), ...splitsMs.filter((splitMs) => splitMs < timeMs)),
      endMs: Math.min(quarterOf(timeMs) + QUARTER_MS, ...splitsMs.filter((splitMs) => splitMs > timeMs)),
    }));
}
