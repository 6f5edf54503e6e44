import { ApiProperty } from '@nestjs/swagger';
import { WINNERS } from '#baccarat';
import { type BetRow, OUTCOMES, REFUND_CAUSES, type SettlementRow } from '#casino';
import type { CsvLayout } from '../http/csv.js';
import { IsBetType, IsCurrencyCode, IsDigits, IsOneOf, IsServerId, Optional } from '../http/fields.js';
import { HistoryQuery } from '../http/history-query.js';
import { CHOSEN_ID, CURRENCY, INSTANT, MONEY, UUID } from '../http/schemas.js';

export class Settlement {
  @ApiProperty(UUID) id!: string;
  @ApiProperty(UUID) betId!: string;
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty(UUID) roundId!: string;
  @ApiProperty(CHOSEN_ID) accountId!: string;
  @ApiProperty({ enum: OUTCOMES }) outcome!: SettlementRow['outcome'];
  @ApiProperty({ enum: REFUND_CAUSES, nullable: true }) refundCause!: SettlementRow['refundCause'];
  @ApiProperty({ ...MONEY, example: 1000 }) stake!: number;
  @ApiProperty({
    ...MONEY,
    example: 1950,
    description: 'All that goes back to the account, the stake included.',
  })
  payout!: number;

  @ApiProperty({ ...MONEY, example: 50, description: 'Already taken off the payout.' }) commission!: number;
  @ApiProperty({ ...CURRENCY, example: 'EUR' }) currency!: string;
  @ApiProperty(INSTANT) settledAt!: string;
}

export function toSettlement(row: SettlementRow, { roundId, amount: stake, currency }: BetRow): Settlement {
  const { id, betId, tableId, accountId, outcome, refundCause, payout, commission, settledAt } = row;
  return {
    id,
    betId,
    tableId,
    roundId,
    accountId,
    outcome,
    refundCause,
    stake,
    payout,
    commission,
    currency,
    settledAt,
  };
}

/** The filters of both bets and settlements. */
export class WagerQuery extends HistoryQuery {
  @Optional() @IsServerId() shoeId?: string;
  @Optional() @IsServerId() roundId?: string;
  @Optional() @IsBetType() type?: string;
  @Optional() @IsOneOf(WINNERS, { description: 'Of the round.' }) winner?: string;
}

export class SettlementQuery extends WagerQuery {
  @Optional() @IsCurrencyCode() currency?: string;
  @Optional()
  @IsDigits(0, Number.MAX_SAFE_INTEGER, {
    description: 'The least `payout`, in minor units. It needs `currency`.',
  })
  minPayout?: number;
}

export const SETTLEMENT_CSV: CsvLayout<Settlement> = {
  name: 'settlements',
  header: 'id,betId,tableId,roundId,accountId,outcome,refundCause,stake,payout,commission,currency,settledAt',
};
