import { timeOfId } from '#casino';
import type { Query } from '../database/query.js';
import { isCurrencyReported, type ReportFilter } from './report-filter.js';
import type { RevenueLine } from './revenue.dto.js';

const FIRST_AND_LAST_SETTLEMENT = `
  SELECT (SELECT id FROM settlement WHERE id >= $1 AND id < $2 ORDER BY id LIMIT 1) AS first,
         (SELECT id FROM settlement WHERE id >= $1 AND id < $2 ORDER BY id DESC LIMIT 1) AS last`;

// A stake counts on the day of its settlement, so a day that is over never changes.
const REVENUE = `
  SELECT width_bucket("settledAt", $5::timestamptz[]) AS "dayNumber", settlement."tableId", currency,
    count(*)::float8 AS bets,
    sum(amount)::text AS stakes,
    coalesce(sum(payout) FILTER (WHERE outcome <> 'refund'), 0)::text AS payouts,
    coalesce(sum(payout) FILTER (WHERE outcome = 'refund'), 0)::text AS refunds,
    sum(commission)::text AS commission,
    sum(amount - payout)::text AS "grossGamingRevenue"
  FROM settlement JOIN bet ON bet.id = "betId"
  WHERE settlement.id >= $1 AND settlement.id < $2
    AND ($3::text IS NULL OR settlement."tableId" = $3) AND ${isCurrencyReported('$4')}
    AND ($6::text IS NULL OR settlement."accountId" = $6 AND bet."accountId" = $6)
  GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`;

type Row = Omit<RevenueLine, 'day'> & { dayNumber: number };

export async function readRevenue(query: Query, filter: ReportFilter): Promise<RevenueLine[]> {
  const { zone, fromId, toId, tableId, currency, accountId } = filter;
  const [ends] = await query<{ first: string | null; last: string | null }>(FIRST_AND_LAST_SETTLEMENT, [
    fromId,
    toId,
  ]);
  if (!ends?.first || !ends.last) return [];

  const days = zone.datesBetween(new Date(timeOfId(ends.first)), new Date(timeOfId(ends.last)));
  const laterStarts = days.slice(1).map((day) => zone.startOf(day).toISOString());
  const rows = await query<Row>(REVENUE, [fromId, toId, tableId, currency, laterStarts, accountId]);
  return rows.map(({ dayNumber, ...totals }) => ({ day: days[dayNumber] as string, ...totals }));
}
