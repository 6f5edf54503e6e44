import { setTimeout as sleep } from 'node:timers/promises';
import { readArchiveState } from '../../database/archive-state.js';
import type { Database } from '../../database/database.js';
import { firstIdAt } from '../../database/ids.js';
import type { Query } from '../../database/query.js';
import { countNextRecords, lockCursor, readCursor } from './count-records.js';
import { offeredBetsOf, type RuleVersion, SELECT_RULE_VERSIONS, toFractionsJson } from './offered-bets.js';
import { settledBetsInRanges, UNCOUNTED_ROUNDS } from './settled-bets.js';
import { findSlicesCutBy } from './slices.js';
import { addToTotals } from './total-lines.js';

const RETRY_MS = 20;
const SPLIT_TIMEOUT_MS = 600_000;

const DELETE_LINES = `
  WITH revenue AS (DELETE FROM revenue_total WHERE "startsAt" = $1) DELETE FROM return_total WHERE "startsAt" = $1`;

const COUNT_AGAIN = addToTotals(
  `${settledBetsInRanges('$1', '$2')}
   WHERE "roundId" NOT IN (SELECT id FROM (${UNCOUNTED_ROUNDS}) uncounted WHERE id IS NOT NULL)`,
  '$3',
);

const SUM_LINES = `
  SELECT concat_ws(' ', sum(bets), sum(stakes), sum(payouts), sum(refunds), sum(commission)) AS sums
  FROM revenue_total WHERE "startsAt" >= $1 AND "startsAt" < $2`;

/** Makes a slice start at `time`, by counting the slice that holds it again from its rows. The cursor must be locked. */
async function splitSlice(query: Query, time: Date): Promise<void> {
  const [slice] = await findSlicesCutBy(query, [time.getTime()]);
  if (!slice) return;
  const [start, end] = [new Date(slice.startMs), new Date(slice.endMs)];
  const sumLines = async (): Promise<string | undefined> =>
    (await query<{ sums: string }>(SUM_LINES, [start, end]))[0]?.sums;
  const fractions = toFractionsJson(offeredBetsOf(await query<RuleVersion>(SELECT_RULE_VERSIONS)));

  const sumsBefore = await sumLines();
  await query('SAVEPOINT unsplit');
  await query('INSERT INTO totals_split VALUES ($1)', [time]);
  await query(DELETE_LINES, [start]);
  await query(COUNT_AGAIN, [[firstIdAt(start)], [firstIdAt(end)], fractions]);
  if ((await sumLines()) === sumsBefore) return;

  // If some of the slice's rows are in the archive, it stays whole. Reports that need those rows are then refused.
  const { archivedBefore } = await readArchiveState(query);
  if (archivedBefore && start < archivedBefore) {
    await query('ROLLBACK TO unsplit');
    return;
  }
  throw new Error(
    `The reports' totals from ${start.toISOString()} to ${end.toISOString()} are not those of the settlements. ` +
      'Run `baccarat verify --database`.',
  );
}

/**
 * Call this before the archive's cut moves to `before`, in either direction, while the rows on both sides of it are in
 * the database. On return the totals count every record below `end`, and a slice starts at `before`.
 */
export async function prepareTotalsForCut(
  database: Database,
  { before, end }: { before: Date; end: number },
): Promise<void> {
  let cursor = await readCursor(database.query);
  if (end > cursor.logSize) throw new Error(`The audit log has ${cursor.logSize} records, and not ${end}.`);
  while (cursor.nextIndex < end)
    cursor = (await countNextRecords(database)) ?? (await sleep(RETRY_MS, cursor));

  const trySplit = (): Promise<boolean> =>
    database.write(SPLIT_TIMEOUT_MS, async (query) => {
      if (!(await lockCursor(query))) return false;
      await splitSlice(query, before);
      return true;
    });
  while (!(await trySplit())) await sleep(RETRY_MS);
}
