import { ApiProperty } from '@nestjs/swagger';
import { CURRENCY } from '../http/schemas.js';
import { Total, TOTAL } from './total.js';

const BALANCE = { ...TOTAL, nullable: true, description: 'Null with an operator wallet.' };

export class Statement {
  @ApiProperty(CURRENCY) currency!: string;
  @ApiProperty(BALANCE) openingBalance!: string | null;
  @Total() deposits!: string;
  @Total() withdrawals!: string;
  @Total('Negative if they took more than they gave.') adjustments!: string;
  @Total('Of the bets placed in the period, open and refunded ones included.') stakes!: string;
  @Total('Of wins and pushes, stakes included.') payouts!: string;
  @Total('Of cancelled bets and void rounds.') refunds!: string;
  @ApiProperty(BALANCE) closingBalance!: string | null;
}
