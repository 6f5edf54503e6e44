import { ApiProperty } from '@nestjs/swagger';
import type { BetType } from '#baccarat';
import type { RefusalCode } from '#casino';
import { ActingAccountId } from '../http/acting-account.js';
import { IsAmount, IsBetType, IsListOf } from '../http/fields.js';
import { MONEY } from '../http/schemas.js';
import { Bet } from './bet.dto.js';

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
  'wallet-refused',
  'balance-limit',
  'wallet-unavailable',
];

export class NewBet {
  @IsBetType({ example: 'banker' }) type!: BetType;
  @IsAmount(1, { example: 1000, description: 'In minor units: 1000 is 10.00 EUR.' }) amount!: number;
}

export const NewBets = (): PropertyDecorator =>
  IsListOf(NewBet, 1, 20, { description: 'Taken all or not at all.' });

export class SharedPlay {
  @ActingAccountId() accountId?: string;
  @NewBets() bets!: NewBet[];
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
