import { timeOfId } from '#casino';
import { readArchiveState } from '../../database/archive-state.js';
import type { Database } from '../../database/database.js';
import { firstIdAt } from '../../database/ids.js';
import type { Query } from '../../database/query.js';
import { countAgain, withCursorLocked } from './count-again.js';
import { findSlicesCutBy, QUARTER_MS, quarterOf } from './slices.js';

// The totals that are counted again fit the cursor wherever it is, as long as that is in the log.
const KEEP_CURSOR_IN_LOG =
  'UPDATE totals_cursor SET "nextIndex" = least(greatest("nextIndex", 0), (SELECT size FROM log_head))';

const NEXT_ROWS = `
  SELECT (SELECT id FROM settlement WHERE id >= $1 ORDER BY id LIMIT 1) AS "settlementId", least(
    (SELECT min("startsAt") FROM revenue_total WHERE "startsAt" >= $2),
    (SELECT min("startsAt") FROM return_total WHERE "startsAt" >= $2)
  ) AS "startsAt"`;

/** Returns the first time from this one on that has a settlement or a line of the totals. */
async function findNextTime(query: Query, fromMs: number): Promise<number | undefined> {
  const from = new Date(fromMs);
  const [next] = await query<{ settlementId: string | null; startsAt: Date | null }>(NEXT_ROWS, [
    firstIdAt(from),
    from,
  ]);
  const times = [next?.settlementId && timeOfId(next.settlementId), next?.startsAt];
  const timesMs = times.flatMap((time) => (time ? new Date(time).getTime() : []));
  return timesMs.length === 0 ? undefined : Math.min(...timesMs);
}

/** Returns the start of the slice that holds `since`, or of the first slice that has all its rows if that is later. */
async function findStart(query: Query, since: Date, cut: Date | null): Promise<number> {
  const [sliceAtSince] = await findSlicesCutBy(query, [since.getTime()]);
  const startMs = sliceAtSince?.startMs ?? since.getTime();
  if (!cut) return startMs;
  const [sliceAtCut] = await findSlicesCutBy(query, [cut.getTime()]);
  return Math.max(startMs, sliceAtCut?.endMs ?? cut.getTime());
}

/**
 * Counts the totals again from `since` on, but not before the archive's cut. Each quarter of an hour has a transaction
 * of its own, so the totals are never short meanwhile. Returns where it started, and how many quarters it counted.
 */
export async function repairTotals(
  database: Database,
  since: Date,
  onProgress: (quarter: Date) => void,
): Promise<{ start: Date; quarters: number }> {
  const { archivedBefore, generation } = await readArchiveState(database.query);
  const start = new Date(await findStart(database.query, since, archivedBefore));
  await withCursorLocked(database, (query) => query(KEEP_CURSOR_IN_LOG));

  for (let [startMs, quarters] = [start.getTime(), 0]; ; quarters++) {
    const nextMs = await findNextTime(database.query, startMs);
    if (nextMs === undefined) return { start, quarters };
    const span = { startMs, endMs: quarterOf(nextMs) + QUARTER_MS };
    onProgress(new Date(quarterOf(nextMs)));
    await withCursorLocked(database, async (query) => {
      await countAgain(query, span);
      // The cut moves before any row is deleted, so this proves that the count has missed none.
      if ((await readArchiveState(query)).generation !== generation)
        throw new Error('`baccarat archive` is running. Run this command again when it has ended.');
    });
    startMs = span.endMs;
  }
}
