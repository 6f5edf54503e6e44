import { randomUUID } from 'node:crypto';
import type {
  BalanceCall,
  WalletAccount,
  CreditCall,
  DebitCall,
  RollbackCall,
} from '#api/wallet/wallet-protocol';

export interface TestAccount extends WalletAccount {
  tableId: string;
}

/** The call has no session, as when the casino's own back end reads the account. */
export function balanceCallOf({ accountId, currency, brandId, externalId }: TestAccount): BalanceCall {
  return { type: 'balance', accountId, currency, brandId, externalId };
}

/** Returns a debit for a new round. */
export function newDebit(account: TestAccount, amount: number): DebitCall {
  return { type: 'debit', transactionId: randomUUID(), ...account, amount, roundId: randomUUID() };
}

export function closingCredit(debit: DebitCall, amount: number): CreditCall {
  const debitIds = [debit.transactionId];
  return { ...debit, type: 'credit', transactionId: randomUUID(), amount, debitIds, roundClosed: true };
}

export function rollbackOf({ tableId, ...debit }: DebitCall): RollbackCall {
  return { ...debit, type: 'rollback', transactionId: randomUUID(), debitId: debit.transactionId };
}
