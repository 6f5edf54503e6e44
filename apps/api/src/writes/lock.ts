import { IDLE_IN_TRANSACTION_MS } from '../database/database.js';
import type { Query } from '../database/transaction.js';
import type { Needs } from './command.js';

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
  SELECT set_config('idle_in_transaction_session_timeout', (${IDLE_IN_TRANSACTION_MS} + count(*) / 5)::text, true)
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

/** Separate statements, because one that waited for a lock does not see what was committed meanwhile. */
export async function lock(query: Query, needs: Needs[]): Promise<void> {
  const { tableIds, withBettors } = tablesLocked(needs);
  const roundIds = idsOf(needs, 'roundId');
  const accountIds = idsOf(needs, 'accountId');

  if (tableIds.length > 0) await query(LOCK_TABLES, [tableIds]);
  if (tableIds.length + roundIds.length > 0) await query(LOCK_ROUNDS, [roundIds, tableIds]);
  if (withBettors.length > 0) await query(LOCK_BETTORS, [accountIds, withBettors]);
  else if (accountIds.length > 0) await query(LOCK_ACCOUNTS, [accountIds]);
}
