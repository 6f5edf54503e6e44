import { setTimeout as sleep } from 'node:timers/promises';
import type { ArchiveRun } from '../run.js';

/** No write of the service takes longer. Whatever commits later still goes into the next part. */
const LONGEST_WRITE_MS = 60_000;

// A write, and a batch of the sequencer, locks one of these tables before it reads the clock.
const WRITES_UNDER_WAY = `
  SELECT DISTINCT virtualtransaction AS id FROM pg_locks
  WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND relation = ANY('{game_table,account,wallet_transaction,log_head}'::regclass[])
    AND mode IN ('RowShareLock', 'RowExclusiveLock')`;

const AGE = 'SELECT extract(epoch FROM clock_timestamp() - $1::timestamptz)::float8 * 1000 AS "ageMs"';

/** Returns once the log has everything that happened before this time. */
export async function waitUntilLogged(run: ArchiveRun, before: string): Promise<void> {
  const [{ ageMs }] = (await run.read(AGE, [before])) as [{ ageMs: number }];
  const deadlineMs = performance.now() + LONGEST_WRITE_MS - ageMs;
  const findWrites = async (): Promise<string[]> =>
    (await run.read<{ id: string }>(WRITES_UNDER_WAY)).map(({ id }) => id);

  const earlier = new Set(await findWrites());
  while (performance.now() < deadlineMs && (await findWrites()).some((id) => earlier.has(id)))
    await sleep(50);
  await run.signJournal();
}
