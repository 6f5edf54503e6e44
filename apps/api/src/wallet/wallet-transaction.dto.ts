import { ApiProperty } from '@nestjs/swagger';
import { WALLET_CALL_KINDS, WALLET_CALL_STATUSES, type WalletTransactionRow } from '#casino';
import type { CsvLayout } from '../http/csv.js';
import { ExternalIdFilter } from '../http/external-id-filter.js';
import { IsFlag, IsOneOf, IsReason, IsServerId, Optional, TransformText } from '../http/fields.js';
import { HistoryQuery } from '../http/history-query.js';
import { CHOSEN_ID, COUNT, CURRENCY, FLAG, INSTANT, MONEY, REASON, TEXT, UUID } from '../http/schemas.js';

export class WalletTransaction {
  @ApiProperty({ ...UUID, description: 'The `transactionId` that the wallet sees.' }) id!: string;
  @ApiProperty({ enum: WALLET_CALL_KINDS }) kind!: WalletTransactionRow['kind'];
  @ApiProperty({ enum: WALLET_CALL_STATUSES }) status!: WalletTransactionRow['status'];
  @ApiProperty({
    ...FLAG,
    description: 'Whether it is pending, and is not sent until the operator releases it.',
  })
  held!: boolean;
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
  @ExternalIdFilter() externalId?: string;
  @Optional() @IsServerId() roundId?: string;
  @Optional() @IsOneOf(WALLET_CALL_KINDS) kind?: string;
  @Optional() @IsOneOf(WALLET_CALL_STATUSES) status?: string;

  @Optional()
  @TransformText((text) => (['true', 'false'].includes(text) ? text === 'true' : text))
  @IsFlag({ description: 'Whether the call is held after `baccarat recover`.' })
  held?: boolean;
}

export class Resolution {
  @IsReason({ example: 'Paid by hand, ticket 4711', description: REASON.description }) reason!: string;
}

export class Release {
  @IsReason({ example: "Checked against the wallet's records", description: REASON.description })
  reason!: string;
}

export class ReleasedCalls {
  @ApiProperty({ ...COUNT, description: 'How many calls were held when the request first came.' })
  released!: number;
}

export const toWalletTransaction = ({
  requestId,
  dueAt,
  heldAt,
  inFlight,
  wasResolved,
  ...shown
}: WalletTransactionRow): WalletTransaction => ({ ...shown, held: heldAt !== null });

export const WALLET_TRANSACTION_CSV: CsvLayout<WalletTransaction> = {
  name: 'wallet-transactions',
  header:
    'id,kind,status,accountId,currency,amount,tableId,roundId,debitIds,roundClosed,attempts,lastError,createdAt,finishedAt,brandId,sessionId,held',
  flatten: (call) => ({ ...call, debitIds: call.debitIds.join(' ') }),
};
