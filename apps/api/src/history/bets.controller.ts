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
import { Bet, BET_CSV, BetQuery } from './bet.dto.js';
import { listBets, readBet } from './read-bets.js';

@ApiTags('History')
@Controller('v1/bets')
export class BetsController {
  constructor(private readonly database: Database) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    summary: 'List bets',
    description: '`from` and `to` apply to `placedAt`.',
    answer: { pageOf: Bet },
    text: [CSV_TYPE],
  })
  listBets(
    @TheCaller() caller: Caller,
    @Query() query: BetQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<Bet> | Readable> {
    const prisma = readerOf(this.database, caller, query);
    return pageOrCsv(reply, query, BET_CSV, (each) => listBets(prisma, caller, each));
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, summary: 'Read a bet and its settlement', answer: Bet })
  getBet(@TheCaller() caller: Caller, @Param() { id }: IdPath): Promise<Bet> {
    return readBet(this.database.readerFor(caller), caller, id);
  }
}
