import { ApiProperty } from '@nestjs/swagger';
import type { CsvLayout } from '../http/csv.js';
import { CHOSEN_ID, COUNT, CURRENCY } from '../http/schemas.js';
import { Total } from './total.decorator.js';

export class RevenueLine {
  @ApiProperty({
    type: 'string',
    format: 'date',
    nullable: true,
    description: 'The gaming day on which the bets were settled. Null unless `groupBy` has `day`.',
  })
  day!: string | null;
  @ApiProperty({ ...CHOSEN_ID, nullable: true, description: 'Null unless `groupBy` has `table`.' })
  tableId!: string | null;
  @ApiProperty(CURRENCY) currency!: string;
  @ApiProperty(COUNT) bets!: number;
  @Total('The stakes, including those of refunded bets.') stakes!: string;
  @Total('The payouts of wins and pushes, including their stakes.') payouts!: string;
  @Total('The refunds of cancelled bets and void rounds.') refunds!: string;
  @Total('The commission, which is already deducted from the payouts.') commission!: string;
  @Total('Stakes less payouts and refunds.') grossGamingRevenue!: string;
  @ApiProperty({
    type: 'string',
    pattern: '^\\d{4}-\\d{2}$',
    example: '2026-03',
    nullable: true,
    description: 'The month of the gaming days. Null unless `groupBy` has `month`.',
  })
  month!: string | null;
  @ApiProperty({
    ...CHOSEN_ID,
    nullable: true,
    description: "Null for the house's own accounts, and unless `groupBy` has `brand`.",
  })
  brandId!: string | null;
}

export class RevenueReport {
  @ApiProperty({ type: [RevenueLine] }) data!: RevenueLine[];
}

export const REVENUE_CSV: CsvLayout<RevenueLine> = {
  name: 'revenue',
  header: 'day,tableId,currency,bets,stakes,payouts,refunds,commission,grossGamingRevenue,month,brandId',
};
