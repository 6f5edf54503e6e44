import {
  type LedgerEntryRow,
  type StateTable,
  stateKeyOf,
  type RequiredRows,
  type RowChange,
  State,
  type TableName,
  type TransferSearch,
} from '#casino';
import { Prisma } from '#prisma/client';
import { MASTER_KEY_CHECK, RECOVERY_ID, WAS_RESTORED } from '../database/installation.js';
import { TRANSACTION_ID } from '../database/journal.js';
import { withIsoTimes } from '../database/plain-rows.js';
import type { Query } from '../database/query.js';
import { SERVER_RUN } from '../database/server-run.js';
import { idsOf } from './lock.js';

export interface Loaded {
  state: State;
  /** The keys of the rows that were loaded, by table. The commit updates these rows, and inserts all others. */
  stored: Map<TableName, Set<unknown>>;
  /** The database's clock, read once the locks were held. */
  nowMicroseconds: number;
  serverRun: string;
  wasRestored: boolean;
  masterKeyCheck: string;
  recoveryId: string | null;
  transactionId: string;
}

const transferSearchesOf = (needs: RequiredRows[]): TransferSearch[] =>
  needs.flatMap(({ transfer }) => transfer ?? []);

/** Returns a column with the first transfer that each search finds. A batch without a search does not pay for it. */
function transfersColumn(searches: TransferSearch[]): Prisma.Sql {
  if (searches.length === 0) return Prisma.empty;
  return Prisma.sql`(
    SELECT json_agg(found) FROM json_populate_recordset(NULL::ledger_entry, ${JSON.stringify(searches)}::json) wanted,
    LATERAL (
      SELECT * FROM ledger_entry
      WHERE "accountId" = wanted."accountId" AND reference = wanted.reference AND kind = wanted.kind
        AND amount = coalesce(wanted.amount, amount)
      ORDER BY id LIMIT 1) found) AS transfers,`;
}

/** Adds these accounts' bets in open rounds to `bets`. Play names no such account, and does not pay for the lookup. */
function withOpenRoundBetsOf(accountIds: string[]): Prisma.Sql {
  if (accountIds.length === 0) return Prisma.sql`bets`;
  return Prisma.sql`(
    SELECT * FROM bets
    UNION ALL
    SELECT placed.* FROM round, unnest(${accountIds}::text[]) asked (id),
    LATERAL (SELECT * FROM bet WHERE "roundId" = round.id AND "accountId" = asked.id OFFSET 0) placed
    WHERE round.status = 'open')`;
}

