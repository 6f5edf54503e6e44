import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { CSV_TYPE } from '../http/csv.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { Settlement, SETTLEMENT_CSV, SettlementQuery } from './settlement.dto.js';
import { SettlementsService } from './settlements.service.js';

@ApiTags('History')
@Controller('v1/settlements')
export class SettlementsController {
  constructor(private readonly settlements: SettlementsService) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List settlements',
    description: 'Every bet ends with exactly one. `from` and `to` apply to `settledAt`.',
    response: { pageOf: Settlement, isHistory: true },
    text: [CSV_TYPE],
    refusals: ['archived'],
  })
  listSettlements(
    @Query() query: SettlementQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<List<Settlement>> {
    return sendList(reply, query, (reader, slice) => this.settlements.list(reader, slice), SETTLEMENT_CSV);
  }

  @Get(':id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read a settlement',
    response: Settlement,
    refusals: ['archived'],
  })
  getSettlement(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<Settlement> {
    return this.settlements.get(reader, id);
  }
}
