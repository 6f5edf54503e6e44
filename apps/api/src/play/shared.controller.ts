import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Bet } from '../history/bet.dto.js';
import { readBet } from '../history/read-bets.js';
import { Database } from '../store/database.js';
import { accountActing, type Sender, TheSender } from '../platform/access/caller.js';
import { IdPath } from '../platform/http/paths.js';
import { BETTORS, OPERATOR, Route } from '../platform/access/route.js';
import { readRound } from '../history/read-rounds.js';
import { Round } from '../history/round.dto.js';
import { SeedVault } from '../store/seed-vault.js';
import { Wallet } from '../wallet/wallet.js';
import { Writer } from '../store/writer.js';
import { cancelBet, placeBets } from './bet-commands.js';
import { DealerTablePath, PlacedBets, SharedPlay, STAKE_REFUSALS, VoidRound } from './play.dto.js';
import { dealRound, openRound, voidRound } from './round-commands.js';

@ApiTags('Shared tables')
@Controller('v1')
export class SharedController {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly wallet: Wallet,
    private readonly vault: SeedVault,
  ) {}

  @Post('tables/:id/rounds')
  @Route({
    access: OPERATOR,
    summary: 'Open a round at a dealer table',
    description: 'It starts a shoe when one is needed.',
    status: 201,
    answer: Round,
    refusals: ['wrong-table-mode', 'table-not-open', 'round-open'],
  })
  openRound(@Param() { id }: DealerTablePath, @TheSender() sender: Sender): Promise<Round> {
    return this.writer.run(openRound(this.vault, id), sender);
  }

  @Post('rounds/:id/bets')
  @Route({
    access: BETTORS,
    summary: 'Bet on an open round',
    description: "The table's `currentRoundId` names it. An account may place 200 bets in a round.",
    status: 201,
    answer: PlacedBets,
    refusals: [...STAKE_REFUSALS, 'betting-closed'],
  })
  placeBets(
    @Param() { id }: IdPath,
    @Body() body: SharedPlay,
    @TheSender() sender: Sender,
  ): Promise<PlacedBets> {
    const accountId = accountActing(sender.caller, body.accountId);
    return this.wallet.stake((funding) => placeBets(id, accountId, body.bets, funding), sender);
  }

  @Post('bets/:id/cancel')
  @Route({
    access: BETTORS,
    summary: 'Take a bet back while betting is open',
    answer: Bet,
    refusals: ['bet-finished', 'betting-closed', 'bets-not-allowed-together'],
  })
  async cancelBet(@Param() { id }: IdPath, @TheSender() sender: Sender): Promise<Bet> {
    return this.writer.run(cancelBet(await readBet(this.database.prisma, sender.caller, id)), sender);
  }

  @Post('rounds/:id/deal')
  @Route({
    access: OPERATOR,
    summary: 'Call "no more bets", deal and pay, at a dealer table',
    answer: Round,
    refusals: ['wrong-table-mode', 'round-finished'],
  })
  async dealRound(@Param() { id }: IdPath, @TheSender() sender: Sender): Promise<Round> {
    return this.writer.run(dealRound(this.vault, await readRound(this.database.prisma, null, id)), sender);
  }

  @Post('rounds/:id/void')
  @Route({
    access: OPERATOR,
    summary: 'Void an open round, and refund every bet',
    description: 'Its key is revealed, so that anyone can see which cards would have come.',
    answer: Round,
    refusals: ['round-finished'],
  })
  async voidRound(
    @Param() { id }: IdPath,
    @Body() { reason }: VoidRound,
    @TheSender() sender: Sender,
  ): Promise<Round> {
    return this.writer.run(
      voidRound(this.vault, await readRound(this.database.prisma, null, id), reason),
      sender,
    );
  }
}
