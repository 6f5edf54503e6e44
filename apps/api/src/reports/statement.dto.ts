import { ApiProperty } from '@nestjs/swagger';
import { CURRENCY } from '../http/schemas.js';
import { ReportStart } from './report-start.dto.js';
import { Total, TOTAL } from './total.decorator.js';

const BALANCE = { ...TOTAL, nullable: true, description: 'Null with an operator wallet.' };

export class Statement extends ReportStart {
  @ApiProperty(CURRENCY) currency!: string;
  @ApiProperty(BALANCE) openingBalance!: string | null;
  @Total() deposits!: string;
  @Total() withdrawals!: string;
  @Total('This total is negative if the adjustments lowered the balance.') adjustments!: string;
  @Total('The stakes of all bets placed in the period, including open and refunded ones.') stakes!: string;
  @Total('The payouts of wins and pushes, including their stakes.') payouts!: string;
  @Total('The refunds of cancelled bets and void rounds.') refunds!: string;
  @ApiProperty(BALANCE) closingBalance!: string | null;
}
