import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Route, STAFF } from '../auth/route.js';
import { Database } from '../database/database.js';
import { periodOf } from '../http/paging.js';
import { DEFAULT_ENTRIES, EntriesQuery, LogEntries } from './audit.dto.js';
import { LogReader, recordOf, type StoredEntry } from './log-reader.js';

/** The log spans brands, which is why a brand's key can never have the scope `audit`. */
@ApiTags('Audit')
@Controller('v1/audit/entries')
export class EntriesController {
  private readonly log: LogReader;

  constructor(database: Database) {
    this.log = new LogReader(database.replica);
  }

  @Get()
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'List records of the log, oldest first',
    description:
      'For the next page, `start` is one more than the last index. The period applies to `loggedAt`.',
    answer: LogEntries,
  })
  async listLogEntries(@Query() query: EntriesQuery): Promise<LogEntries> {
    const { from, to } = periodOf(query);
    const first = from ? await this.log.firstIndexFrom(from, (await this.log.head()).size) : 0;
    const entries = await this.find(query, Math.max(first, query.start ?? 0));
    const data = entries.map((entry) => ({ index: entry.index, record: recordOf(entry) }));
    return { data: to ? data.filter(({ record }) => record.loggedAt < to.toISOString()) : data };
  }

  private async find(query: EntriesQuery, start: number): Promise<StoredEntry[]> {
    const { limit = DEFAULT_ENTRIES, type, roundId, accountId } = query;
    if (accountId && !roundId) return this.log.entriesOf(accountId, start, limit, type);

    // Prisma's `contains` is LIKE, in which _ stands for any character.
    const record = accountId ? { contains: `"accountId":"${accountId.replaceAll('_', '\\_')}"` } : undefined;
    const entries = await this.log.entries(
      { index: { gte: start }, type, subjectId: roundId, record },
      limit,
    );
    // A shoe's records have their subject in the same column.
    return roundId ? entries.filter((entry) => 'roundId' in recordOf(entry)) : entries;
  }
}
