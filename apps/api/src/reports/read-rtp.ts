import { type BetOdds, oddsOfBet, offeredBets, type Rules } from '#baccarat';
import type { Query } from '../database/query.js';
import { judgeReturn, type Sample } from './judge-return.js';
import { isCurrencyReported, type ReportFilter } from './report-filter.js';
import type { RtpLine } from './rtp.dto.js';

const RULE_VERSIONS = `
  SELECT "tableId", version AS "rulesVersion", rules
  FROM rule_version WHERE $1::text IS NULL OR "tableId" = $1 ORDER BY 1, 2`;

// Winnings are rounded down for each bet, so each outcome that pays a fraction loses a known amount to
// rounding. The bets are materialized first. The planner has no statistics for the offered bets, and might
// otherwise scan all history for each.
const SAMPLES = `
  WITH played AS MATERIALIZED (
    SELECT bet."tableId", "rulesVersion", bet.type, "roundId", currency, amount, payout
    FROM settlement JOIN bet ON bet.id = "betId" JOIN round ON round.id = "roundId"
    WHERE settlement.id >= $1 AND settlement.id < $2 AND outcome <> 'refund'
      AND ($3::text IS NULL OR settlement."tableId" = $3) AND ${isCurrencyReported('$5')}
  ), by_round AS (
    SELECT offer.place, currency, count(*) AS bets, sum(amount) AS stake, sum(payout) AS payouts,
      sum(CASE WHEN offer.pays IS NULL THEN 0 ELSE (
        SELECT sum(probability * (amount * pays % 1)::float8)
        FROM unnest(offer.probabilities, offer.pays) outcome (probability, pays)
      ) END) AS "roundingLoss"
    FROM played JOIN json_to_recordset($4) offer (
      place integer, "tableId" text, "rulesVersion" integer, type text, probabilities float8[], pays numeric[]
    ) USING ("tableId", "rulesVersion", type)
    GROUP BY offer.place, currency, "roundId"
  )
  SELECT place, currency, count(*)::float8 AS rounds, sum(bets)::float8 AS bets,
    sum(stake)::text AS turnover, sum(payouts)::text AS payouts,
    sum(stake::float8 ^ 2) AS "stakesSquared", sum(stake::float8 ^ 3) AS "stakesCubed",
    max(stake)::float8 AS "largestStake", sum("roundingLoss") AS "roundingLoss"
  FROM by_round GROUP BY 1, 2 ORDER BY 1, 2`;

type RuleVersion = Pick<RtpLine, 'tableId' | 'rulesVersion'>;
type OfferedBet = RuleVersion & { odds: BetOdds };
type Totals = Pick<RtpLine, 'currency' | 'rounds' | 'bets' | 'turnover' | 'payouts'>;
type SampleRow = Totals & Omit<Sample, keyof Totals> & { place: number };

/**
 * Returns each bet of each rule version. Most tables have the same terms, so the odds are computed once for
 * each set of terms.
 */
async function readOfferedBets(query: Query, { tableId }: ReportFilter): Promise<OfferedBet[]> {
  const versions = await query<RuleVersion & { rules: Rules }>(RULE_VERSIONS, [tableId]);
  const known = new Map<string, BetOdds>();
  return versions.flatMap(({ rules, ...version }) =>
    offeredBets(rules).map((type) => {
      const { pays, commissionPercent, variant } = rules.bets[type] ?? {};
      const terms = JSON.stringify([rules.decks, type, pays, commissionPercent, variant]);
      const odds = known.get(terms) ?? oddsOfBet(rules, type);
      known.set(terms, odds);
      return { ...version, odds };
    }),
  );
}

function toOfferRow({ tableId, rulesVersion, odds }: OfferedBet, place: number): object {
  const rounded = odds.outcomes.filter(({ pays }) => !Number.isInteger(pays));
  const fractions = rounded.length > 0 && {
    probabilities: rounded.map(({ probability }) => probability),
    pays: rounded.map(({ pays }) => pays),
  };
  return { place, tableId, rulesVersion, type: odds.type, ...fractions };
}

export async function readRtp(query: Query, filter: ReportFilter): Promise<RtpLine[]> {
  const offers = await readOfferedBets(query, filter);
  const samples = await query<SampleRow>(SAMPLES, [
    filter.fromId,
    filter.toId,
    filter.tableId,
    JSON.stringify(offers.map(toOfferRow)),
    filter.currency,
  ]);
  return samples.map(({ place, currency, rounds, bets, turnover, payouts, ...spread }) => {
    const { tableId, rulesVersion, odds } = offers[place] as OfferedBet;
    const judgement = judgeReturn(odds, { ...spread, turnover: Number(turnover), payouts: Number(payouts) });
    return {
      tableId,
      rulesVersion,
      type: odds.type,
      currency,
      rounds,
      bets,
      turnover,
      payouts,
      ...judgement,
    };
  });
}
