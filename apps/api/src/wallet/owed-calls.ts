import type { WalletTransactionRow } from '#casino';
import type { CreditCall, RollbackCall } from './wallet-protocol.js';

export type OwedCall = Omit<WalletTransactionRow, 'status' | 'requestId' | 'lastError' | `${string}At`>;

export function callOf(owed: OwedCall): CreditCall | RollbackCall {
  const { id: transactionId, accountId, currency, amount, tableId, roundId, debitIds, roundClosed } = owed;
  const movement = { transactionId, accountId, currency, amount, roundId };
  if (owed.kind === 'rollback') return { type: 'rollback', ...movement, debitId: debitIds[0] as string };
  return { type: 'credit', ...movement, tableId, debitIds, roundClosed };
}
