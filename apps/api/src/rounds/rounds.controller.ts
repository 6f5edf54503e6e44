import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR_OR_ACCOUNT, OPERATOR, Route } from '../auth/route.js';
import { STAKE_REFUSALS } from '../bets/place-bets.dto.js';
import { CSV_TYPE } from '../http/csv.js';
import { IdPath } from '../http/paths.js';
import { type List, sendList, PassthroughReply } from '../http/send-list.js';
import { DealerTablePath, NewHand, PlayedRound, SoloPlay, VoidRound } from './play-round.dto.js';
import { Round, ROUND_CSV, RoundQuery } from './round.dto.js';
import { RoundsService } from './rounds.service.js';
import { RoundTotals } from './totals.dto.js';

@Controller('v1')
export class RoundsController {
  constructor(private readonly rounds: RoundsService) {}

  @ApiTags('Solo play')
  @Post('rounds')
  @Route({
    access: OPERATOR_OR_ACCOUNT,
    scopes: ['play'],
    summary: 'Play a hand: bet, deal and settle at once',
    description:
      "It plays on the account's live shoe at the table, and starts one if there is none that can deal. Such a shoe " +
      'is chosen after the house has seen `clientSeed`, so its first hand proves less. To check every card, start a ' +
      'shoe first and send `shoeId`.',
    status: 201,
    response: PlayedRound,
    refusals: [
      ...STAKE_REFUSALS,
      'not-found',
      'shoe-finished',
      'round-too-soon',
      'rules-changed',
      'archived',
    ],
  })
  playHand(@Body() body: NewHand, @CurrentCaller() caller: Caller): Promise<PlayedRound> {
    return this.rounds.playHand(body, caller);
  }

  @ApiTags('Solo play')
  @Post('shoes/:id/rounds')
  @Route({
    access: OPERATOR_OR_ACCOUNT,
    scopes: ['play'],
    summary: 'Play a hand on a given shoe',
    description: 'It never starts a shoe, so `nextShoe` is null. After a round with `lastInShoe`, start one.',
    status: 201,
    response: PlayedRound,
    refusals: [...STAKE_REFUSALS, 'shoe-finished', 'round-too-soon', 'rules-changed', 'archived'],
  })
  playRound(
    @Param() { id }: IdPath,
    @Body() body: SoloPlay,
    @CurrentCaller() caller: Caller,
  ): Promise<PlayedRound> {
    return this.rounds.playOnShoe(id, body, caller);
  }

  @ApiTags('Shared tables')
  @Post('tables/:id/rounds')
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: 'Open a round at a dealer table',
    description: 'It starts a shoe when one is needed.',
    status: 201,
    response: Round,
    refusals: ['wrong-table-mode', 'table-not-open', 'round-open', 'archived'],
  })
  openRound(@Param() { id }: DealerTablePath, @CurrentCaller() caller: Caller): Promise<Round> {
    return this.rounds.open(id, caller);
  }

  @ApiTags('Shared tables')
  @Post('rounds/:id/deal')
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: 'Call "no more bets", deal and pay, at a dealer table',
    description:
      'A deal of tens of thousands of bets goes on after its caller has had a 503. Read the round to see it end.',
    response: Round,
    refusals: ['wrong-table-mode', 'round-finished', 'archived'],
  })
  dealRound(@Param() { id }: IdPath, @CurrentCaller() caller: Caller): Promise<Round> {
    return this.rounds.deal(id, caller);
  }

  @ApiTags('Shared tables')
  @Post('rounds/:id/void')
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: 'Void an open round, and refund every bet',
    description:
      'Its key is revealed, so that anyone can see which cards would have come. A beacon round that has closed ' +
      'cannot be voided until `voidAfterSeconds` have passed.',
    response: Round,
    refusals: ['round-finished', 'betting-closed', 'archived'],
  })
  voidRound(
    @Param() { id }: IdPath,
    @Body() { reason }: VoidRound,
    @CurrentCaller() caller: Caller,
  ): Promise<Round> {
    return this.rounds.void(id, reason, caller);
  }

  @ApiTags('History')
  @Get('rounds')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List rounds',
    description:
      'With `accountId`: the rounds in which that account bet, each with its `bets`. A token gets the same, ' +
      'unless it names a shared table or shoe. `from` and `to` apply to `openedAt`.',
    response: { pageOf: Round, isHistory: true },
    text: [CSV_TYPE],
    refusals: ['archived'],
  })
  listRounds(@Query() query: RoundQuery, @PassthroughReply() reply: FastifyReply): Promise<List<Round>> {
    return sendList(reply, query, (reader, slice) => this.rounds.list(reader, slice), ROUND_CSV);
  }

  @ApiTags('History')
  @Get('rounds/:id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read a round, with its cards and their proof',
    response: Round,
    refusals: ['archived'],
  })
  getRound(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<Round> {
    return this.rounds.get(reader, id);
  }

  @ApiTags('History')
  @Get('rounds/:id/totals')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: "Sum a shared round's standing bets",
    description:
      'One line for each currency, over all brands. A finished round keeps the totals that it ended with.',
    response: RoundTotals,
    refusals: ['wrong-table-mode', 'archived'],
  })
  getRoundTotals(@CurrentReader() reader: Reader, @Param() { id }: IdPath): Promise<RoundTotals> {
    return this.rounds.getTotals(reader, id);
  }
}
