import { ApiProperty } from '@nestjs/swagger';
import { Format } from '../http/csv.js';
import { IsChosenId, IsCurrencyCode, IsTextThat, Optional, TransformText } from '../http/fields.js';
import { BrandFilter } from '../http/history-query.js';
import { PeriodQuery } from '../http/paging.js';
import { TEXT } from '../http/schemas.js';

const TIME_OF_DAY = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/;

const REVENUE_GROUPS = ['day', 'month', 'table', 'brand'] as const;
export type RevenueGroup = (typeof REVENUE_GROUPS)[number];

const DEFAULT_GROUP_BY = 'day,table';
const namesIn = (list: string): string[] => list.split(',').map((name) => name.trim().toLowerCase());
const isRevenueGroup = (name: string): name is RevenueGroup => REVENUE_GROUPS.some((group) => group === name);

export class GamingPeriodQuery extends PeriodQuery {
  @Optional()
  @ApiProperty({
    ...TEXT,
    default: '00:00',
    description: 'When a gaming day starts, in `timeZone`. A gaming day has the date on which it starts.',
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
  @Optional() @IsChosenId() tableId?: string;
}

export class RevenueQuery extends TableReportQuery {
  @Optional() @IsChosenId() accountId?: string;

  @Optional()
  @ApiProperty({
    ...TEXT,
    default: DEFAULT_GROUP_BY,
    description:
      'Some of `day`, `month`, `table` and `brand`, with commas between. Lines are always by currency too.',
  })
  @IsTextThat(
    (list) => namesIn(list).every(isRevenueGroup),
    'must be some of day, month, table and brand, with commas between, such as month,brand',
  )
  groupBy?: string;
}

export const groupsOf = ({ groupBy = DEFAULT_GROUP_BY }: RevenueQuery): Set<RevenueGroup> =>
  new Set(namesIn(groupBy).filter(isRevenueGroup));
