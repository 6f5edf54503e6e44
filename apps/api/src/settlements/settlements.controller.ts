import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Reader, TheReader } from '../auth/reader.js';
import { CSV_TYPE } from '../http/csv.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, TheReply } from '../http/send-list.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { listSettlements, readSettlement } from './read-settlements.js';
import { Settlement, SETTLEMENT_CSV, SettlementQuery } from './settlement.dto.js';

@ApiTags('History')
@Controller('v1/settlements')
export class SettlementsController {
  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List settlements',
    description: 'Every bet ends with exactly one. `from` and `to` apply to `settledAt`.',
    answer: { pageOf: Settlement },
    text: [CSV_TYPE],
  })
  listSettlements(
    @Query() query: SettlementQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<List<Settlement>> {
    return sendList(reply, query, listSettlements, SETTLEMENT_CSV);
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, scopes: ['read'], summary: 'Read a settlement', answer: Settlement })
  getSettlement(@TheReader() reader: Reader, @Param() { id }: IdPath): Promise<Settlement> {
    return readSettlement(reader, id);
  }
}
