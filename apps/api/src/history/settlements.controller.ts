import type { Readable } from 'node:stream';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Database } from '../store/database.js';
import { type Caller, TheCaller } from '../platform/access/caller.js';
import { CSV_TYPE, pageOrCsv } from '../platform/http/csv.js';
import { readerOf } from '../platform/http/history-query.js';
import type { Page } from '../platform/http/paging.js';
import { IdPath } from '../platform/http/paths.js';
import { ALL_ROLES, Route } from '../platform/access/route.js';
import { listSettlements, readSettlement } from './read-settlements.js';
import { Settlement, SETTLEMENT_CSV, WagerQuery } from './settlement.dto.js';

@ApiTags('History')
@Controller('v1/settlements')
export class SettlementsController {
  constructor(private readonly database: Database) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    summary: 'List settlements',
    description: 'Every bet ends with exactly one. `from` and `to` apply to `settledAt`.',
    answer: { pageOf: Settlement },
    text: [CSV_TYPE],
  })
  listSettlements(
    @TheCaller() caller: Caller,
    @Query() query: WagerQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<Settlement> | Readable> {
    const prisma = readerOf(this.database, caller, query);
    return pageOrCsv(reply, query, SETTLEMENT_CSV, (each) => listSettlements(prisma, caller, each));
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, summary: 'Read a settlement', answer: Settlement })
  getSettlement(@TheCaller() caller: Caller, @Param() { id }: IdPath): Promise<Settlement> {
    return readSettlement(this.database.readerFor(caller), caller, id);
  }
}
