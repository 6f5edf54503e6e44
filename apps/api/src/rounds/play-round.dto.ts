import { ApiProperty } from '@nestjs/swagger';
import { NewBet, NewBets, PlacedBets } from '../bets/place-bets.dto.js';
import { IsChosenId, IsLine, IsReason, IsWholeNumber, OptionalOrNull } from '../http/fields.js';
import { DEMO } from '../http/paths.js';
import { REASON } from '../http/schemas.js';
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

export class VoidRound {
  @IsReason({ example: 'The video failed', description: REASON.description }) reason!: string;
}

export class PlayedRound extends PlacedBets {
  @ApiProperty({ type: Round }) round!: Round;
}

export class DealerTablePath {
  @IsChosenId({ example: DEMO.dealerTableId }) id!: string;
}
