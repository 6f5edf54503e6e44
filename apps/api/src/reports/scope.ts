import { ApiProperty } from '@nestjs/swagger';
import { firstIdAt } from '../database/ids.js';
import { Format } from '../http/csv.js';
import { IsCallerId, IsCurrencyCode, IsTextThat, Optional, TransformText } from '../http/fields.js';
import { BrandFilter } from '../http/history-query.js';
import { periodOf, PeriodQuery } from '../http/paging.js';
import { TEXT } from '../http/schemas.js';
import { TimeZone } from '../http/time-zone.js';
import { END_OF_TIME_MS } from '../http/times.js';

const TIME_OF_DAY = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/;

export class GamingPeriodQuery extends PeriodQuery {
  @Optional()
  @ApiProperty({
    ...TEXT,
    default: '00:00',
    description: 'When a gaming day starts, in `timeZone`. It bears the date on which it starts.',
  })
  @TransformText((text) => text.replace(/^\d:/, '0$&'))
  @IsTextThat((text) => TIME_OF_DAY.test(text), 'must be a time of day from 00:00 to 23:59, such as 06:00')
  dayStartsAt?: string;
}

export class ReportQuery extends GamingPeriodQuery {
  @Optional()
  @IsCurrencyCode({ description: 'Play money is left out, unless this names it.' })
  currency?: string;

  @BrandFilter() brandId?: string;
  @Format() format?: 'json' | 'csv';
}

export class TableReportQuery extends ReportQuery {
  @Optional() @IsCallerId() tableId?: string;
}

export class RevenueQuery extends TableReportQuery {
  @Optional() @IsCallerId() accountId?: string;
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
  accountId: string | null;
}

/** SQL for whether a row's `currency` is reported, where `parameter` holds the scope's. */
export const isReported = (parameter: string): string =>
  `(currency = ${parameter} OR ${parameter}::text IS NULL AND currency NOT IN (SELECT id FROM currency WHERE play))`;

export function scopeOf(query: RevenueQuery): Scope {
  const zone = new TimeZone(query.timeZone, query.dayStartsAt);
  const { from = new Date(0), to = new Date(END_OF_TIME_MS) } = periodOf(query);
  const { currency = null, tableId = null, accountId = null } = query;
  return { zone, from, to, fromId: firstIdAt(from), toId: firstIdAt(to), currency, tableId, accountId };
}
