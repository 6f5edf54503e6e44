import { ApiProperty } from '@nestjs/swagger';
import { LEDGER_KINDS, type LedgerKind } from '#casino';
import type { CsvLayout } from '../http/csv.js';
import { IsServerId } from '../http/fields.js';
import { AccountPath, EXAMPLE_UUID } from '../http/paths.js';
import { BY, CHOSEN_ID, COUNT, INSTANT, MONEY, REASON, TEXT, UUID } from '../http/schemas.js';

export class LedgerEntry {
  @ApiProperty(UUID) id!: string;
  @ApiProperty(CHOSEN_ID) accountId!: string;
  @ApiProperty({ ...CHOSEN_ID, nullable: true }) brandId!: string | null;
  @ApiProperty({ ...COUNT, description: "Each account's entries are numbered from 1, without gaps." })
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

/** An entry is in its account's currency. A file is read apart from the account, so each row repeats it. */
export const ledgerCsvIn = (currency: string): CsvLayout<LedgerEntry> => ({
  name: 'ledger',
  header:
    'id,accountId,brandId,sequence,kind,amount,balanceAfter,roundId,reference,reason,by,createdAt,currency',
  flatten: (entry) => ({ ...entry, currency }),
});

export class LedgerEntryPath extends AccountPath {
  @IsServerId({ example: EXAMPLE_UUID, description: 'From the ledger.' }) entryId!: string;
}
