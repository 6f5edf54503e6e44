import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '#api/database/database';
import { transact } from '#api/database/transaction';

const RETRY_PAUSE_MS = 500;

// The lock ends with its transaction, so it works behind PgBouncer and a killed run leaves none behind. The
// transaction has no id and no snapshot, so it does not keep PostgreSQL from clearing deleted rows.
const HOLDING = {
  begin: 'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0',
  timeoutMs: 2 ** 31 - 1,
  isPrepared: false,
};

const TRY_LOCK = `SELECT pg_try_advisory_xact_lock(0, 'archive'::regclass::oid::integer) AS "isLocked"`;

/**
 * Makes runs take turns. No history depends on it: the lock is lost with its connection, and `ArchiveRun` then stops
 * the earlier run.
 */
export async function withRunLock<Result>(database: Database, work: () => Promise<Result>): Promise<Result> {
  // Only one process can open the embedded database.
  if (database.isEmbedded) return work();
  for (let attempt = 0; ; attempt++) {
    let working: Promise<Result> | undefined;
    await transact(database.pools.write, HOLDING, async (query) => {
      const [lock] = await query<{ isLocked: boolean }>(TRY_LOCK);
      if (lock?.isLocked) await (working = work());
    }).catch((error: unknown) => {
      if (!working) throw error;
    });
    if (working) return working;
    if (attempt === 0)
      console.error('Waiting for another run of `baccarat archive` on this database to end.');
    await sleep(RETRY_PAUSE_MS);
  }
}
