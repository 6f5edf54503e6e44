import type { Needs, State } from '#casino';
import { Prisma } from '#prisma/client';
import { IDLE_IN_TRANSACTION_MS } from '../database/database.js';
import type { Query } from '../database/transaction.js';

/** For a statement that finds its rows by key. A deal gets a millisecond more for each of its bets. */
export const WRITE_TIMEOUT_MS = 4500;

type IdName =
  | 'accountId'
  | 'tableId'
  | 'shoeId'
  | 'roundId'
  | 'transactionId'
  | 'sessionId'
  | 'brandId'
  | 'keyName'
  | 'externalId';

/** Returns the ids that the commands of these kinds name, or those of all kinds. */
export const idsOf = (needs: Needs[], name: IdName, ...kinds: Needs['of'][]): string[] =>
  needs
    .filter(({ of }) => kinds.length === 0 || kinds.includes(of))
    .map((each: Partial<Record<IdName, string>>) => each[name])
    .filter((id) => id !== undefined);

// Play only ever reads this row.
const LOCK_REGISTRY = Prisma.sql`SELECT FROM installation FOR NO KEY UPDATE`;

export interface Locked {
  tables: Set<string>;
  accounts: Set<string>;
  /** In the rounds to be dealt. */
  betCount: number;
}

/**
 * Locks tables, then rounds, then accounts, each in id order, so that writers cannot deadlock. Unless
 * `waitsForAccounts`, an account that is held is passed over, so that it delays nobody else in the batch.
 *
 * They are separate statements, because one that waited for a lock does not see what was committed meanwhile.
 * All are sent before this first awaits, so that the load can be sent right behind them.
 */
export async function lock(query: Query, needs: Needs[], waitsForAccounts: boolean): Promise<Locked> {
  const tableIds = idsOf(needs, 'tableId', 'table', 'deal');
  const dealtTableIds = idsOf(needs, 'tableId', 'deal');
  const roundIds = idsOf(needs, 'roundId');
  const accountIds = idsOf(needs, 'accountId');
  const currentRounds = (ids: string[]): Prisma.Sql =>
    Prisma.sql`ARRAY(SELECT "currentRoundId" FROM game_table WHERE id = ANY(${ids}))`;
  const skipping = Prisma.raw(waitsForAccounts ? '' : 'SKIP LOCKED');

  const lockTables = Prisma.sql`
    SELECT json_agg(id) AS ids FROM (SELECT id FROM game_table WHERE id = ANY(${tableIds}) ORDER BY id FOR NO KEY UPDATE) locked`;
  // A bet locks its round exclusively: under a shared lock, overlapping bets would starve the deal.
  const lockRounds = Prisma.sql`
    SELECT count(*) FROM (
      SELECT FROM round WHERE id = ANY(${roundIds}::uuid[] || ${currentRounds(tableIds)}) AND "finishedAt" IS NULL
      ORDER BY id FOR NO KEY UPDATE) locked`;
  const lockAccounts = Prisma.sql`
    SELECT json_agg(id) AS ids FROM (
      SELECT id FROM account WHERE id = ANY(${accountIds}) ORDER BY id FOR NO KEY UPDATE ${skipping}) locked`;
  // Settling a crowd takes a while, so the time for which the server waits grows with it.
  const lockBettors = Prisma.sql`
    SELECT bets::integer,
      set_config('idle_in_transaction_session_timeout', (${IDLE_IN_TRANSACTION_MS} + bets)::text, true),
      set_config('statement_timeout', (${WRITE_TIMEOUT_MS} + bets)::text, true),
      (SELECT json_agg(id) FROM (
        SELECT id FROM account WHERE id = ANY(${accountIds}::text[] || bettors) ORDER BY id FOR NO KEY UPDATE ${skipping}) locked
      ) AS ids
    FROM (
      SELECT count(*) AS bets, array_agg(DISTINCT "accountId") AS bettors FROM bet WHERE "roundId" = ANY(${currentRounds(dealtTableIds)})
    ) crowd`;

  const take = async (
    { text, values }: Prisma.Sql,
    count: number,
  ): Promise<{ ids?: string[] | null; bets?: number }> =>
    count === 0 ? {} : ((await query(text, values))[0] ?? {});
  const [, tables, , accounts] = await Promise.all([
    take(LOCK_REGISTRY, needs.filter(({ of }) => of === 'registry').length),
    take(lockTables, tableIds.length),
    take(lockRounds, roundIds.length + tableIds.length),
    dealtTableIds.length > 0 ? take(lockBettors, 1) : take(lockAccounts, accountIds.length),
  ]);
  return { tables: new Set(tables.ids), accounts: new Set(accounts.ids), betCount: accounts.bets ?? 0 };
}

/** A row that was passed over, or was created between the lock and the load, is loaded but not ours to change. */
export function holdsLocks(locked: Locked, needs: Needs, loaded: State): boolean {
  const holdsAccount = (id: string): boolean => locked.accounts.has(id) || !loaded.find('account', id);
  if (needs.of === 'registry') return true;
  if ('accountId' in needs) return holdsAccount(needs.accountId);
  const table = loaded.find('game_table', needs.tableId);
  if (!table) return true;
  const bettors = needs.of === 'deal' && table.currentRoundId ? loaded.bettorsOf(table.currentRoundId) : [];
  return locked.tables.has(table.id) && bettors.every(holdsAccount);
}
