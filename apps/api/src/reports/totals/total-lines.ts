// SQL that sums settled bets into lines, with the columns of revenue_total and return_total. Every sum is exact.
import { SLICE_START } from './slices.js';

/** `bets` is a table or a subquery of settled bets, and `startsAt` is the time by which they are grouped. */
export const revenueLines = (bets: string, startsAt: string): string => `
  SELECT ${startsAt} AS "startsAt", "tableId", "brandId", currency, count(*) AS bets, sum(amount) AS stakes,
    coalesce(sum(payout) FILTER (WHERE outcome <> 'refund'), 0) AS payouts,
    coalesce(sum(payout) FILTER (WHERE outcome = 'refund'), 0) AS refunds, sum(commission) AS commission
  FROM ${bets} GROUP BY 1, 2, 3, 4`;

/**
 * The bets that a round's cards decide are all settled at one time, so a round is never divided between lines.
 * Winnings are rounded down for each bet, so each outcome that pays a fraction loses a known amount to rounding.
 * Most bets have at most one such outcome, and need no subquery.
 * `fractions` comes from `toFractionsJson`. A bet counts in a line for each brand in the array `brandIds`.
 */
export const returnLines = (bets: string, startsAt: string, fractions: string, brandIds: string): string => `
  SELECT "lineBrandId" AS "brandId", ${startsAt} AS "startsAt", "tableId", "rulesVersion", type, currency,
    count(*) AS rounds, sum(bets) AS bets, sum(stake) AS turnover, sum(payouts) AS payouts,
    sum(stake * stake) AS "stakesSquared", sum(stake * stake * stake) AS "stakesCubed",
    max(stake) AS "largestStake", sum("roundingLoss") AS "roundingLoss"
  FROM (
    SELECT "lineBrandId", min("settledAt") AS "settledAt", "tableId", "rulesVersion", type, currency,
      count(*) AS bets, sum(amount) AS stake, sum(payout) AS payouts, sum("roundingLoss") AS "roundingLoss"
    FROM (
      SELECT unnest(${brandIds}) AS "lineBrandId", "roundId", "settledAt", "tableId", "rulesVersion", type, currency,
        amount, payout, CASE coalesce(cardinality(offer.pays), 0) WHEN 0 THEN 0
        WHEN 1 THEN offer.probabilities[1] * (amount * offer.pays[1] % 1) ELSE (
          SELECT sum(probability * (amount * pays % 1))
          FROM unnest(offer.probabilities, offer.pays) outcome (probability, pays)
        ) END AS "roundingLoss"
      FROM ${bets} LEFT JOIN json_to_recordset(${fractions}) offer (
        "tableId" text, "rulesVersion" integer, type text, probabilities numeric[], pays numeric[]
      ) USING ("tableId", "rulesVersion", type)
      WHERE outcome <> 'refund'
    ) decided
    GROUP BY "roundId", 1, 3, 4, 5, 6
  ) by_round GROUP BY 1, 2, 3, 4, 5, 6`;

const adding = (...columns: string[]): string =>
  columns.map((column) => `"${column}" = line."${column}" + excluded."${column}"`).join(', ');

const ALL_AND_OWN_BRAND = `CASE "brandId" WHEN '' THEN ARRAY[''] ELSE ARRAY['', "brandId"] END`;

/** Adds the bets that `bets` selects to the totals. */
export const addToTotals = (bets: string, fractions: string): string => `
  WITH settled AS MATERIALIZED (${bets}), revenue AS (
    INSERT INTO revenue_total AS line ${revenueLines('settled', SLICE_START)}
    ON CONFLICT ("startsAt", "tableId", "brandId", currency)
    DO UPDATE SET ${adding('bets', 'stakes', 'payouts', 'refunds', 'commission')}
  )
  INSERT INTO return_total AS line ${returnLines('settled', SLICE_START, fractions, ALL_AND_OWN_BRAND)}
  ON CONFLICT ("startsAt", "brandId", "tableId", "rulesVersion", type, currency)
  DO UPDATE SET ${adding('rounds', 'bets', 'turnover', 'payouts', 'stakesSquared', 'stakesCubed', 'roundingLoss')},
    "largestStake" = greatest(line."largestStake", excluded."largestStake")`;
