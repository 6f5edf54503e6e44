import { randomUUID } from 'node:crypto';
import type { BalanceCall, CreditCall, DebitCall, RollbackCall } from '#api/wallet/wallet-protocol';

export interface TestAccount {
  accountId: string;
  currency: string;
  tableId: string;
}

export function balanceCallOf({ accountId, currency }: TestAccount): BalanceCall {
  return { type: 'balance', accountId, currency };
}

/** A debit in a round of its own. */
export function newDebit({ accountId, currency, tableId }: TestAccount, amount: number): DebitCall {
  const ids = { transactionId: randomUUID(), accountId, currency };
  return { type: 'debit', ...ids, amount, tableId, roundId: randomUUID() };
}

export function closingCredit(debit: DebitCall, amount: number): CreditCall {
  const debitIds = [debit.transactionId];
  return { ...debit, type: 'credit', transactionId: randomUUID(), amount, debitIds, roundClosed: true };
}

export function rollbackOf({ tableId, ...debit }: DebitCall): RollbackCall {
  return { ...debit, type: 'rollback', transactionId: randomUUID(), debitId: debit.transactionId };
}
