import type { SignedTree } from '#api/audit/log-key';
import { quarterOf } from '#api/reports/totals/slices';
import { readRoot } from '../check-same-log.js';
import { readLoggedAt } from '../find-cut.js';
import { dayOf, type PartPlan } from '../manifest.js';
import type { ArchiveRun } from '../run.js';

/** The files of this many records take about 70 MB, which is held in memory. */
const PART_RECORDS = 250_000;
const DAY_MS = 86_400_000;

/**
 * The log is in the order of commits, and a write commits within this long of its time. If a record is later still,
 * as after the clock was set back, the next part takes it.
 */
const LATEST_COMMIT_MS = 60_000;
const SCANNED_AT_ONCE = 5000;

// Users' text cannot match, because its quotes are escaped.
const LATE_RECORDS = `
  SELECT (max(index) FILTER (WHERE at < $3))::float8 AS "lastIndex", bool_or(at >= $4) AS "isPast" FROM (
    SELECT index, substr(record, strpos(record, '"at":"') + 6, 24) COLLATE "C" AS at FROM log_entry
    WHERE index >= $1 AND index < $2 OFFSET 0
  ) entry`;

const later = (time: string, ms: number): string => new Date(Date.parse(time) + ms).toISOString();

/** A part ends with the day of its first record, or when it is full, or where the run ends. */
async function findEndOfPeriod(
  run: ArchiveRun,
  first: number,
  size: number,
  before: string,
): Promise<string> {
  if (first === size) return before;
  const firstTime = await readLoggedAt(run, first);
  const ends = [before, later(dayOf(firstTime), DAY_MS)];
  if (first + PART_RECORDS < size) {
    const fullAt = await readLoggedAt(run, first + PART_RECORDS);
    // At any other time, the reports' totals of that quarter of an hour have to be counted again.
    const quarter = new Date(quarterOf(Date.parse(fullAt))).toISOString();
    ends.push([quarter, fullAt].find((time) => time > firstTime) ?? later(firstTime, 1));
  }
  return ends.sort()[0] as string;
}

/** An export ends with the first record that was logged after its period. A part also takes all that happened in it. */
async function findEndOfRange(
  run: ArchiveRun,
  firstAfter: number,
  size: number,
  to: string,
): Promise<number> {
  let end = Math.min(firstAfter + 1, size);
  for (let next = firstAfter; next < size; next += SCANNED_AT_ONCE) {
    const [found] = await run.read<{ lastIndex: number | null; isPast: boolean }>(LATE_RECORDS, [
      next,
      Math.min(next + SCANNED_AT_ONCE, size),
      to,
      later(to, LATEST_COMMIT_MS),
    ]);
    end = Math.max(end, (found?.lastIndex ?? -1) + 1);
    if (found?.isPast) break;
  }
  return end;
}

/** Plans the part that follows `previous`. The log must have a record from before `before`. */
export async function planPart(
  run: ArchiveRun,
  { origin, size }: SignedTree,
  previous: PartPlan | undefined,
  before: string,
): Promise<PartPlan> {
  const first = previous ? await run.log.firstIndexFrom(new Date(previous.to), size, run.cut.firstIndex) : 0;
  const to = await findEndOfPeriod(run, first, size, before);
  const firstAfter = await run.log.firstIndexFrom(new Date(to), size, first);
  const end = Math.max(await findEndOfRange(run, firstAfter, size, to), previous?.end ?? 0);
  return {
    number: (previous?.number ?? 0) + 1,
    from: previous?.to ?? null,
    to,
    start: previous ? Math.min(first, previous.end) - 1 : 0,
    end,
    root: await readRoot(run, end),
    verifierKey: run.key.verifierKeyFor(origin),
  };
}
