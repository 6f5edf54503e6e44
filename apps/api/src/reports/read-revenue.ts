import { timeOfId } from '#casino';
import type { Query } from '../database/query.js';
import { isCurrencyReported, type ReportFilter } from './report-filter.js';
import type { RevenueGroup } from './report-query.dto.js';
import type { RevenueLine } from './revenue.dto.js';

const FIRST_AND_LAST_SETTLEMENT = `
  SELECT (SELECT id FROM settlement WHERE id >= $1 AND id < $2 ORDER BY id LIMIT 1) AS first,
         (SELECT id FROM settlement WHERE id >= $1 AND id < $2 ORDER BY id DESC LIMIT 1) AS last`;

// A stake counts on the day of its settlement, so a day that is over never changes.
const REVENUE = `
  SELECT width_bucket("settledAt", $5::timestamptz[]) AS "periodNumber",
    CASE WHEN $7 THEN settlement."tableId" END AS "tableId",
    CASE WHEN $8 THEN settlement."brandId" END AS "brandId",
    currency,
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
  GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4`;

type Row = Omit<RevenueLine, 'day' | 'month'> & { periodNumber: number };

/** Returns the first gaming day of each period that has lines of its own. */
function firstDaysOfPeriods(days: string[], groups: Set<RevenueGroup>): string[] {
  if (groups.has('day')) return days;
  return days.filter((day, place) => place === 0 || (groups.has('month') && day.endsWith('-01')));
}

export async function readRevenue(
  query: Query,
  filter: ReportFilter,
  groups: Set<RevenueGroup>,
): Promise<RevenueLine[]> {
  const { zone, fromId, toId, tableId, currency, accountId } = filter;
  const [ends] = await query<{ first: string | null; last: string | null }>(FIRST_AND_LAST_SETTLEMENT, [
    fromId,
    toId,
  ]);
  if (!ends?.first || !ends.last) return [];

  const days = zone.datesBetween(new Date(timeOfId(ends.first)), new Date(timeOfId(ends.last)));
  const firstDays = firstDaysOfPeriods(days, groups);
  const laterStarts = firstDays.slice(1).map((day) => zone.startOf(day).toISOString());
  const rows = await query<Row>(REVENUE, [
    fromId,
    toId,
    tableId,
    currency,
    laterStarts,
    accountId,
    groups.has('table'),
    groups.has('brand'),
  ]);
  return rows.map(({ periodNumber, brandId, ...totals }) => {
    const day = firstDays[periodNumber] as string;
    return {
      day: groups.has('day') ? day : null,
      ...totals,
      month: groups.has('month') ? day.slice(0, 'YYYY-MM'.length) : null,
      brandId,
    };
  });
}
