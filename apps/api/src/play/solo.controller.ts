import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Database } from '../store/database.js';
import { accountActing, accountOf, type Sender, TheSender } from '../platform/access/caller.js';
import { IdPath } from '../platform/http/paths.js';
import { Refusal } from '#casino';
import { BETTORS, Route } from '../platform/access/route.js';
import { readShoe } from '../history/read-shoes.js';
import { SeedVault } from '../store/seed-vault.js';
import { Shoe } from '../history/shoe.dto.js';
import { Wallet } from '../wallet/wallet.js';
import { Writer } from '../store/writer.js';
import { playSolo } from './play-solo.js';
import { FinishShoe, NewShoe, PlayedRound, SoloPlay, STAKE_REFUSALS } from './play.dto.js';
import { finishShoe, startSoloShoe } from './shoe-commands.js';
import { soloMemo } from './solo-memo.js';

@ApiTags('Solo play')
@Controller('v1/shoes')
export class SoloController {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly wallet: Wallet,
    private readonly vault: SeedVault,
  ) {}

  @Post()
  @Route({
    access: BETTORS,
    summary: 'Start a shoe at a solo table',
    description:
      "It finishes the account's earlier shoe at the table. To resume that one, list the active shoes.",
    status: 201,
    answer: Shoe,
    refusals: ['not-found', 'wrong-table-mode', 'table-not-open', 'account-suspended', 'currency-mismatch'],
  })
  createShoe(@Body() { tableId, accountId }: NewShoe, @TheSender() sender: Sender): Promise<Shoe> {
    return this.writer.run(
      startSoloShoe(this.vault, tableId, accountActing(sender.caller, accountId)),
      sender,
    );
  }

  @Post(':id/rounds')
  @Route({
    access: BETTORS,
    summary: 'Play a hand: bet, deal and settle at once',
    description: 'After a round with `lastInShoe`, start a new shoe.',
    status: 201,
    answer: PlayedRound,
    refusals: [...STAKE_REFUSALS, 'shoe-finished', 'round-too-soon'],
  })
  async playRound(
    @Param() { id }: IdPath,
    @Body() body: SoloPlay,
    @TheSender() sender: Sender,
  ): Promise<PlayedRound> {
    const { prisma } = this.database;
    const accountId = accountOf(sender.caller) ?? (await readShoe(prisma, null, id)).accountId ?? undefined;
    const memo = soloMemo(prisma);
    return this.wallet.stake(
      (funding) => ({ memo, ...playSolo(this.vault, id, accountId, body, funding) }),
      sender,
    );
  }

  @Post(':id/finish')
  @Route({
    access: BETTORS,
    summary: 'Finish a shoe early, and publish its seed',
    description: "A token finishes only its own. The operator can finish a shared table's too.",
    answer: Shoe,
    refusals: ['shoe-finished', 'round-open'],
  })
  async finishShoe(
    @Param() { id }: IdPath,
    @Body() { reason }: FinishShoe,
    @TheSender() sender: Sender,
  ): Promise<Shoe> {
    const shoe = await readShoe(this.database.prisma, sender.caller, id);
    if (accountOf(sender.caller) && shoe.accountId === null) {
      throw new Refusal('forbidden', "Only the operator can finish a shared table's shoe.");
    }
    return this.writer.run(finishShoe(this.vault, shoe, reason ?? null), sender);
  }
}
