import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Sender, TheSender } from '../auth/caller.js';
import { IdPath } from '../http/paths.js';
import { BETTORS, Route } from '../auth/route.js';
import { Shoe } from '../shoes/shoe.dto.js';
import { FinishShoe, NewShoe, PlayedRound, SoloPlay, STAKE_REFUSALS } from './play.dto.js';
import { PlayService } from './play.service.js';

@ApiTags('Solo play')
@Controller('v1/shoes')
export class SoloController {
  constructor(private readonly play: PlayService) {}

  @Post()
  @Route({
    access: BETTORS,
    scopes: ['play'],
    summary: 'Start a shoe at a solo table',
    description:
      "It finishes the account's earlier shoe at the table. To resume that one, list the active shoes.",
    status: 201,
    answer: Shoe,
    refusals: [
      'not-found',
      'wrong-table-mode',
      'table-not-open',
      'account-suspended',
      'currency-mismatch',
      'upgrade-pending',
    ],
  })
  createShoe(@Body() body: NewShoe, @TheSender() sender: Sender): Promise<Shoe> {
    return this.play.startShoe(body, sender);
  }

  @Post(':id/rounds')
  @Route({
    access: BETTORS,
    scopes: ['play'],
    summary: 'Play a hand: bet, deal and settle at once',
    description: 'After a round with `lastInShoe`, start a new shoe.',
    status: 201,
    answer: PlayedRound,
    refusals: [...STAKE_REFUSALS, 'shoe-finished', 'round-too-soon', 'rules-changed'],
  })
  playRound(
    @Param() { id }: IdPath,
    @Body() body: SoloPlay,
    @TheSender() sender: Sender,
  ): Promise<PlayedRound> {
    return this.play.playSolo(id, body, sender);
  }

  @Post(':id/finish')
  @Route({
    access: BETTORS,
    scopes: ['play', 'tables'],
    summary: 'Finish a shoe early, and publish its seed',
    description: "A token finishes only its own. The operator can finish a shared table's too.",
    answer: Shoe,
    refusals: ['shoe-finished', 'round-open', 'upgrade-pending'],
  })
  finishShoe(
    @Param() { id }: IdPath,
    @Body() { reason }: FinishShoe,
    @TheSender() sender: Sender,
  ): Promise<Shoe> {
    return this.play.finishShoe(id, reason ?? null, sender);
  }
}
