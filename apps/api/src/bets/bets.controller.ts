import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR_OR_ACCOUNT, Route } from '../auth/route.js';
import { CSV_TYPE } from '../http/csv.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { Bet, BET_CSV, BetQuery } from './bet.dto.js';
import { BetsService } from './bets.service.js';
import { PlacedBets, SharedPlay, STAKE_REFUSALS } from './place-bets.dto.js';

@Controller('v1')
export class BetsController {
  constructor(private readonly bets: BetsService) {}

  @ApiTags('Shared tables')
  @Post('rounds/:id/bets')
  @Route({
    access: OPERATOR_OR_ACCOUNT,
    scopes: ['play'],
    summary: 'Bet on an open round',
    description:
      "The table's `currentRoundId` names it. An account may place 200 bets in a round, and a round takes 100,000.",
    status: 201,
    response: PlacedBets,
    refusals: [...STAKE_REFUSALS, 'betting-closed', 'archived'],
  })
  placeBets(
    @Param() { id }: IdPath,
    @Body() body: SharedPlay,
    @CurrentCaller() caller: Caller,
  ): Promise<PlacedBets> {
    return this.bets.placeInRound(id, body, caller);
  }

  @ApiTags('Shared tables')
  @Post('bets/:id/cancel')
  @Route({
    access: OPERATOR_OR_ACCOUNT,
    scopes: ['play'],
    summary: 'Take a bet back while betting is open',
    response: Bet,
    refusals: [
      'bet-finished',
      'bet-not-cancellable',
      'betting-closed',
      'bets-not-allowed-together',
      'archived',
    ],
  })
  cancelBet(@Param() { id }: IdPath, @CurrentCaller() caller: Caller): Promise<Bet> {
    return this.bets.cancel(id, caller);
  }

  @ApiTags('History')
  @Get('bets')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List bets',
    description: '`from` and `to` apply to `placedAt`.',
    response: { pageOf: Bet, isHistory: true },
    text: [CSV_TYPE],
    refusals: ['archived'],
  })
  listBets(@Query() query: BetQuery, @PassthroughReply() reply: FastifyReply): Promise<List<Bet>> {
    return sendList(reply, query, (reader, slice) => this.bets.list(reader, slice), BET_CSV);
  }

  @ApiTags('History')
  @Get('bets/:id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read a bet and its settlement',
    response: Bet,
    refusals: ['archived'],
  })
  getBet(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<Bet> {
    return this.bets.get(reader, id);
  }
}
