import { ApiProperty } from '@nestjs/swagger';
import type { CsvLayout } from '../http/csv.js';
import { CALLER_ID, COUNT, CURRENCY } from '../http/schemas.js';
import { Total } from './total.js';

export class RevenueLine {
  @ApiProperty({ type: 'string', format: 'date', description: 'On which the bets were settled.' })
  day!: string;
  @ApiProperty(CALLER_ID) tableId!: string;
  @ApiProperty(CURRENCY) currency!: string;
  @ApiProperty(COUNT) bets!: number;
  @Total('Refunded bets included.') stakes!: string;
  @Total('Of wins and pushes, stakes included.') payouts!: string;
  @Total('Of cancelled bets and void rounds.') refunds!: string;
  @Total('Kept out of the payouts already.') commission!: string;
  @Total('Stakes less payouts and refunds.') grossGamingRevenue!: string;
}

export class RevenueReport {
  @ApiProperty({ type: [RevenueLine] }) data!: RevenueLine[];
}

export const REVENUE_CSV: CsvLayout<RevenueLine> = {
  name: 'revenue',
  header: 'day,tableId,currency,bets,stakes,payouts,refunds,commission,grossGamingRevenue',
};
