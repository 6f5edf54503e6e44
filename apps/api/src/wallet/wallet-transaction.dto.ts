import { ApiProperty } from '@nestjs/swagger';
import { WALLET_CALL_KINDS, WALLET_CALL_STATUSES, type WalletTransactionRow } from '#casino';
import type { CsvLayout } from '../http/csv.js';
import { IsOneOf, IsReason, IsServerId, Optional } from '../http/fields.js';
import { HistoryQuery } from '../http/history-query.js';
import { CHOSEN_ID, COUNT, CURRENCY, FLAG, INSTANT, MONEY, REASON, TEXT, UUID } from '../http/schemas.js';

export class WalletTransaction {
  @ApiProperty({ ...UUID, description: 'The `transactionId` that the wallet sees.' }) id!: string;
  @ApiProperty({ enum: WALLET_CALL_KINDS }) kind!: WalletTransactionRow['kind'];
  @ApiProperty({ enum: WALLET_CALL_STATUSES }) status!: WalletTransactionRow['status'];
  @ApiProperty(CHOSEN_ID) accountId!: string;
  @ApiProperty({ ...CHOSEN_ID, nullable: true }) brandId!: string | null;
  @ApiProperty({ ...UUID, nullable: true }) sessionId!: string | null;
  @ApiProperty(CURRENCY) currency!: string;
  @ApiProperty(MONEY) amount!: number;
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty(UUID) roundId!: string;
  @ApiProperty({ type: 'array', items: UUID, description: 'The debits that it pays out or undoes.' })
  debitIds!: string[];
  @ApiProperty(FLAG) roundClosed!: boolean;
  @ApiProperty(COUNT) attempts!: number;
  @ApiProperty({ ...TEXT, nullable: true }) lastError!: string | null;
  @ApiProperty(INSTANT) createdAt!: string;
  @ApiProperty({ ...INSTANT, nullable: true }) finishedAt!: string | null;
}

export class WalletTransactionQuery extends HistoryQuery {
  @Optional() @IsServerId() roundId?: string;
  @Optional() @IsOneOf(WALLET_CALL_KINDS) kind?: string;
  @Optional() @IsOneOf(WALLET_CALL_STATUSES) status?: string;
}

export class Resolution {
  @IsReason({ example: 'Paid by hand, ticket 4711', description: REASON.description }) reason!: string;
}

export const toWalletTransaction = ({
  requestId,
  dueAt,
  ...shown
}: WalletTransactionRow): WalletTransaction => shown;

export const WALLET_TRANSACTION_CSV: CsvLayout<WalletTransaction> = {
  name: 'wallet-transactions',
  header:
    'id,kind,status,accountId,currency,amount,tableId,roundId,debitIds,roundClosed,attempts,lastError,createdAt,finishedAt,brandId,sessionId',
  flatten: (call) => ({ ...call, debitIds: call.debitIds.join(' ') }),
};
