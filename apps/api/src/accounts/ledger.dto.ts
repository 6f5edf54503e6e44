import { LEDGER_KINDS, type LedgerKind } from '#audit-log';
import { Field, Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { AccountPath, EXAMPLE_UUID } from '../platform/http/paths.js';
import { Shown } from '../platform/http/shown.js';

const TRANSFER_KINDS = ['deposit', 'withdrawal', 'adjustment'] as const;

export class LedgerEntry {
  @Shown(kinds.uuid) id!: string;
  @Shown(kinds.callerId) accountId!: string;
  @Shown(kinds.count, { description: "1, 2, … for each account's entries, with no gap." }) sequence!: number;
  @Shown(kinds.oneOf(LEDGER_KINDS)) kind!: LedgerKind;
  @Shown(kinds.money, { description: 'Negative when money leaves the account.' }) amount!: number;
  @Shown(kinds.money, { nullable: true, description: 'Null with an operator wallet.' }) balanceAfter!:
    number | null;
  @Shown(kinds.uuid, { nullable: true }) roundId!: string | null;
  @Shown(kinds.anyText, { nullable: true }) reference!: string | null;
  @Shown(kinds.anyText, { nullable: true }) reason!: string | null;
  @Shown(kinds.anyText, { nullable: true, description: "The name of the operator's key." }) by!:
    string | null;
  @Shown(kinds.instant) createdAt!: string;
}

export class Transfer {
  @Field(kinds.oneOf(TRANSFER_KINDS), { example: 'deposit' }) kind!: (typeof TRANSFER_KINDS)[number];
  @Optional(kinds.signedAmount, { example: 10_000, description: 'Only an adjustment may be negative.' })
  amount?: number;

  @Optional(kinds.flag, {
    example: false,
    description: 'A withdrawal of the whole balance, in place of `amount`.',
  })
  all?: boolean;

  @Optional(kinds.line(1, 255), { example: 'cashier-1001', description: "The casino's own mark." })
  reference?: string;

  @Optional(kinds.reason, { example: 'Top-up', description: 'An adjustment needs one.' }) reason?: string;
}

export class LedgerEntryPath extends AccountPath {
  @Field(kinds.uuid, { example: EXAMPLE_UUID, description: 'From the ledger.' }) entryId!: string;
}
