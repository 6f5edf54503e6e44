import type { LoggedFact } from '#casino';
import type { Database } from './database.js';
import { FORMAT } from './installation.js';
import { type Journal, TRANSACTION_ID } from './journal.js';

// Every write locks a row of one of these first. So each either ends before the upgrade, or loads after it.
const WAIT_FOR_WRITES = 'SET LOCAL lock_timeout = 2000; LOCK TABLE game_table, account IN EXCLUSIVE MODE';

/** Lets the service write what only this version knows, and stops older instances. Returns whether that is new. */
export function upgrade(database: Database, journal: Journal): Promise<boolean> {
  return database.write(60_000, async (query) => {
    if ((await query(`SELECT FROM installation WHERE format < ${FORMAT}`)).length === 0) return false;
    await query(WAIT_FOR_WRITES);
    const [upgraded] = await query<{ now: Date; transactionId: string }>(
      `UPDATE installation SET format = ${FORMAT} WHERE format < ${FORMAT} RETURNING clock_timestamp() AS now, ${TRANSACTION_ID} AS "transactionId"`,
    );
    if (!upgraded) return false;

    const at = upgraded.now.toISOString();
    // Revocations were not logged until now, so the log is told where each account stands.
    const epochs = await query<{ accountId: string; tokenEpoch: number }>(
      'SELECT id AS "accountId", "tokenEpoch" FROM account WHERE "tokenEpoch" > 0',
    );
    const facts = epochs.map((epoch): LoggedFact => ({
      type: 'tokens-revoked',
      version: 1,
      at,
      ...epoch,
      by: null,
    }));
    const { text, values } = journal.insert(
      [...facts, { type: 'upgraded', version: 1, at, format: FORMAT }],
      upgraded.transactionId,
    );
    await query(text, values);
    return true;
  });
}
