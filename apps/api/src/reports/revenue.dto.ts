import { ApiProperty } from '@nestjs/swagger';
import type { CsvLayout } from '../http/csv.js';
import { CHOSEN_ID, COUNT, CURRENCY } from '../http/schemas.js';
import { Total } from './total.decorator.js';

export class RevenueLine {
  @ApiProperty({ type: 'string', format: 'date', description: 'The day on which the bets were settled.' })
  day!: string;
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty(CURRENCY) currency!: string;
  @ApiProperty(COUNT) bets!: number;
  @Total('The stakes, including those of refunded bets.') stakes!: string;
  @Total('The payouts of wins and pushes, including their stakes.') payouts!: string;
  @Total('The refunds of cancelled bets and void rounds.') refunds!: string;
  @Total('The commission, which is already deducted from the payouts.') commission!: string;
  @Total('Stakes less payouts and refunds.') grossGamingRevenue!: string;
}

export class RevenueReport {
  @ApiProperty({ type: [RevenueLine] }) data!: RevenueLine[];
}

export const REVENUE_CSV: CsvLayout<RevenueLine> = {
  name: 'revenue',
  header: 'day,tableId,currency,bets,stakes,payouts,refunds,commission,grossGamingRevenue',
};
