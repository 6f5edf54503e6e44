import { timeOfId } from '#casino';
import type { Query } from '../database/query.js';
import type { ReportFilter } from './report-filter.js';
import type { RevenueGroup } from './report-query.dto.js';
import type { RevenueLine } from './revenue.dto.js';
import { planReading, type ReadingPlan } from './totals/plan-reading.js';
import { revenueLines } from './totals/total-lines.js';

const FIRST_AND_LAST = `
  SELECT (SELECT id FROM settlement WHERE id >= $1 AND id < $2 ORDER BY id LIMIT 1) AS "firstId",
    (SELECT id FROM settlement WHERE id >= $1 AND id < $2 ORDER BY id DESC LIMIT 1) AS "lastId",
    min("startsAt") AS "firstSlice", max("startsAt") AS "lastSlice"
  FROM revenue_total WHERE "startsAt" >= $3 AND "startsAt" < $4 AND ($5::text IS NULL OR "brandId" = $5)`;

/** The number of the period that holds a time, where $10 has the starts of all periods but the first. */
const periodOf = (time: string): string => `width_bucket(${time}, $10::timestamptz[])`;

// A stake counts on the day of its settlement, so a day that is over never changes.
const selectRevenue = ({ isTotalRead, otherBets }: ReadingPlan): string => `
  SELECT "periodNumber", CASE WHEN $11 THEN "tableId" END AS "tableId",
    CASE WHEN $12 THEN nullif("brandId", '') END AS "brandId", currency, sum(bets)::float8 AS bets,
    sum(stakes)::text AS stakes, sum(payouts)::text AS payouts, sum(refunds)::text AS refunds,
    sum(commission)::text AS commission, (sum(stakes) - sum(payouts) - sum(refunds))::text AS "grossGamingRevenue"
  FROM (
    SELECT ${periodOf('"startsAt"')} AS "periodNumber", "tableId", "brandId", currency,
      bets, stakes, payouts, refunds, commission
    FROM revenue_total WHERE ${isTotalRead} AND ($9::text IS NULL OR "brandId" = $9)
    UNION ALL ${revenueLines(`(${otherBets}) settled`, periodOf('"settledAt"'))}
  ) line GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4`;

type Row = Omit<RevenueLine, 'day' | 'month'> & { periodNumber: number };
type Ends = Record<'firstId' | 'lastId', string | null> & Record<'firstSlice' | 'lastSlice', Date | null>;

/** Returns the gaming days from the period's first settlement to its last, whether those are archived or not. */
async function readDays(query: Query, filter: ReportFilter, brandId: string | undefined): Promise<string[]> {
  const { zone, fromId, toId, from, to } = filter;
  const [ends] = (await query<Ends>(FIRST_AND_LAST, [fromId, toId, from, to, brandId])) as [Ends];
  const timesMs = [
    ...[ends.firstId, ends.lastId].flatMap((id) => (id ? new Date(timeOfId(id)).getTime() : [])),
    ...[ends.firstSlice, ends.lastSlice].flatMap((start) => start?.getTime() ?? []),
  ];
  if (timesMs.length === 0) return [];
  return zone.datesBetween(new Date(Math.min(...timesMs)), new Date(Math.max(...timesMs)));
}

/** Returns the first gaming day of each period that has lines of its own. */
function firstDaysOfPeriods(days: string[], groups: Set<RevenueGroup>): string[] {
  if (groups.has('day')) return days;
  return days.filter((day, place) => place === 0 || (groups.has('month') && day.endsWith('-01')));
}

/** With `onlyBrandId`, `query` must see only that brand's rows. */
export async function readRevenue(
  query: Query,
  filter: ReportFilter,
  groups: Set<RevenueGroup>,
  onlyBrandId: string | undefined,
): Promise<RevenueLine[]> {
  const firstDays = firstDaysOfPeriods(await readDays(query, filter, onlyBrandId), groups);
  const laterStarts = firstDays.slice(1).map((day) => filter.zone.startOf(day));
  const plan = await planReading(query, filter, laterStarts);
  const rows = await query<Row>(selectRevenue(plan), [
    ...plan.values,
    onlyBrandId,
    laterStarts,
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
