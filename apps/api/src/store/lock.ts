import { IDLE_IN_TRANSACTION_MS } from './database.js';
import { LockMissed } from './errors.js';
import type { Query } from './transaction.js';
import type { Needs } from './command.js';
import type { Loaded } from './draft.js';

// Always tables, then rounds, then accounts, each in id order, so that writers cannot deadlock.
// A bet locks its round exclusively: under a shared lock, overlapping bets would starve the deal.

const LOCK_TABLES = `
  SELECT count(*) FROM (SELECT FROM game_table WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE) locked`;

const LOCK_ROUNDS = `
  SELECT count(*) FROM (
    SELECT FROM round
    WHERE id = ANY($1::uuid[] || ARRAY(SELECT "currentRoundId" FROM game_table WHERE id = ANY($2)))
      AND "finishedAt" IS NULL
    ORDER BY id FOR NO KEY UPDATE
  ) locked`;

const LOCK_ACCOUNTS = `
  SELECT count(*) FROM (SELECT FROM account WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE) locked`;

// Settling a crowd takes a while, so the time for which the server waits grows with it.
const LOCK_BETTORS = `
  SELECT count(*), set_config('idle_in_transaction_session_timeout', (${IDLE_IN_TRANSACTION_MS} + count(*) / 5)::text, true)
  FROM (
    SELECT FROM account
    WHERE id = ANY($1::text[] || ARRAY(
      SELECT "accountId" FROM bet
      WHERE "roundId" = ANY(ARRAY(SELECT "currentRoundId" FROM game_table WHERE id = ANY($2)))))
    ORDER BY id FOR NO KEY UPDATE
  ) locked`;

export const idsOf = (needs: Needs[], name: Exclude<keyof Needs, 'locks'>): string[] =>
  needs.map((each) => each[name]).filter((id) => id !== undefined);

export function tablesLocked(needs: Needs[]): { tableIds: string[]; withBettors: string[] } {
  const locking = needs.filter(({ locks }) => locks);
  const settling = locking.filter(({ locks }) => locks === 'bettors');
  return { tableIds: idsOf(locking, 'tableId'), withBettors: idsOf(settling, 'tableId') };
}

export interface Locked {
  tables: number;
  accounts: number;
}

/**
 * Separate statements, because one that waited for a lock does not see what was committed meanwhile.
 * All are sent before this first awaits, so that the load can be sent right behind them.
 */
export async function lock(query: Query, needs: Needs[]): Promise<Locked> {
  const { tableIds, withBettors } = tablesLocked(needs);
  const roundIds = idsOf(needs, 'roundId');
  const accountIds = idsOf(needs, 'accountId');
  const take = async (statement: string, ...ids: string[][]): Promise<number> =>
    ids.some(({ length }) => length > 0)
      ? Number((await query<{ count: string }>(statement, ids))[0]?.count)
      : 0;

  const [tables, , accounts] = await Promise.all([
    take(LOCK_TABLES, tableIds),
    take(LOCK_ROUNDS, roundIds, tableIds),
    withBettors.length > 0 ? take(LOCK_BETTORS, accountIds, withBettors) : take(LOCK_ACCOUNTS, accountIds),
  ]);
  return { tables, accounts };
}

/** An account or table that was created between the lock and the load is loaded, but not ours to change. */
export function checkAllLocked(locked: Locked, needs: Needs[], { live }: Loaded): void {
  const tables = new Set(tablesLocked(needs).tableIds.filter((id) => live.game_table.has(id)));
  if (tables.size !== locked.tables || live.account.size !== locked.accounts) throw new LockMissed();
}
