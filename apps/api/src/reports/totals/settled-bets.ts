// SQL that selects settled bets. Each row is looked up by its key, so that no plan can scan history.
// The totals count a round whole, with its cancelled bets, at the record that finishes it. All its settlements are
// committed by then, so it does not matter on which side of the cursor their own records are.
import { FIRST_LIVE_JOURNAL_ID } from '../../audit/journal-rows.js';

const FINISHING_TYPES = ['solo-round', 'round-finished', 'shoe-abandoned'];

// This form matches no index by type, which PostgreSQL might otherwise read from its start.
const FINISHES_ROUND = `type || '' IN (${FINISHING_TYPES.map((type) => `'${type}'`).join(', ')})`;

const NEXT_INDEX = '(SELECT "nextIndex" FROM totals_cursor)';

const COLUMNS = `
  bet."roundId", round."rulesVersion", bet.type, bet.currency, bet.amount, settlement."tableId",
  coalesce(settlement."brandId", '') AS "brandId", outcome, payout, commission, "settledAt"`;

/** The rounds that are finished by the records whose `index` meets the condition. An abandoned shoe may give a null. */
export const roundsFinishedAt = (condition: string): string =>
  `SELECT "subjectId" AS id FROM log_entry WHERE ${condition} AND ${FINISHES_ROUND}`;

const finishingIndexOf = (roundId: string): string =>
  `(SELECT index FROM log_entry WHERE "subjectId" = ${roundId} AND ${FINISHES_ROUND} LIMIT 1)`;

// Anyone with access to the database can add a row to the journal. So a row is not parsed, and only suggests a round.
const ROUNDS_NOT_FINISHED_IN_LOG = `
  SELECT id FROM (
    SELECT substring(fact FROM '"roundId":"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"')::uuid AS id FROM journal
    WHERE journal.id >= ${FIRST_LIVE_JOURNAL_ID} AND fact ~ '"type":"(${FINISHING_TYPES.join('|')})"'
    UNION SELECT "currentRoundId" FROM game_table
  ) suggested WHERE id IS NOT NULL AND ${finishingIndexOf('suggested.id')} IS NULL`;

/** The rounds that the totals do not count yet. They are open, or their finish is in the journal or past the cursor. */
export const UNCOUNTED_ROUNDS = `
  ${roundsFinishedAt(`index BETWEEN ${NEXT_INDEX} AND (SELECT size FROM log_head)`)}
  UNION ALL ${ROUNDS_NOT_FINISHED_IN_LOG}`;

/** Those of `UNCOUNTED_ROUNDS` that matter to a range of settlements. It reads that range, and not the log's backlog. */
export const uncountedRoundsSettledIn = (firstId: string, endId: string): string => `
  SELECT id FROM (
    SELECT DISTINCT (SELECT "roundId" FROM bet WHERE id = "betId") AS id FROM settlement
    WHERE id >= ${firstId} AND id < ${endId}
  ) settled WHERE ${finishingIndexOf('settled.id')} >= ${NEXT_INDEX}
  UNION ALL ${ROUNDS_NOT_FINISHED_IN_LOG}`;

/** Adds the rule version to a list of rounds' ids. It is looked up only if it is used. */
export const withRulesVersions = (rounds: string): string =>
  `SELECT id, (SELECT "rulesVersion" FROM round WHERE id = listed.id) AS "rulesVersion" FROM (${rounds}) listed`;

/** The settled bets of the rounds whose `id` and `rulesVersion` are selected by `rounds`. */
export const settledBetsOfRounds = (rounds: string): string => `
  SELECT ${COLUMNS} FROM (${rounds} OFFSET 0) round,
    LATERAL (SELECT id, "roundId", type, currency, amount FROM bet WHERE "roundId" = round.id OFFSET 0) bet,
    LATERAL (
      SELECT "tableId", "brandId", outcome, payout, commission, "settledAt" FROM settlement
      WHERE "betId" = bet.id OFFSET 0
    ) settlement`;

/**
 * The bets whose settlements lie in some ranges of ids, and meet a condition. The ranges are two arrays. The rule
 * version is looked up only if it is used.
 */
export const settledBetsInRanges = (firstIds: string, endIds: string, condition = 'true'): string => `
  SELECT ${COLUMNS} FROM unnest(${firstIds}::uuid[], ${endIds}::uuid[]) span ("firstId", "endId"),
    LATERAL (
      SELECT "betId", "tableId", "brandId", outcome, payout, commission, "settledAt" FROM settlement
      WHERE id >= "firstId" AND id < "endId" AND ${condition} OFFSET 0
    ) settlement,
    LATERAL (SELECT "roundId", type, currency, amount FROM bet WHERE id = "betId" OFFSET 0) bet,
    LATERAL (SELECT (SELECT "rulesVersion" FROM round WHERE id = bet."roundId")) round ("rulesVersion")`;
