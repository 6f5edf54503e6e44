import { ApiProperty } from '@nestjs/swagger';
import { NewBet, NewBets, PlacedBets } from '../bets/place-bets.dto.js';
import { ActingAccountId } from '../http/acting-account.js';
import { IsChosenId, IsLine, IsReason, IsServerId, IsWholeNumber, OptionalOrNull } from '../http/fields.js';
import { DEMO, EXAMPLE } from '../http/paths.js';
import { REASON } from '../http/schemas.js';
import { Shoe } from '../shoes/shoe.dto.js';
import { Pending } from '../wallet/pending.dto.js';
import { Round } from './round.dto.js';

export class SoloPlay {
  @NewBets() bets!: NewBet[];
  @OptionalOrNull()
  @IsLine(0, 128, {
    example: 'any text of your own',
    description:
      'Mixed into the cards. Choose a fresh one for each round, after you have seen the commitment.',
  })
  clientSeed?: string;

  @OptionalOrNull()
  @IsWholeNumber(1, 2 ** 31 - 1, {
    description:
      'The version of the rules that the bettor was shown. If it is stale, the answer is `rules-changed`.',
  })
  rulesVersion?: number;
}

export class NewHand extends SoloPlay {
  @IsChosenId({ example: EXAMPLE.tableId }) tableId!: string;
  @ActingAccountId() accountId?: string;
  @OptionalOrNull()
  @IsServerId({
    description:
      'The shoe whose commitment the bettor saw. With it no shoe is started before the hand: if that one cannot ' +
      'deal, the answer is `shoe-finished`.',
  })
  shoeId?: string;
}

export class VoidRound {
  @IsReason({ example: 'The video failed', description: REASON.description }) reason!: string;
}

export class PlayedRound extends PlacedBets {
  @ApiProperty({ type: Round }) round!: Round;
  @ApiProperty({
    type: Pending,
    description: "With a casino's wallet, `balance` plus `pending.credits` is what the bettor will have.",
  })
  pending!: Pending;

  @ApiProperty({
    type: Shoe,
    nullable: true,
    description:
      'The shoe that `POST /v1/rounds` started because this hand ended the one before. Keep its commitment, and ' +
      'send its `id` as the next `shoeId`.',
  })
  nextShoe!: Shoe | null;
}

export class DealerTablePath {
  @IsChosenId({ example: DEMO.dealerTableId }) id!: string;
}
