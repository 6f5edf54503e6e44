import { ApiProperty } from '@nestjs/swagger';
import { MAX_AMOUNT } from '#baccarat';
import { TRANSFER_KINDS } from '#casino';
import { type CsvLayout, ExportableQuery } from '../http/csv.js';
import {
  IsAmount,
  IsChosenId,
  IsFlag,
  IsLine,
  IsOneOf,
  IsReason,
  Optional,
  OptionalOrNull,
} from '../http/fields.js';
import { BrandFilter } from '../http/history-query.js';
import { CURRENCY } from '../http/schemas.js';
import { LedgerEntry } from './ledger.dto.js';

export class TransferEntry extends LedgerEntry {
  @ApiProperty({ ...CURRENCY, description: "The account's currency." }) currency!: string;
}

export class TransferQuery extends ExportableQuery {
  @Optional() @IsChosenId() accountId?: string;
  @BrandFilter() brandId?: string;
  @Optional() @IsOneOf(TRANSFER_KINDS) kind?: string;
  @Optional() @IsLine(1, 255, { description: 'Matches the whole reference exactly.' }) reference?: string;
}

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
  @IsFlag({ example: false, description: 'Withdraws the whole balance. Leave `amount` out.' })
  all?: boolean;

  @OptionalOrNull()
  @IsLine(1, 255, {
    example: 'cashier-1001',
    description:
      "The casino's own reference. Bettors can read it. Without an `Idempotency-Key`, a second transfer of the account with the same reference, kind and amount gets 409.",
  })
  reference?: string;

  @OptionalOrNull()
  @IsReason({ example: 'Top-up', description: 'An adjustment needs a reason. Bettors can read it.' })
  reason?: string;
}
