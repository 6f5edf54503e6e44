import { setTimeout as sleep } from 'node:timers/promises';
import type { ArchiveRun } from '../run.js';

/** No write of the service takes longer. What another application's transaction holds up is not waited for. */
const LONGEST_WRITE_MS = 60_000;

/** Returns once the log has everything that happened before this time. */
export async function waitUntilLogged(run: ArchiveRun, before: string): Promise<void> {
  const [{ ageMs, transactionId }] = (await run.write((query) =>
    query(
      `SELECT extract(epoch FROM clock_timestamp() - $1::timestamptz)::float8 * 1000 AS "ageMs",
         pg_current_xact_id()::text AS "transactionId"`,
      [before],
    ),
  )) as [{ ageMs: number; transactionId: string }];

  // A write gets its id before it reads the clock, so all that began before the cut have lower ids than this one.
  const deadlineMs = performance.now() + LONGEST_WRITE_MS - ageMs;
  const isAnyUnderWay = async (): Promise<boolean> =>
    (await run.read('SELECT WHERE pg_snapshot_xmin(pg_current_snapshot()) < $1::xid8', [transactionId]))
      .length > 0;
  while (performance.now() < deadlineMs && (await isAnyUnderWay())) await sleep(50);
  await run.signJournal();
}
