import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { BetType } from '#baccarat';
import { Bet } from '../bets/bet.dto.js';
import {
  IsAmount,
  IsBetType,
  IsCallerId,
  IsLine,
  IsListOf,
  IsReason,
  IsWholeNumber,
  OptionalOrNull,
} from '../http/fields.js';
import { MONEY, REASON } from '../http/schemas.js';
import { DEMO, EXAMPLE } from '../http/paths.js';
import type { RefusalCode } from '#casino';
import { Round } from './round.dto.js';

export const STAKE_REFUSALS: RefusalCode[] = [
  'wrong-table-mode',
  'table-not-open',
  'account-suspended',
  'currency-mismatch',
  'bet-not-offered',
  'stake-out-of-range',
  'bets-not-allowed-together',
  'insufficient-funds',
  'limit-reached',
  'table-full',
  'session-ended',
  'session-expired',
  'balance-limit',
  'wallet-unavailable',
];

export class NewBet {
  @IsBetType({ example: 'banker' }) type!: BetType;
  @IsAmount(1, { example: 1000, description: 'In minor units: 1000 is 10.00 EUR.' }) amount!: number;
}

const AccountId = (): PropertyDecorator =>
  applyDecorators(
    IsCallerId({ example: EXAMPLE.accountId, description: 'Only a token may leave it out.' }),
    OptionalOrNull(),
  );

const NewBets = (): PropertyDecorator => IsListOf(NewBet, 1, 20, { description: 'Taken all or not at all.' });

export class NewShoe {
  @IsCallerId({ example: EXAMPLE.tableId }) tableId!: string;
  @AccountId() accountId?: string;
}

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

export class SharedPlay {
  @AccountId() accountId?: string;
  @NewBets() bets!: NewBet[];
}

export class FinishShoe {
  @OptionalOrNull() @IsReason({ example: 'Done for today', description: REASON.description }) reason?: string;
}

export class VoidRound {
  @IsReason({ example: 'The video failed', description: REASON.description }) reason!: string;
}

export class PlacedBets {
  @ApiProperty({ type: [Bet] }) bets!: Bet[];
  @ApiProperty({
    ...MONEY,
    nullable: true,
    description: "With an operator wallet: the wallet's answer to the debit, which comes before any payout.",
  })
  balance!: number | null;
}

export class PlayedRound extends PlacedBets {
  @ApiProperty({ type: Round }) round!: Round;
}

export class DealerTablePath {
  @IsCallerId({ example: DEMO.dealerTableId }) id!: string;
}
