import type { RequiredRows, State } from '#casino';
import { Prisma } from '#prisma/client';
import { IDLE_IN_TRANSACTION_MS } from '../database/database.js';
import type { Query } from '../database/query.js';

/** The time limit of a write. A deal gets one millisecond more for each of its bets. */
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

/** Returns the field `name` of each need that has it. If `kinds` are given, only needs of those kinds count. */
export const idsOf = (needs: RequiredRows[], name: IdName, ...kinds: RequiredRows['of'][]): string[] =>
  needs
    .filter(({ of }) => kinds.length === 0 || kinds.includes(of))
    .map((each: Partial<Record<IdName, string>>) => each[name])
    .filter((id) => id !== undefined);

// Currencies, brands and keys are all guarded by this one row. Play only reads it, and never waits for it.
const LOCK_REGISTRY = Prisma.sql`SELECT FROM installation FOR NO KEY UPDATE`;

type PersonNeeds = RequiredRows & { accountId: string; externalId: string };

const namesPerson = (needs: RequiredRows): needs is PersonNeeds =>
  'externalId' in needs && needs.externalId !== undefined;

/** A brand's id has no space, so this text is different for each person. */
const personOf = ({ brandId = '', externalId }: PersonNeeds): string => `${brandId} ${externalId}`;

/**
 * A person has no row to lock before the first account, so the lock is an advisory one that ends with the transaction.
 * It keeps a new account from missing a suspension. Nobody waits for it, so it cannot deadlock.
 */
const lockPersons = (needs: PersonNeeds[]): Prisma.Sql => Prisma.sql`
  SELECT json_agg(person) AS ids
  FROM unnest(${needs.map(personOf)}::text[], ${needs.map(({ accountId }) => accountId)}::text[], ${needs.map(({ of }) => of)}::text[])
    asked (person, "accountId", kind)
  WHERE CASE WHEN kind = 'person' OR NOT EXISTS (SELECT FROM account WHERE id = "accountId")
    THEN pg_try_advisory_xact_lock(hashtextextended(person, 0)) END`;

/** Returns SQL for the ids of the accounts to lock. */
function accountsToLock(needs: RequiredRows[]): Prisma.Sql {
  const named = Prisma.sql`${idsOf(needs, 'accountId')}::text[]`;
  const persons = needs.filter(namesPerson).filter(({ of }) => of === 'person');
  if (persons.length === 0) return named;
  return Prisma.sql`${named} || ARRAY(
    SELECT id FROM account WHERE "externalId" = ANY(${idsOf(persons, 'externalId')})
      AND coalesce("brandId", '') || ' ' || "externalId" = ANY(${persons.map(personOf)}))`;
}

export interface Locked {
  persons: Set<string>;
  tables: Set<string>;
  accounts: Set<string>;
  /** The number of bets in the rounds that are to be dealt. */
  betCount: number;
}

/**
 * Locks tables, then rounds, then accounts, then wallet calls, each in id order, so that writers cannot deadlock. Unless
 * `waitsForAccounts`, an account that another transaction holds is skipped, so that it delays no other job.
 *
 * Each kind of lock has its own statement, because a statement that waited does not see what was committed meanwhile.
 * This function sends them all before its first `await`, so that the load can be sent right behind them.
 */
export async function lock(query: Query, needs: RequiredRows[], waitsForAccounts: boolean): Promise<Locked> {
  const tableIds = idsOf(needs, 'tableId', 'table', 'deal');
  const dealtTableIds = idsOf(needs, 'tableId', 'deal');
  const roundIds = idsOf(needs, 'roundId');
  const accountIds = idsOf(needs, 'accountId');
  const callIds = idsOf(needs, 'transactionId', 'account');
  const [accountsSql, persons] = [accountsToLock(needs), needs.filter(namesPerson)];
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
      SELECT id FROM account WHERE id = ANY(${accountsSql}) ORDER BY id FOR NO KEY UPDATE ${skipping}) locked`;
  // Settling many bets takes a while, so the server's time limits grow with their number.
  const lockBettors = Prisma.sql`
    SELECT bets::integer,
      set_config('idle_in_transaction_session_timeout', (${IDLE_IN_TRANSACTION_MS} + bets)::text, true),
      set_config('statement_timeout', (${WRITE_TIMEOUT_MS} + bets)::text, true),
      (SELECT json_agg(id) FROM (
        SELECT id FROM account WHERE id = ANY(${accountsSql} || bettors) ORDER BY id FOR NO KEY UPDATE ${skipping}) locked
      ) AS ids
    FROM (
      SELECT count(*) AS bets, array_agg(DISTINCT "accountId") AS bettors FROM bet WHERE "roundId" = ANY(${currentRounds(dealtTableIds)})
    ) round_bets`;
  // The dispatcher changes a wallet call without its account's lock. A debit that is being confirmed is not among these.
  const lockCalls = Prisma.sql`
    SELECT FROM wallet_transaction WHERE id = ANY(${callIds}::uuid[]) ORDER BY id FOR NO KEY UPDATE`;

  const sendIfNeeded = async (
    { text, values }: Prisma.Sql,
    count: number,
  ): Promise<{ ids?: string[] | null; bets?: number }> =>
    count === 0 ? {} : ((await query(text, values))[0] ?? {});
  const [, tables, , lockedPersons, accounts] = await Promise.all([
    sendIfNeeded(LOCK_REGISTRY, needs.filter(({ of }) => of === 'registry').length),
    sendIfNeeded(lockTables, tableIds.length),
    sendIfNeeded(lockRounds, roundIds.length + tableIds.length),
    persons.length > 0 ? sendIfNeeded(lockPersons(persons), 1) : undefined,
    dealtTableIds.length > 0 ? sendIfNeeded(lockBettors, 1) : sendIfNeeded(lockAccounts, accountIds.length),
    sendIfNeeded(lockCalls, callIds.length),
  ]);
  return {
    persons: new Set(lockedPersons?.ids),
    tables: new Set(tables.ids),
    accounts: new Set(accounts.ids),
    betCount: accounts.bets ?? 0,
  };
}

/**
 * Whether the command's accounts and table are locked. A row can be loaded without its lock, if the lock skipped it
 * or it was created just after.
 */
export function holdsLocks(locked: Locked, needs: RequiredRows, loaded: State): boolean {
  const holdsAccount = (id: string): boolean => locked.accounts.has(id) || !loaded.find('account', id);
  if (needs.of === 'registry') return true;
  if (needs.of === 'person') {
    const accounts = loaded
      .all('account')
      .filter(
        ({ externalId, brandId }) => externalId === needs.externalId && brandId === (needs.brandId ?? null),
      );
    const accountIds = [needs.accountId, ...accounts.map(({ id }) => id)];
    return locked.persons.has(personOf(needs)) && accountIds.every(holdsAccount);
  }
  if (namesPerson(needs) && !loaded.find('account', needs.accountId))
    return locked.persons.has(personOf(needs));
  if ('accountId' in needs) return holdsAccount(needs.accountId);
  const table = loaded.find('game_table', needs.tableId);
  if (!table) return true;
  const bettors = needs.of === 'deal' && table.currentRoundId ? loaded.bettorsOf(table.currentRoundId) : [];
  return locked.tables.has(table.id) && bettors.every(holdsAccount);
}
