import { ApiProperty } from '@nestjs/swagger';
import { MAX_AMOUNT } from '#baccarat';
import { LEDGER_KINDS, type LedgerKind, TRANSFER_KINDS } from '#casino';
import { type CsvLayout, ExportableQuery } from '../http/csv.js';
import {
  IsAmount,
  IsCallerId,
  IsFlag,
  IsLine,
  IsOneOf,
  IsReason,
  IsServerId,
  Optional,
  OptionalOrNull,
} from '../http/fields.js';
import { BrandFilter } from '../http/history-query.js';
import { AccountPath, EXAMPLE_UUID } from '../http/paths.js';
import { BY, CALLER_ID, COUNT, CURRENCY, INSTANT, MONEY, REASON, TEXT, UUID } from '../http/schemas.js';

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

export class TransferEntry extends LedgerEntry {
  @ApiProperty({ ...CURRENCY, description: "The account's." }) currency!: string;
}

export class TransferQuery extends ExportableQuery {
  @Optional() @IsCallerId() accountId?: string;
  @BrandFilter() brandId?: string;
  @Optional() @IsOneOf(TRANSFER_KINDS) kind?: string;
  @Optional() @IsLine(1, 255, { description: 'Exactly as it was given.' }) reference?: string;
}

export const LEDGER_CSV: CsvLayout<LedgerEntry> = {
  name: 'ledger',
  header: 'id,accountId,brandId,sequence,kind,amount,balanceAfter,roundId,reference,reason,by,createdAt',
};

export const TRANSFER_CSV: CsvLayout<TransferEntry> = {
  name: 'transfers',
  header: 'id,accountId,brandId,sequence,kind,amount,currency,balanceAfter,reference,reason,by,createdAt',
};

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
