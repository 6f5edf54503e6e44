import type { LoggedFact } from '#casino';
import type { Database } from './database.js';
import { FORMAT } from './installation.js';
import type { Journal } from './journal.js';

// Every write locks a row of one of these first. So each either ends before the caller goes on, or loads after it has ended.
export const WAIT_FOR_WRITES =
  'SET LOCAL lock_timeout = 2000; LOCK TABLE game_table, account IN EXCLUSIVE MODE';

/** Lets the service write what only this version knows, and stops older instances. Returns whether that is new. */
export function upgrade(database: Database, journal: Journal): Promise<boolean> {
  return database.write(60_000, async (query) => {
    if ((await query(`SELECT FROM installation WHERE format < ${FORMAT}`)).length === 0) return false;
    await query(WAIT_FOR_WRITES);
    if (
      (await query(`UPDATE installation SET format = ${FORMAT} WHERE format < ${FORMAT} RETURNING 1`))
        .length === 0
    )
      return false;

    // Revocations were not logged until now, so the log is told where each account stands.
    const epochs = await query<{ accountId: string; tokenEpoch: number }>(
      'SELECT id AS "accountId", "tokenEpoch" FROM account WHERE "tokenEpoch" > 0',
    );
    await journal.add(query, (at) => [
      ...epochs.map((epoch): LoggedFact => ({ type: 'tokens-revoked', version: 1, at, ...epoch, by: null })),
      { type: 'upgraded', version: 1, at, format: FORMAT },
    ]);
    return true;
  });
}
