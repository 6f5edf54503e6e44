import { ApiPropertyOptional } from '@nestjs/swagger';
import type { ArchiveCut } from '../database/archive-cut.js';
import type { PeriodQuery } from '../http/paging.js';
import { TEXT } from '../http/schemas.js';

export class ReportStart {
  @ApiPropertyOptional({
    ...TEXT,
    format: 'date-time',
    description:
      'Present if no `from` was given and earlier history is archived. The period then starts at this time.',
  })
  archivedBefore?: string;
}

export const reportStartOf = ({ from }: PeriodQuery, { archivedBefore }: ArchiveCut): ReportStart =>
  !from && archivedBefore ? { archivedBefore } : {};
