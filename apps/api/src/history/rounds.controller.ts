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
import { listRounds, readRound } from './read-rounds.js';
import { Round, ROUND_CSV, RoundQuery } from './round.dto.js';

@ApiTags('History')
@Controller('v1/rounds')
export class RoundsController {
  constructor(private readonly database: Database) {}

  @Get()
  @Route({
    access: ALL_ROLES,
    summary: 'List rounds',
    description:
      'With `accountId`: the rounds in which that account bet, each with its `bets`. A token gets the same, ' +
      'unless it names a shared table or shoe. `from` and `to` apply to `openedAt`.',
    answer: { pageOf: Round },
    text: [CSV_TYPE],
  })
  listRounds(
    @TheCaller() caller: Caller,
    @Query() query: RoundQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<Round> | Readable> {
    const prisma = readerOf(this.database, caller, query);
    return pageOrCsv(reply, query, ROUND_CSV, (each) => listRounds(prisma, caller, each));
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, summary: 'Read a round, with its cards and their proof', answer: Round })
  getRound(@TheCaller() caller: Caller, @Param() { id }: IdPath): Promise<Round> {
    return readRound(this.database.readerFor(caller), caller, id);
  }
}
