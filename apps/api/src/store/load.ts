import { idSource } from './ids.js';
import { WAS_RESTORED } from './installation.js';
import { withIsoTimes } from './plain.js';
import type { RuleVersionRow } from '#casino';
import type { Query } from './transaction.js';
import type { Needs } from './command.js';
import type { LiveRows, LiveTable, Loaded, LoadedBet } from './draft.js';
import { idsOf, tablesLocked } from './lock.js';

// It has no join that the planner could turn round and so scan a table; `OFFSET 0` keeps a lookup a lookup.
const LOAD = `
  WITH locked AS (
    SELECT id, "currentShoeId", "currentRoundId" FROM game_table WHERE id = ANY($1)
  ), rounds AS (
    SELECT * FROM round WHERE id = ANY($2::uuid[] || ARRAY(SELECT "currentRoundId" FROM locked))
  ), shoes AS (
    SELECT * FROM shoe WHERE id = ANY($3::uuid[] || ARRAY(SELECT "currentShoeId" FROM locked) || ARRAY(
      SELECT (SELECT id FROM shoe WHERE "tableId" = seat.at AND "accountId" = seat.of AND status = 'active')
      FROM unnest($4::text[], $5::text[]) seat (at, of)))
  ), tables AS (
    SELECT * FROM game_table
    WHERE id = ANY($6::text[] || ARRAY(SELECT "tableId" FROM rounds UNION ALL SELECT "tableId" FROM shoes))
  ), versions AS (
    SELECT found.* FROM (SELECT id, "rulesVersion" FROM tables UNION SELECT "tableId", "rulesVersion" FROM rounds) wanted,
    LATERAL (SELECT * FROM rule_version WHERE "tableId" = wanted.id AND version = "rulesVersion" OFFSET 0) found
  ), bets AS (
    SELECT *, (SELECT true FROM settlement WHERE "betId" = found.id) IS NOT NULL AS "isSettled" FROM (
      SELECT * FROM bet WHERE "roundId" = ANY(ARRAY(SELECT "currentRoundId" FROM locked WHERE id = ANY($7)))
      UNION ALL
      SELECT held.* FROM unnest($8::uuid[], $9::text[]) spot (at, of),
      LATERAL (SELECT * FROM bet WHERE "roundId" = spot.at AND "accountId" = spot.of OFFSET 0) held
    ) found ORDER BY id
  )
  SELECT
    (extract(epoch FROM clock_timestamp()) * 1e6)::bigint AS "nowMicroseconds",
    ${WAS_RESTORED} AS "wasRestored",
    (SELECT json_agg(tables) FROM tables) AS game_table,
    (SELECT json_agg(versions) FROM versions) AS "ruleVersions",
    (SELECT json_agg(shoes) FROM shoes) AS shoe,
    (SELECT json_agg(rounds) FROM rounds) AS round,
    (SELECT json_agg(bets) FROM bets) AS bets,
    (SELECT json_agg(account) FROM account
      WHERE id = ANY($10::text[] || ARRAY(SELECT "accountId" FROM bets))) AS account,
    (SELECT json_agg(request) FROM request WHERE id = ANY($11)) AS request,
    (SELECT json_agg(wallet_transaction) FROM wallet_transaction WHERE id = ANY($12)) AS wallet_transaction`;

type Result = { [Table in LiveTable]: LiveRows[Table][] | null } & {
  nowMicroseconds: string;
  wasRestored: boolean;
  ruleVersions: RuleVersionRow[] | null;
  bets: LoadedBet[] | null;
};

const listOf = <Row extends object>(rows: Row[] | null): Row[] => rows?.map(withIsoTimes) ?? [];

const byId = <Row extends { id: string }>(rows: Row[] | null): Map<string, Row> =>
  new Map(listOf(rows).map((row) => [row.id, row]));

export async function load(query: Query, needs: Needs[], requestIds: string[]): Promise<Loaded> {
  const { tableIds, withBettors } = tablesLocked(needs);
  const seats = needs.filter(({ accountId, tableId }) => accountId && tableId);
  const spots = needs.filter(({ accountId, roundId }) => accountId && roundId);
  const [result] = (await query<Result>(LOAD, [
    tableIds,
    idsOf(needs, 'roundId'),
    idsOf(needs, 'shoeId'),
    idsOf(seats, 'tableId'),
    idsOf(seats, 'accountId'),
    idsOf(needs, 'tableId'),
    withBettors,
    idsOf(spots, 'roundId'),
    idsOf(spots, 'accountId'),
    idsOf(needs, 'accountId'),
    requestIds,
    idsOf(needs, 'debitId'),
  ])) as [Result];

  const nowMicroseconds = Number(result.nowMicroseconds);
  return {
    now: new Date(Math.floor(nowMicroseconds / 1000)).toISOString(),
    newId: idSource(nowMicroseconds),
    wasRestored: result.wasRestored,
    ruleVersions: listOf(result.ruleVersions),
    bets: listOf(result.bets),
    live: {
      account: byId(result.account),
      game_table: byId(result.game_table),
      shoe: byId(result.shoe),
      round: byId(result.round),
      request: byId(result.request),
      wallet_transaction: byId(result.wallet_transaction),
    },
  };
}
