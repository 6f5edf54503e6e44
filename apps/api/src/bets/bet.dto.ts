import { ApiProperty } from '@nestjs/swagger';
import { BET_TYPES, type BetType } from '#baccarat';
import type { BetRow, SettlementRow } from '#casino';
import type { CsvLayout } from '../http/csv.js';
import { ExternalIdFilter } from '../http/external-id-filter.js';
import { IsOneOf, IsServerId, Optional } from '../http/fields.js';
import { CHOSEN_ID, CURRENCY, INSTANT, MONEY, UUID } from '../http/schemas.js';
import { Settlement, toSettlement, WagerQuery } from '../settlements/settlement.dto.js';

const BET_STATUSES = ['open', 'settled', 'refunded'] as const;

export class Bet {
  @ApiProperty(UUID) id!: string;
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty(UUID) roundId!: string;
  @ApiProperty(CHOSEN_ID) accountId!: string;
  @ApiProperty({ ...CHOSEN_ID, nullable: true }) brandId!: string | null;
  @ApiProperty({ ...UUID, nullable: true }) sessionId!: string | null;
  @ApiProperty({
    ...UUID,
    nullable: true,
    description: "The `transactionId` of the debit that took the stake from a casino's wallet.",
  })
  debitId!: string | null;

  @ApiProperty({ enum: BET_TYPES, example: 'banker' }) type!: BetType;
  @ApiProperty({ ...MONEY, example: 1000 }) amount!: number;
  @ApiProperty({ ...CURRENCY, example: 'EUR' }) currency!: string;
  @ApiProperty({ enum: BET_STATUSES }) status!: (typeof BET_STATUSES)[number];
  @ApiProperty(INSTANT) placedAt!: string;
  @ApiProperty({ type: Settlement, nullable: true }) settlement!: Settlement | null;
}

export function toBet(row: BetRow, settled: SettlementRow | null = null): Bet {
  const { id, tableId, roundId, accountId, brandId, sessionId, debitId, type, amount, currency, placedAt } =
    row;
  const status = !settled ? 'open' : settled.outcome === 'refund' ? 'refunded' : 'settled';
  const settlement = settled && toSettlement(settled, row);
  return {
    id,
    tableId,
    roundId,
    accountId,
    brandId,
    sessionId,
    debitId,
    type,
    amount,
    currency,
    status,
    placedAt,
    settlement,
  };
}

export class BetQuery extends WagerQuery {
  @Optional() @IsOneOf(BET_STATUSES) status?: Bet['status'];
  @ExternalIdFilter() externalId?: string;
  @Optional() @IsServerId() sessionId?: string;

  @Optional()
  @IsServerId({
    description: 'Finds the bets that this debit staked, or that this credit pays. A rollback has none.',
  })
  walletTransactionId?: string;
}

export const BET_CSV: CsvLayout<Bet> = {
  name: 'bets',
  header:
    'id,tableId,roundId,accountId,type,amount,currency,status,placedAt,outcome,refundCause,payout,commission,settledAt,brandId',
  flatten: ({ settlement, ...bet }) => Object.assign({}, settlement, bet),
};
