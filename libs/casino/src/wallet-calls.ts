// The rows of calls to the casino's wallet.
import { v5 as uuidOfName } from 'uuid';
import type { BetRow, RowChange, WalletTransactionRow } from './rows.js';

// An id follows from what it pays, so that not even a restored database can pay twice. Never change these names.
const NAMESPACE = 'c0a7d2f4-5b1e-4c86-9d3a-6e8f0b2a4c71';

type Payment = Pick<WalletTransactionRow, 'accountId' | 'currency' | 'amount' | 'tableId' | 'roundId'>;
type Terms = Pick<WalletTransactionRow, 'id' | 'kind'> & Partial<WalletTransactionRow>;

export function pendingCall(
  at: string,
  { accountId, currency, amount, tableId, roundId }: Payment,
  terms: Terms,
): RowChange {
  const unsent = {
    status: 'pending',
    attempts: 0,
    lastError: null,
    dueAt: at,
    createdAt: at,
    finishedAt: null,
  } as const;
  const payment = {
    accountId,
    currency,
    amount,
    tableId,
    roundId,
    debitIds: [],
    roundClosed: false,
    requestId: null,
  };
  return ['wallet_transaction', Object.assign(payment, unsent, terms)];
}

export function refundOf(at: string, bet: BetRow): RowChange[] {
  if (bet.debitId === null) return [];
  return [
    pendingCall(at, bet, {
      id: uuidOfName(`cancel ${bet.id}`, NAMESPACE),
      kind: 'credit',
      debitIds: [bet.debitId],
    }),
  ];
}

/** Tells the wallet that an account's round is over, even when it pays nothing. `bets` include cancelled ones. */
export function closingCreditOf(at: string, bets: readonly BetRow[], amount: number): RowChange[] {
  const [first] = bets;
  if (!first?.debitId) return [];
  const id = uuidOfName(`close ${first.roundId} ${first.accountId}`, NAMESPACE);
  const debitIds = [...new Set(bets.flatMap(({ debitId }) => debitId ?? []))];
  return [pendingCall(at, first, { id, kind: 'credit', amount, debitIds, roundClosed: true })];
}

export const rollbackOf = (at: string, debit: WalletTransactionRow): RowChange =>
  pendingCall(at, debit, {
    id: uuidOfName(`rollback ${debit.id}`, NAMESPACE),
    kind: 'rollback',
    debitIds: [debit.id],
  });
