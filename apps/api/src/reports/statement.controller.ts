import { Controller, Get, Param, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { ALL_ROLES, Route } from '../auth/route.js';
import { AccountPath } from '../http/paths.js';
import { GamingPeriodQuery } from './report-query.dto.js';
import { Statement } from './statement.dto.js';
import { StatementService } from './statement.service.js';

@ApiTags('Reports')
@Controller('v1/accounts/:id/statement')
export class StatementController {
  constructor(private readonly statements: StatementService) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "Sum an account's ledger for a period",
    description:
      '`closingBalance` is `openingBalance + deposits − withdrawals + adjustments − stakes + payouts + refunds`.',
    response: Statement,
    refusals: ['archived'],
  })
  getStatement(
    @Param() { id }: AccountPath,
    @Query() query: GamingPeriodQuery,
    @Req() { reader, readSlot }: FastifyRequest,
  ): Promise<Statement> {
    return this.statements.get(reader, id, query, readSlot);
  }
}
