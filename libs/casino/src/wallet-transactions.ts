// The credits and rollbacks that are queued for the casino's wallet, and resolving one by hand.
import { v5 as uuidOfName } from 'uuid';
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import type { RecordFields } from './records.js';
import { notFound, Refusal } from './refusals.js';
import type { BetRow, RowChange, WalletTransactionRow } from './rows.js';
import type { RowMappers, State } from './state.js';

// A transaction's id is derived from what it pays, so that even a restored database cannot pay twice. Never change
// this namespace, or the strings from which the ids are derived.
const NAMESPACE = 'c0a7d2f4-5b1e-4c86-9d3a-6e8f0b2a4c71';

type Payment = Pick<
  WalletTransactionRow,
  'accountId' | 'currency' | 'amount' | 'tableId' | 'roundId' | 'brandId' | 'sessionId'
>;

type TransactionColumns = Pick<WalletTransactionRow, 'id' | 'kind'> & Partial<WalletTransactionRow>;

export function pendingTransactionRow(
  at: string,
  { accountId, currency, amount, tableId, roundId, brandId, sessionId }: Payment,
  terms: TransactionColumns,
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
    brandId,
    sessionId,
    debitIds: [],
    roundClosed: false,
    requestId: null,
  };
  return ['wallet_transaction', Object.assign(payment, unsent, terms)];
}

export function cancelCreditRows(at: string, bet: BetRow): RowChange[] {
  if (bet.debitId === null) return [];
  return [
    pendingTransactionRow(at, bet, {
      id: uuidOfName(`cancel ${bet.id}`, NAMESPACE),
      kind: 'credit',
      debitIds: [bet.debitId],
    }),
  ];
}

/**
 * Returns the credit that tells the wallet that an account's round is over, even if it pays nothing. `bets` must
 * include the cancelled ones.
 */
export function closingCreditRows(at: string, bets: readonly BetRow[], amount: number): RowChange[] {
  const last = bets.at(-1);
  if (!last?.debitId) return [];
  const id = uuidOfName(`close ${last.roundId} ${last.accountId}`, NAMESPACE);
  const debitIds = [...new Set(bets.flatMap(({ debitId }) => debitId ?? []))];
  return [pendingTransactionRow(at, last, { id, kind: 'credit', amount, debitIds, roundClosed: true })];
}

export const rollbackRow = (at: string, debit: WalletTransactionRow): RowChange =>
  pendingTransactionRow(at, debit, {
    id: uuidOfName(`rollback ${debit.id}`, NAMESPACE),
    kind: 'rollback',
    debitIds: [debit.id],
  });

/** Wallet transactions are not logged, so a verifier cannot check that this one was pending. */
export function transactionResolved(
  state: State,
  { now }: DecisionContext,
  {
    transactionId,
    accountId,
    kind,
    currency,
    amount,
    by,
    reason,
  }: RecordFields['wallet-transaction-resolved'],
): FactOrRefusal<'wallet-transaction-resolved'> {
  if (!state.find('account', accountId)) return notFound('account', accountId);
  return {
    type: 'wallet-transaction-resolved',
    at: now,
    transactionId,
    accountId,
    kind,
    currency,
    amount,
    by,
    reason,
  };
}

/**
 * Marks a pending credit or rollback as settled by hand. If the dispatcher confirms it meanwhile, the database
 * refuses the second change, and the command runs again.
 */
export const resolveTransaction = (
  { id: transactionId, accountId }: Pick<WalletTransactionRow, 'id' | 'accountId'>,
  reason: string,
): Command => ({
  needs: { of: 'account', accountId, transactionId },
  decide(state, context, actor) {
    const { kind, status, currency, amount } = state.get('wallet_transaction', transactionId);
    if (kind === 'debit' || status !== 'pending') {
      const detail = `This ${kind} is ${status}. Only a pending credit or rollback can be resolved.`;
      return [new Refusal('transaction-finished', detail)];
    }
    const terms = { transactionId, accountId, kind, currency, amount, by: keyNameOfActor(actor), reason };
    return [transactionResolved(state, context, terms)];
  },
});

export const WALLET_TRANSACTION_ROWS: RowMappers<'wallet-transaction-resolved'> = {
  // The row may be missing, because wallet transactions are not in the log that a verifier reads.
  'wallet-transaction-resolved': ({ transactionId, at }, state) =>
    state.find('wallet_transaction', transactionId)
      ? [
          state.changed('wallet_transaction', transactionId, {
            status: 'resolved',
            dueAt: null,
            finishedAt: at,
          }),
        ]
      : [],
};
