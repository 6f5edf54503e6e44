import { abandonDebit, type Command, endSession, Refusal } from '#casino';
import type { Database } from '../database/database.js';
import { acceptIdentity, requireRecovery } from '../database/installation.js';
import type { Storage } from '../database/storage.js';
import type { Writer } from '../writes/writer.js';
import { createWriter } from './create-writer.js';
import { type ShoeOutcomes, finishLiveShoes } from './finish-live-shoes.js';
import { holdWalletCalls } from './hold-wallet-calls.js';
import { restartLog } from './restart-log.js';
import { readReview, type Review } from './review.js';

const TIMEOUT_MS = 120_000;

// A write first locks a row of one of the first two tables, and a claim of wallet calls changes the third.
const WAIT_FOR_WRITES = `
  SET LOCAL lock_timeout = 10000; LOCK TABLE game_table, account, wallet_transaction IN EXCLUSIVE MODE`;

// The id is random, so no token from before has it, not even one that was issued after the backup was made.
const END_TOKENS = 'UPDATE installation SET "recoveryId" = gen_random_uuid()';

// Subscribers may have received events that the restore lost. Jumping past all such event numbers makes
// them get a snapshot.
const SKIP_EVENT_NUMBERS = `
  UPDATE game_table SET "eventSequence" = greatest("eventSequence", extract(epoch FROM now()) * 1000)
  WHERE mode <> 'solo'`;

const PENDING_DEBITS = `SELECT id, "accountId" FROM wallet_transaction WHERE status = 'pending' AND kind = 'debit'`;
const LIVE_SESSIONS = 'SELECT id, "accountId" FROM session WHERE "endedAt" IS NULL';

export interface Recovery extends ShoeOutcomes {
  origin: string;
  verifierKey: string;
  /** Undefined after a lossless recovery. */
  review?: Review;
}

interface AccountsRow {
  id: string;
  accountId: string;
}

/**
 * Makes a restored database safe to play on. Play and wallet calls stay stopped until the last step, so an
 * interrupted run can be repeated.
 */
export async function recover(
  storage: Storage,
  { lossless, reason }: { lossless: boolean; reason: string },
): Promise<Recovery> {
  const { database, secrets } = storage;
  const writer = createWriter(storage);
  await requireRecovery(database.query);
  await database.write(TIMEOUT_MS, async (query) => {
    await query(WAIT_FOR_WRITES);
    if (lossless) return;
    await query(END_TOKENS);
    await query(SKIP_EVENT_NUMBERS);
  });
  const shoes = await finishLiveShoes(database, writer, { cause: 'recovery', reason, lossless });
  if (!lossless) await endDebitsAndSessions(database, writer);

  return database.write(TIMEOUT_MS, async (query) => {
    // The sequencer may hold the log's head for a moment.
    await query('SET LOCAL lock_timeout = 10000');
    if (!lossless) await holdWalletCalls(query);
    const review = lossless ? undefined : await readReview(query);
    await acceptIdentity(query);
    return { ...shoes, review, ...(await restartLog(query, secrets, { lossless, reason })) };
  });
}

async function endDebitsAndSessions(database: Database, writer: Writer): Promise<void> {
  /** Runs a command on each row that `select` finds. The command must take the row out of that query's result. */
  async function endEach(select: string, commandFor: (row: AccountsRow) => Command): Promise<void> {
    for (;;) {
      const rows = await database.query<AccountsRow>(`${select} LIMIT 400`);
      if (rows.length === 0) return;
      const results = await Promise.allSettled(
        rows.map((row) => writer.executeAsService(commandFor(row), { isRecovery: true })),
      );
      // One account's commands run in turn, so the last of many can time out. The next pass finds its row again.
      const errors = results.flatMap((each) => (each.status === 'rejected' ? [each.reason as Error] : []));
      const isTimeout = (error: Error): boolean => error instanceof Refusal && error.code === 'unavailable';
      const fatal = errors.find((error) => errors.length === rows.length || !isTimeout(error));
      if (fatal) throw fatal;
    }
  }
  await endEach(PENDING_DEBITS, (debit) =>
    abandonDebit(debit, 'rolled-back', 'It was pending when the database was recovered.'),
  );
  await endEach(LIVE_SESSIONS, (session) => endSession(session, 'recovery'));
}