/** Every row is found by its key. `OFFSET 0` stops the planner from turning a lookup into a join that scans a table. */
function statementFor(needs: RequiredRows[], requestIds: string[]): Prisma.Sql {
  const ids = idsOf.bind(null, needs);
  const beforeDebits = needs.filter(({ transactionId }) => transactionId === undefined);
  const lists: Record<StateTable, Prisma.Sql> = {
    currency: Prisma.sql`(SELECT * FROM currency WHERE id = ANY(${needs.flatMap(({ currencies }) => currencies ?? [])}))`,
    // The accounts are looked at only if some brand is suspended.
    brand: Prisma.sql`(
      SELECT * FROM brand WHERE id = ANY(${[...ids('brandId'), ...needs.flatMap(({ brandIds }) => brandIds ?? [])]})
        UNION ALL
      SELECT * FROM brand WHERE status = 'suspended' AND id || '' IN (SELECT "brandId" FROM accounts))`,
    api_key: Prisma.sql`(SELECT * FROM api_key WHERE id = ANY(${ids('keyName')}))`,
    session: Prisma.sql`(
      SELECT * FROM session WHERE id = ANY(${ids('sessionId')}::uuid[] || ARRAY(SELECT DISTINCT "sessionId" FROM bets))
      UNION ALL
      SELECT * FROM session WHERE "accountId" = ANY(${ids('accountId', 'sessions')}) AND "endedAt" IS NULL)`,
    game_table: Prisma.sql`tables`,
    round: Prisma.sql`rounds`,
    shoe: Prisma.sql`shoes`,
    bet: withOpenRoundBetsOf(ids('accountId', 'sessions')),
    account: Prisma.sql`(SELECT * FROM accounts UNION ALL SELECT * FROM account WHERE "externalId" = ANY(${ids('externalId')}))`,
    rule_version: Prisma.sql`(
      SELECT version.* FROM (SELECT id, "rulesVersion" FROM tables UNION SELECT "tableId", "rulesVersion" FROM rounds) wanted,
      LATERAL (SELECT * FROM rule_version WHERE "tableId" = wanted.id AND version = "rulesVersion" OFFSET 0) version)`,
    settlement: Prisma.sql`(
      SELECT ending.* FROM bets, LATERAL (SELECT * FROM settlement WHERE "betId" = bets.id OFFSET 0) ending)`,
    request: Prisma.sql`(SELECT * FROM request WHERE id = ANY(${requestIds}))`,
    wallet_transaction: Prisma.sql`(
      SELECT * FROM wallet_transaction WHERE id = ANY(${ids('transactionId')})
      UNION ALL
      SELECT pending.* FROM unnest(${ids('accountId', 'sessions')}::text[]) asked (id),
      LATERAL (SELECT * FROM wallet_transaction WHERE status = 'pending' AND "accountId" = asked.id LIMIT 1) pending
      UNION ALL
      SELECT * FROM wallet_transaction WHERE status = 'pending' AND kind IN ('debit', 'rollback') AND "accountId" = ANY(ARRAY(
        SELECT id FROM accounts WHERE wallet = 'operator' AND id = ANY(${ids('accountId', 'seat', 'solo-shoe', 'bets')}))))`,
  };
  const columns = Object.entries(lists).map(
    ([table, rows]) => Prisma.sql`(SELECT json_agg(found) FROM ${rows} found) AS ${Prisma.raw(table)}`,
  );

  return Prisma.sql`
    WITH locked AS (
      SELECT id, "currentShoeId", "currentRoundId" FROM game_table WHERE id = ANY(${ids('tableId', 'table', 'deal')})
    ), rounds AS (
      SELECT * FROM round WHERE id = ANY(${ids('roundId')}::uuid[] || ARRAY(SELECT "currentRoundId" FROM locked))
    ), shoes AS (
      SELECT * FROM shoe WHERE id = ANY(${ids('shoeId')}::uuid[] || ARRAY(
        SELECT "currentShoeId" FROM locked UNION ALL SELECT "shoeId" FROM rounds) || ARRAY(
        SELECT (SELECT id FROM shoe WHERE "tableId" = seat."tableId" AND "accountId" = seat."accountId" AND status = 'active')
        FROM unnest(${ids('tableId', 'seat')}::text[], ${ids('accountId', 'seat')}::text[]) seat ("tableId", "accountId")))
    ), tables AS (
      SELECT * FROM game_table
      WHERE id = ANY(${ids('tableId')}::text[] || ARRAY(SELECT "tableId" FROM rounds UNION ALL SELECT "tableId" FROM shoes))
    ), bets AS MATERIALIZED (
      SELECT * FROM bet
      WHERE "roundId" = ANY(ARRAY(SELECT "currentRoundId" FROM locked WHERE id = ANY(${ids('tableId', 'deal')})))
      UNION ALL
      SELECT held.* FROM unnest(${ids('roundId', 'bets')}::uuid[], ${ids('accountId', 'bets')}::text[]) bettor ("roundId", "accountId"),
      LATERAL (SELECT * FROM bet WHERE "roundId" = bettor."roundId" AND "accountId" = bettor."accountId" OFFSET 0) held
      ORDER BY id
    ), accounts AS (
      SELECT * FROM account WHERE id = ANY(${ids('accountId')}::text[] || ARRAY(SELECT DISTINCT "accountId" FROM bets))
    )
    SELECT
      (extract(epoch FROM clock_timestamp()) * 1e6)::float8 AS "nowMicroseconds",
      ${Prisma.raw(SERVER_RUN)} AS "serverRun",
      ${Prisma.raw(WAS_RESTORED)} AS "wasRestored",
      ${Prisma.raw(TRANSACTION_ID)} AS "transactionId",
      ${Prisma.raw(MASTER_KEY_CHECK)},
      ${Prisma.raw(RECOVERY_ID)},
      (SELECT json_object_agg(id, (SELECT count(*) FROM bet WHERE "roundId" = rounds.id))
        FROM rounds WHERE status = 'open' AND totals IS NULL) AS "betCounts",
      (SELECT json_object_agg(id, (
          SELECT json_object_agg(id, amount) FROM wallet_transaction
          WHERE status = 'pending' AND kind = 'credit' AND "accountId" = accounts.id AND amount > 0))
        FROM accounts WHERE wallet = 'operator' AND id = ANY(${idsOf(beforeDebits, 'accountId', 'seat', 'solo-shoe')})
      ) AS "pendingCredits",
      ${transfersColumn(transferSearchesOf(needs))}
      ${Prisma.join(columns)}`;
}

type Result = Omit<Loaded, 'state' | 'stored'> & {
  betCounts: Record<string, number> | null;
  pendingCredits: Record<string, Record<string, number> | null> | null;
  transfers?: LedgerEntryRow[] | null;
};

export async function load(query: Query, needs: RequiredRows[], requestIds: string[]): Promise<Loaded> {
  const { text, values } = statementFor(needs, requestIds);
  const [result] = (await query(text, values)) as [Result];
  const {
    nowMicroseconds,
    serverRun,
    wasRestored,
    masterKeyCheck,
    recoveryId,
    transactionId,
    betCounts,
    pendingCredits,
    transfers,
    ...lists
  } = result;

  const state = new State();
  const stored: Loaded['stored'] = new Map();
  for (const [table, rows] of Object.entries<object[] | null>(lists)) {
    const keys = new Set();
    for (const row of rows ?? []) {
      const change = [table, withIsoTimes(row)] as RowChange;
      // Two commands may have asked for one row.
      if (!keys.has(stateKeyOf(change))) state.put(change);
      keys.add(stateKeyOf(change));
    }
    stored.set(table as TableName, keys);
  }
  for (const [roundId, count] of Object.entries(betCounts ?? {})) state.betCounts.set(roundId, count);
  for (const [accountId, amounts] of Object.entries(pendingCredits ?? {}))
    state.pendingCredits.set(accountId, amounts ?? {});
  for (const search of transferSearchesOf(needs)) state.keepTransfersFor(search);
  for (const entry of transfers ?? []) state.put(['ledger_entry', withIsoTimes(entry)]);
  return {
    state,
    stored,
    masterKeyCheck,
    recoveryId,
    nowMicroseconds,
    serverRun,
    wasRestored,
    transactionId,
  };
}
