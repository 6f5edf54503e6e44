import type { Query } from '../database/query.js';
import { judgeReturn, type Sample } from './judge-return.js';
import type { ReportFilter } from './report-filter.js';
import type { RtpLine } from './rtp.dto.js';
import {
  offeredBetsOf,
  type RuleVersion,
  SELECT_RULE_VERSIONS,
  toFractionsJson,
} from './totals/offered-bets.js';
import { planReading, type ReadingPlan } from './totals/plan-reading.js';
import { returnLines } from './totals/total-lines.js';

const RULE_VERSIONS = `${SELECT_RULE_VERSIONS} WHERE $1::text IS NULL OR "tableId" = $1 ORDER BY 1, 2`;

const selectSamples = ({ isTotalRead, otherBets }: ReadingPlan): string => `
  SELECT "tableId", "rulesVersion", type, currency, sum(rounds)::float8 AS rounds, sum(bets)::float8 AS bets,
    sum(turnover)::text AS turnover, sum(payouts)::text AS payouts,
    sum("stakesSquared")::float8 AS "stakesSquared", sum("stakesCubed")::float8 AS "stakesCubed",
    max("largestStake")::float8 AS "largestStake", sum("roundingLoss")::float8 AS "roundingLoss"
  FROM (
    SELECT * FROM return_total WHERE ${isTotalRead} AND "brandId" = $9
    UNION ALL ${returnLines(`(${otherBets}) settled`, 'NULL::timestamptz', '$10', 'ARRAY[$9]')}
  ) line GROUP BY 1, 2, 3, 4 ORDER BY 4`;

type BetKey = Pick<RtpLine, 'tableId' | 'rulesVersion' | 'type'>;
type Totals = Pick<RtpLine, 'currency' | 'rounds' | 'bets' | 'turnover' | 'payouts'>;
type SampleRow = BetKey & Totals & Omit<Sample, keyof Totals>;

const keyOf = ({ tableId, rulesVersion, type }: BetKey): string => `${tableId} ${rulesVersion} ${type}`;

/** With `onlyBrandId`, `query` must see only that brand's rows. */
export async function readRtp(
  query: Query,
  filter: ReportFilter,
  onlyBrandId: string | undefined,
): Promise<RtpLine[]> {
  const plan = await planReading(query, filter);
  const offers = offeredBetsOf(await query<RuleVersion>(RULE_VERSIONS, [filter.tableId]));
  const values = [...plan.values, onlyBrandId ?? '', toFractionsJson(offers)];
  const samples = new Map<string, SampleRow[]>();
  for (const row of await query<SampleRow>(selectSamples(plan), values))
    samples.set(keyOf(row), [...(samples.get(keyOf(row)) ?? []), row]);

  return offers.flatMap(({ odds, ...version }) =>
    (samples.get(keyOf({ ...version, type: odds.type })) ?? []).map((sample) => {
      const { tableId, rulesVersion, type, currency, rounds, bets, turnover, payouts } = sample;
      const judgement = judgeReturn(odds, {
        ...sample,
        turnover: Number(turnover),
        payouts: Number(payouts),
      });
      return { tableId, rulesVersion, type, currency, rounds, bets, turnover, payouts, ...judgement };
    }),
  );
}
