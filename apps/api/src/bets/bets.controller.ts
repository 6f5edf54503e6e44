import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Reader, TheReader } from '../auth/reader.js';
import { CSV_TYPE } from '../http/csv.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, TheReply } from '../http/send-list.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { Bet, BET_CSV, BetQuery } from './bet.dto.js';
import { listBets, readBet } from './read-bets.js';

@ApiTags('History')
@Controller('v1/bets')
export class BetsController {
  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List bets',
    description: '`from` and `to` apply to `placedAt`.',
    answer: { pageOf: Bet },
    text: [CSV_TYPE],
  })
  listBets(@Query() query: BetQuery, @TheReply() reply: FastifyReply): Promise<List<Bet>> {
    return sendList(reply, query, listBets, BET_CSV);
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, scopes: ['read'], summary: 'Read a bet and its settlement', answer: Bet })
  getBet(@TheReader() reader: Reader, @Param() { id }: IdPath): Promise<Bet> {
    return readBet(reader, id);
  }
}
