// The two reads from which seats are made. Each takes any number of tables or seats in one statement.
import type { Rules, Winner } from '#baccarat';
import type { AccountRow, BetRow, RoundRow, SessionRow, SettlementRow, ShoeRow, TableRow } from '#casino';
import type { Query } from '../database/query.js';
import type { Pending } from '../wallet/pending.dto.js';
import type { SeatAccount } from './seat.dto.js';

export interface SeatId {
  tableId: string;
  accountId: string;
  sessionId: string | null;
}

/** The state of play. It belongs to a shared table, or to one account at a solo table. */
export interface PlayRows {
  shoe: ShoeRow | null;
  winners: Winner[];
  lastRound: RoundRow | null;
}

export interface TableRows extends PlayRows {
  table: TableRow;
  rules: Rules;
  round: RoundRow | null;
  /** Null unless the open round has older rules than its table. */
  roundRules: Rules | null;
}

export interface AccountRows {
  account: SeatAccount & Pick<AccountRow, 'brandId'>;
  balance: number | null;
  pending: Pending;
  session: SessionRow | null;
  /** The account's bets in the open round and the last one. */
  bets: [BetRow, SettlementRow | null][];
  /** Null at a shared table. */
  play: PlayRows | null;
}

const winnersOf = (shoeId: string): string =>
  `ARRAY(SELECT winner FROM round WHERE "shoeId" = ${shoeId} AND status = 'settled' ORDER BY number)`;

const CUT = '(SELECT "archivedBefore" FROM archive WHERE id)';

const lastRoundOf = (shoeId: string): string =>
  `SELECT id, "finishedAt" FROM round WHERE "shoeId" = ${shoeId} AND status <> 'open' ORDER BY number DESC LIMIT 1`;

/**
 * Rounds are ordered by their numbers, which a clock that steps back cannot disturb. Only a shoe that has finished no
 * round yet leads to the earlier shoes, and the first archived one ends the search. The range makes PostgreSQL walk the
 * index that starts with that column. An archived round is left out, because its bets are gone.
 */
const newestFinishedRound = (liveShoeId: string, column: string, value: string): string => `(
  SELECT id FROM (
    (${lastRoundOf(liveShoeId)})
    UNION ALL
    (SELECT last.* FROM shoe earlier LEFT JOIN LATERAL (${lastRoundOf('earlier.id')}) last ON true
     WHERE earlier."${column}" BETWEEN ${value} AND ${value} AND earlier."tableId" || '' = game_table.id
       AND (last.id IS NOT NULL OR earlier."finishedAt" < ${CUT})
     ORDER BY earlier."${column}" DESC, earlier.id DESC LIMIT 1)
    LIMIT 1
  ) newest WHERE ("finishedAt" < ${CUT}) IS NOT TRUE)`;

const TABLES = `
  SELECT to_json(game_table) AS table, rules, to_json(open) AS round,
    (SELECT rules FROM rule_version
     WHERE "tableId" = game_table.id AND version = nullif(open."rulesVersion", game_table."rulesVersion")) AS "roundRules",
    (SELECT to_json(shoe) FROM shoe WHERE id = "currentShoeId") AS shoe,
    to_json(${winnersOf('"currentShoeId"')}) AS winners,
    CASE WHEN mode <> 'solo' THEN (
      SELECT to_json(round) FROM round WHERE id = ${newestFinishedRound('"currentShoeId"', 'tableId', 'game_table.id')}
    ) END AS "lastRound"
  FROM game_table
  JOIN rule_version ON rule_version."tableId" = game_table.id AND version = game_table."rulesVersion"
  LEFT JOIN round open ON open.id = "currentRoundId"
  WHERE game_table.id = ANY($1)`;

const unconfirmed = (kind: string): string => `
  CASE WHEN account.balance IS NOT NULL THEN 0 ELSE (
    SELECT coalesce(sum(amount), 0) FROM wallet_transaction
    WHERE "accountId" = account.id AND kind = '${kind}' AND status = 'pending') END`;

// The range and the order of the bets call for the index on account and round. Otherwise, with stale statistics,
// PostgreSQL may walk through all the bets of the account.
const ACCOUNTS = `
  SELECT seat.place::integer,
    json_build_object(
      'id', account.id, 'currency', account.currency, 'currencyExponent', account."currencyExponent",
      'wallet', account.wallet, 'status', account.status, 'brandId', account."brandId") AS account,
    coalesce(account.balance, (SELECT balance FROM wallet_balance WHERE "accountId" = account.id))::float8 AS balance,
    json_build_object('credits', ${unconfirmed('credit')}, 'rollbacks', ${unconfirmed('rollback')}) AS pending,
    (SELECT to_json(session) FROM session WHERE id = seat."sessionId") AS session,
    to_json(ARRAY(
      SELECT json_build_array(bet, (SELECT settlement FROM settlement WHERE "betId" = (bet).id))
      FROM unnest(ARRAY[seat."roundId", seat."lastRoundId", solo."lastRoundId"]) shown ("roundId"), LATERAL (
        SELECT bet FROM bet
        WHERE "accountId" = account.id AND "roundId" BETWEEN shown."roundId" AND shown."roundId"
        ORDER BY "roundId" OFFSET 0) placed
      ORDER BY (bet).id)) AS bets,
    CASE WHEN solo."isSolo" THEN json_build_object(
      'shoe', (SELECT shoe FROM shoe WHERE id = solo."shoeId"),
      'winners', ${winnersOf('solo."shoeId"')},
      'lastRound', (SELECT round FROM round WHERE id = solo."lastRoundId")) END AS play
  FROM unnest($1::text[], $2::text[], $3::uuid[], $4::uuid[], $5::uuid[], $6::boolean[])
    WITH ORDINALITY seat ("tableId", "accountId", "sessionId", "roundId", "lastRoundId", "isSolo", place)
  CROSS JOIN LATERAL (SELECT * FROM account WHERE id = seat."accountId" OFFSET 0) account
  LEFT JOIN LATERAL (
    SELECT true AS "isSolo", live.id AS "shoeId", ${newestFinishedRound('live.id', 'accountId', 'account.id')} AS "lastRoundId"
    FROM game_table
    LEFT JOIN shoe live ON live."tableId" = game_table.id AND live."accountId" = account.id AND live.status = 'active'
    WHERE seat."isSolo" AND game_table.id = seat."tableId"
    OFFSET 0
  ) solo ON true`;

/** Leaves out a table that does not exist. */
export function readTables(query: Query, tableIds: string[]): Promise<TableRows[]> {
  return tableIds.length === 0 ? Promise.resolve([]) : query<TableRows>(TABLES, [tableIds]);
}

/** What `readAccounts` must know of a seat's table, as of the same snapshot. */
export interface TableRounds {
  isSolo: boolean;
  roundId: string | null;
  lastRoundId: string | null;
}

/** Returns the rows in the order of the seats, with a gap for an account that does not exist. */
export async function readAccounts(
  query: Query,
  seats: [SeatId, TableRounds][],
): Promise<(AccountRows | undefined)[]> {
  if (seats.length === 0) return [];
  const columns = [
    ...(['tableId', 'accountId', 'sessionId'] as const).map((name) => seats.map(([id]) => id[name])),
    ...(['roundId', 'lastRoundId', 'isSolo'] as const).map((name) => seats.map(([, table]) => table[name])),
  ];
  const found: (AccountRows | undefined)[] = [];
  for (const row of await query<AccountRows & { place: number }>(ACCOUNTS, columns))
    found[row.place - 1] = row;
  return found;
}
