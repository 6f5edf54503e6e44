import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Reader, TheReader } from '../auth/reader.js';
import { CSV_TYPE } from '../http/csv.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, TheReply } from '../http/send-list.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { Database } from '../database/database.js';
import { listRounds, readRound } from './read-rounds.js';
import { readTotals } from './read-totals.js';
import { Round, ROUND_CSV, RoundQuery } from './round.dto.js';
import { RoundTotals } from './totals.dto.js';

@ApiTags('History')
@Controller('v1/rounds')
export class RoundsController {
  constructor(private readonly database: Database) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List rounds',
    description:
      'With `accountId`: the rounds in which that account bet, each with its `bets`. A token gets the same, ' +
      'unless it names a shared table or shoe. `from` and `to` apply to `openedAt`.',
    answer: { pageOf: Round },
    text: [CSV_TYPE],
  })
  listRounds(@Query() query: RoundQuery, @TheReply() reply: FastifyReply): Promise<List<Round>> {
    return sendList(reply, query, listRounds, ROUND_CSV);
  }

  @Get(':id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read a round, with its cards and their proof',
    answer: Round,
  })
  getRound(@TheReader() reader: Reader, @Param() { id }: IdPath): Promise<Round> {
    return readRound(reader, id);
  }

  @Get(':id/totals')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "Sum a shared round's standing bets",
    description:
      'One line for each currency, over all brands. A finished round keeps the totals that it ended with.',
    answer: RoundTotals,
    refusals: ['wrong-table-mode'],
  })
  getRoundTotals(@TheReader() reader: Reader, @Param() { id }: IdPath): Promise<RoundTotals> {
    return readTotals(reader, this.database.read, id);
  }
}
