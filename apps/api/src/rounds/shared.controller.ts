import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Bet } from '../bets/bet.dto.js';
import { type Sender, TheSender } from '../auth/caller.js';
import { IdPath } from '../http/paths.js';
import { BETTORS, OPERATOR, Route } from '../auth/route.js';
import { Round } from './round.dto.js';
import { DealerTablePath, PlacedBets, SharedPlay, STAKE_REFUSALS, VoidRound } from './play.dto.js';
import { PlayService } from './play.service.js';

/** A repeat can bring an answer that the first release stored, which has no `beacon`. */
const withBeacon = (round: Round): Round => ({ ...round, beacon: round.beacon ?? null });

@ApiTags('Shared tables')
@Controller('v1')
export class SharedController {
  constructor(private readonly play: PlayService) {}

  @Post('tables/:id/rounds')
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: 'Open a round at a dealer table',
    description: 'It starts a shoe when one is needed.',
    status: 201,
    answer: Round,
    refusals: ['wrong-table-mode', 'table-not-open', 'round-open', 'upgrade-pending'],
  })
  openRound(@Param() { id }: DealerTablePath, @TheSender() sender: Sender): Promise<Round> {
    return this.play.openRound(id, sender).then(withBeacon);
  }

  @Post('rounds/:id/bets')
  @Route({
    access: BETTORS,
    scopes: ['play'],
    summary: 'Bet on an open round',
    description:
      "The table's `currentRoundId` names it. An account may place 200 bets in a round, and a round takes 100,000.",
    status: 201,
    answer: PlacedBets,
    refusals: [...STAKE_REFUSALS, 'betting-closed'],
  })
  placeBets(
    @Param() { id }: IdPath,
    @Body() body: SharedPlay,
    @TheSender() sender: Sender,
  ): Promise<PlacedBets> {
    return this.play.placeBets(id, body, sender);
  }

  @Post('bets/:id/cancel')
  @Route({
    access: BETTORS,
    scopes: ['play'],
    summary: 'Take a bet back while betting is open',
    answer: Bet,
    refusals: ['bet-finished', 'betting-closed', 'bets-not-allowed-together'],
  })
  cancelBet(@Param() { id }: IdPath, @TheSender() sender: Sender): Promise<Bet> {
    return this.play.cancelBet(id, sender);
  }

  @Post('rounds/:id/deal')
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: 'Call "no more bets", deal and pay, at a dealer table',
    description:
      'A deal of tens of thousands of bets goes on after its caller has had a 503. Read the round to see it end.',
    answer: Round,
    refusals: ['wrong-table-mode', 'round-finished', 'upgrade-pending'],
  })
  dealRound(@Param() { id }: IdPath, @TheSender() sender: Sender): Promise<Round> {
    return this.play.dealRound(id, sender).then(withBeacon);
  }

  @Post('rounds/:id/void')
  @Route({
    access: OPERATOR,
    scopes: ['tables'],
    summary: 'Void an open round, and refund every bet',
    description:
      'Its key is revealed, so that anyone can see which cards would have come. A beacon round that has closed ' +
      'cannot be voided until `voidAfterSeconds` have passed.',
    answer: Round,
    refusals: ['round-finished', 'betting-closed', 'upgrade-pending'],
  })
  voidRound(
    @Param() { id }: IdPath,
    @Body() { reason }: VoidRound,
    @TheSender() sender: Sender,
  ): Promise<Round> {
    return this.play.voidRound(id, reason, sender).then(withBeacon);
  }
}
