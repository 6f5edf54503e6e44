import { v5 as uuidOfName } from 'uuid';
import type { BetRow, RowChange, WalletTransactionRow } from '../rows.js';
import type { RowsOf } from '../state.js';

// An id follows from what it pays, so that not even a restored database can pay twice. Never change these names.
const NAMESPACE = 'c0a7d2f4-5b1e-4c86-9d3a-6e8f0b2a4c71';

type Payment = Pick<
  WalletTransactionRow,
  'accountId' | 'currency' | 'amount' | 'tableId' | 'roundId' | 'brandId' | 'sessionId'
>;
type Terms = Pick<WalletTransactionRow, 'id' | 'kind'> & Partial<WalletTransactionRow>;

function pendingCall(
  at: string,
  { accountId, currency, amount, tableId, roundId, brandId, sessionId }: Payment,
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
    brandId,
    sessionId,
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
  const last = bets.at(-1);
  if (!last?.debitId) return [];
  const id = uuidOfName(`close ${last.roundId} ${last.accountId}`, NAMESPACE);
  const debitIds = [...new Set(bets.flatMap(({ debitId }) => debitId ?? []))];
  return [pendingCall(at, last, { id, kind: 'credit', amount, debitIds, roundClosed: true })];
}

export const WALLET_ROWS: RowsOf<'debit-reserved' | 'debit-ended' | 'wallet-transaction-resolved'> = {
  'debit-reserved'(fact, state) {
    const { debitId: id, requestId, dueAt, at } = fact;
    const { currency, brandId } = state.get('account', fact.accountId);
    return [
      pendingCall(at, { ...fact, currency, brandId }, { id, kind: 'debit', requestId, attempts: 1, dueAt }),
    ];
  },
  'debit-ended'({ debitId, status, error: lastError, at }, state) {
    const ended = state.changed('wallet_transaction', debitId, {
      status,
      lastError,
      dueAt: null,
      finishedAt: at,
    });
    if (status !== 'rolled-back') return [ended];
    const id = uuidOfName(`rollback ${debitId}`, NAMESPACE);
    return [
      ended,
      pendingCall(at, state.get('wallet_transaction', debitId), {
        id,
        kind: 'rollback',
        debitIds: [debitId],
      }),
    ];
  },
  // A verifier's state has no calls to the wallet.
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
