import { v5 as uuidOfName } from 'uuid';
import type { WalletTransactionRow } from '#casino';
import type { Draft } from '../store/draft.js';
import type { CreditCall, RollbackCall } from './wallet-protocol.js';

// An id follows from what it pays, so that not even a restored database can pay twice. Never change these names.
const NAMESPACE = 'c0a7d2f4-5b1e-4c86-9d3a-6e8f0b2a4c71';

export type Payment = Pick<
  WalletTransactionRow,
  'accountId' | 'currency' | 'amount' | 'tableId' | 'roundId' | 'debitIds'
>;

export function pendingCall(
  { now }: Draft,
  kind: WalletTransactionRow['kind'],
  id: string,
  { accountId, currency, amount, tableId, roundId, debitIds }: Payment,
): WalletTransactionRow {
  const unsent = { status: 'pending', attempts: 0, lastError: null, dueAt: now, finishedAt: null } as const;
  const payment = { accountId, currency, amount, tableId, roundId, debitIds };
  return { id, kind, ...payment, ...unsent, roundClosed: false, requestId: null, createdAt: now };
}

export function oweRefund(draft: Draft, betId: string, payment: Payment): void {
  draft.put(
    'wallet_transaction',
    pendingCall(draft, 'credit', uuidOfName(`cancel ${betId}`, NAMESPACE), payment),
  );
}

export function oweClosingCredit(draft: Draft, payment: Payment): void {
  const id = uuidOfName(`close ${payment.roundId} ${payment.accountId}`, NAMESPACE);
  draft.put('wallet_transaction', { ...pendingCall(draft, 'credit', id, payment), roundClosed: true });
}

export function oweRollback(draft: Draft, debit: WalletTransactionRow): void {
  const id = uuidOfName(`rollback ${debit.id}`, NAMESPACE);
  draft.put('wallet_transaction', pendingCall(draft, 'rollback', id, { ...debit, debitIds: [debit.id] }));
}

export type OwedCall = Payment & Pick<WalletTransactionRow, 'id' | 'kind' | 'roundClosed' | 'attempts'>;

export function callOf(owed: OwedCall): CreditCall | RollbackCall {
  const { id: transactionId, accountId, currency, amount, tableId, roundId, debitIds, roundClosed } = owed;
  const movement = { transactionId, accountId, currency, amount, roundId };
  if (owed.kind === 'rollback') return { type: 'rollback', ...movement, debitId: debitIds[0] as string };
  return { type: 'credit', ...movement, tableId, debitIds, roundClosed };
}
