import type { ArchiveCut } from '../database/archive-cut.js';
import { firstIdAt } from '../database/ids.js';
import { periodOf } from '../http/paging.js';
import { TimeZone } from '../http/time-zone.js';
import { END_OF_TIME_MS } from '../http/times.js';
import type { RevenueQuery } from './report-query.dto.js';

/** Which rows a report covers. The service's ids are in time order, so the period is also a range of ids. */
export interface ReportFilter {
  zone: TimeZone;
  from: Date;
  to: Date;
  fromId: string;
  toId: string;
  currency: string | null;
  tableId: string | null;
  accountId: string | null;
}

/**
 * Returns SQL that tests a row's `currency` against the filter's, which is in `parameter`. If that is null,
 * all real money matches.
 */
export const isCurrencyReported = (parameter: string): string =>
  `(currency = ${parameter} OR ${parameter}::text IS NULL AND currency NOT IN (SELECT id FROM currency WHERE play))`;

/** A report that needs the rows gives the archive's cut, where it then starts by default. */
export function reportFilterOf(query: RevenueQuery, cut?: ArchiveCut): ReportFilter {
  const zone = new TimeZone(query.timeZone, query.dayStartsAt);
  const period = periodOf(query);
  const from = (cut ? cut.startOf(period) : period.from) ?? new Date(0);
  const to = period.to ?? new Date(END_OF_TIME_MS);
  const { currency = null, tableId = null, accountId = null } = query;
  return { zone, from, to, fromId: firstIdAt(from), toId: firstIdAt(to), currency, tableId, accountId };
}
