import { Controller, Get, Param, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { ALL_ROLES, Route } from '../auth/route.js';
import { AccountPath } from '../http/paths.js';
import { readStatement } from './read-statement.js';
import { GamingPeriodQuery, scopeOf } from './scope.js';
import { Statement } from './statement.dto.js';

@ApiTags('Reports')
@Controller('v1/accounts/:id/statement')
export class StatementController {
  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "Sum an account's ledger for a period",
    description:
      '`closingBalance` is `openingBalance + deposits − withdrawals + adjustments − stakes + payouts + refunds`.',
    answer: Statement,
  })
  getStatement(
    @Param() { id }: AccountPath,
    @Query() query: GamingPeriodQuery,
    @Req() { reader, turn }: FastifyRequest,
  ): Promise<Statement> {
    return readStatement(reader, id, scopeOf(query), turn);
  }
}
