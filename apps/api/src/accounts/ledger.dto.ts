import { ApiProperty } from '@nestjs/swagger';
import { MAX_AMOUNT } from '#baccarat';
import { LEDGER_KINDS, type LedgerKind } from '#audit-log';
import {
  IsAmount,
  IsFlag,
  IsLine,
  IsOneOf,
  IsReason,
  IsServerId,
  OptionalOrNull,
} from '../platform/http/fields.js';
import { BY, CALLER_ID, COUNT, INSTANT, MONEY, REASON, TEXT, UUID } from '../platform/http/schemas.js';
import { AccountPath, EXAMPLE_UUID } from '../platform/http/paths.js';

const TRANSFER_KINDS = ['deposit', 'withdrawal', 'adjustment'] as const;

export class LedgerEntry {
  @ApiProperty(UUID) id!: string;
  @ApiProperty(CALLER_ID) accountId!: string;
  @ApiProperty({ ...CALLER_ID, nullable: true }) brandId!: string | null;
  @ApiProperty({ ...COUNT, description: "1, 2, … for each account's entries, with no gap." })
  sequence!: number;
  @ApiProperty({ enum: LEDGER_KINDS }) kind!: LedgerKind;
  @ApiProperty({ ...MONEY, description: 'Negative when money leaves the account.' }) amount!: number;
  @ApiProperty({ ...MONEY, nullable: true, description: 'Null with an operator wallet.' }) balanceAfter!:
    number | null;
  @ApiProperty({ ...UUID, nullable: true }) roundId!: string | null;
  @ApiProperty({ ...TEXT, nullable: true }) reference!: string | null;
  @ApiProperty(REASON) reason!: string | null;
  @ApiProperty(BY) by!: string | null;
  @ApiProperty(INSTANT) createdAt!: string;
}

export class Transfer {
  @IsOneOf(TRANSFER_KINDS, { example: 'deposit' }) kind!: (typeof TRANSFER_KINDS)[number];
  @OptionalOrNull()
  @IsAmount(-MAX_AMOUNT, { example: 10_000, description: 'Only an adjustment may be negative.' })
  amount?: number;

  @OptionalOrNull()
  @IsFlag({ example: false, description: 'A withdrawal of the whole balance, in place of `amount`.' })
  all?: boolean;

  @OptionalOrNull()
  @IsLine(1, 255, { example: 'cashier-1001', description: "The casino's own mark. Bettors can read it." })
  reference?: string;

  @OptionalOrNull()
  @IsReason({ example: 'Top-up', description: 'An adjustment needs one. Bettors can read it.' })
  reason?: string;
}

export class LedgerEntryPath extends AccountPath {
  @IsServerId({ example: EXAMPLE_UUID, description: 'From the ledger.' }) entryId!: string;
}
