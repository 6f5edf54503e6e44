import { setTimeout as sleep } from 'node:timers/promises';
import { readArchiveState } from '../../database/archive-state.js';
import type { Database } from '../../database/database.js';
import type { Query } from '../../database/query.js';
import { countAgain, RETRY_MS, withCursorLocked } from './count-again.js';
import { countNextRecords, readCursor } from './count-records.js';
import { findSlicesCutBy } from './slices.js';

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

  const sumsBefore = await sumLines();
  await query('SAVEPOINT unsplit');
  await query('INSERT INTO totals_split VALUES ($1)', [time]);
  await countAgain(query, slice);
  if ((await sumLines()) === sumsBefore) return;

  // If some of the slice's rows are in the archive, it stays whole. Reports that need those rows are then refused.
  const { archivedBefore } = await readArchiveState(query);
  if (archivedBefore && start < archivedBefore) {
    await query('ROLLBACK TO unsplit');
    return;
  }
  throw new Error(
    `The reports' totals from ${start.toISOString()} to ${end.toISOString()} are not those of the settlements. ` +
      'Run `baccarat verify --database`. If it finds fault only with the totals, `baccarat recount` repairs them.',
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
  if (cursor.nextIndex > cursor.logSize)
    throw new Error("The cursor of the reports' totals is past the end of the log. Run `baccarat recount`.");
  while (cursor.nextIndex < end)
    cursor = (await countNextRecords(database, { isPatient: true })) ?? (await sleep(RETRY_MS, cursor));
  await withCursorLocked(database, (query) => splitSlice(query, before));
}
