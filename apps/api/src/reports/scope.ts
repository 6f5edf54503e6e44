import { firstIdAt } from '../store/ids.js';
import { Format } from '../platform/http/csv.js';
import { IsCallerId, IsCurrencyCode, Optional } from '../platform/http/fields.js';
import { BrandFilter } from '../platform/http/history-query.js';
import { PeriodQuery } from '../platform/http/paging.js';
import { invalid } from '#casino';
import { isDate, parseTime } from '../platform/http/times.js';
import { IsTimeZoneName, TimeZone } from './time-zone.js';

export class ReportQuery extends PeriodQuery {
  @Optional()
  @IsTimeZoneName({
    default: 'UTC',
    description: 'An IANA name such as `Europe/Malta`. Dates and days begin at midnight there.',
  })
  timeZone?: string;

  @Optional()
  @IsCurrencyCode({ description: 'Play money is left out, unless this names it.' })
  currency?: string;

  @BrandFilter() brandId?: string;
  @Format() format?: 'json' | 'csv';
}

export class TableReportQuery extends ReportQuery {
  @Optional() @IsCallerId() tableId?: string;
}

/** What a report covers. The server's ids are in time order, so the period is also a range of ids. */
export interface Scope {
  zone: TimeZone;
  from: Date;
  to: Date;
  fromId: string;
  toId: string;
  currency: string | null;
  tableId: string | null;
}

/** SQL for whether a row's `currency` is reported, where `parameter` holds the scope's. */
export const isReported = (parameter: string): string =>
  `(currency = ${parameter} OR ${parameter}::text IS NULL AND currency NOT IN (SELECT id FROM currency WHERE play))`;

const END_OF_TIME = new Date('9999-12-31T23:59:59.999Z');

export function scopeOf(query: TableReportQuery): Scope {
  const zone = new TimeZone(query.timeZone ?? 'UTC');
  const [start, end] = [query.from, query.to].map((text) => {
    if (text === undefined) return null;
    return isDate(text) ? zone.startOf(text) : parseTime(text);
  });
  if (start && end && start > end) throw invalid('from', 'must not be later than to');

  const [from, to] = [start ?? new Date(0), end ?? END_OF_TIME];
  const { currency = null, tableId = null } = query;
  return { zone, from, to, fromId: firstIdAt(from), toId: firstIdAt(to), currency, tableId };
}
