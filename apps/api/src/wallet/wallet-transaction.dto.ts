import { WALLET_CALL_KINDS, WALLET_CALL_STATUSES, type WalletTransactionRow } from '#casino';
import type { CsvLayout } from '../platform/http/csv.js';
import { HistoryQuery } from '../platform/http/history-query.js';
import { Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { Shown } from '../platform/http/shown.js';

export class WalletTransaction {
  @Shown(kinds.uuid, { description: 'The `transactionId` that the wallet sees.' }) id!: string;
  @Shown(kinds.oneOf(WALLET_CALL_KINDS)) kind!: WalletTransactionRow['kind'];
  @Shown(kinds.oneOf(WALLET_CALL_STATUSES)) status!: WalletTransactionRow['status'];
  @Shown(kinds.callerId) accountId!: string;
  @Shown(kinds.currency) currency!: string;
  @Shown(kinds.money) amount!: number;
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.uuid) roundId!: string;
  @Shown(kinds.arrayOf(kinds.uuid), { description: 'The debits that it pays out or undoes.' })
  debitIds!: string[];
  @Shown(kinds.flag) roundClosed!: boolean;
  @Shown(kinds.count) attempts!: number;
  @Shown(kinds.anyText, { nullable: true }) lastError!: string | null;
  @Shown(kinds.instant) createdAt!: string;
  @Shown(kinds.instant, { nullable: true }) finishedAt!: string | null;
}

export class WalletTransactionQuery extends HistoryQuery {
  @Optional(kinds.uuid) roundId?: string;
  @Optional(kinds.oneOf(WALLET_CALL_KINDS)) kind?: string;
  @Optional(kinds.oneOf(WALLET_CALL_STATUSES)) status?: string;
}

export const toWalletTransaction = ({
  requestId,
  dueAt,
  ...shown
}: WalletTransactionRow): WalletTransaction => shown;

export const WALLET_TRANSACTION_CSV: CsvLayout<WalletTransaction> = {
  name: 'wallet-transactions',
  header:
    'id,kind,status,accountId,currency,amount,tableId,roundId,debitIds,roundClosed,attempts,lastError,createdAt,finishedAt',
  flatten: (call) => ({ ...call, debitIds: call.debitIds.join(' ') }),
};
