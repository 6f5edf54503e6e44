// The credits and rollbacks that are queued for the casino's wallet, and resolving or releasing one by hand.
import { v5 as uuidOfName } from 'uuid';
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import type { RecordFields } from './records.js';
import { notFound, Refusal } from './refusals.js';
import type { BetRow, RowChange, SettlementRow, WalletTransactionRow } from './rows.js';
import type { RowMappers, State } from './state.js';
import { secondsAfter } from './time.js';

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
    heldAt: null,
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

const cancelCreditIdOf = (betId: string): string => uuidOfName(`cancel ${betId}`, NAMESPACE);

export function cancelCreditRows(at: string, bet: BetRow): RowChange[] {
  if (bet.debitId === null) return [];
  return [
    pendingTransactionRow(at, bet, {
      id: cancelCreditIdOf(bet.id),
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

/**
 * Picks, from an account's bets in the call's round, those that a debit staked or a credit pays. A cancelled bet is
 * paid by a credit of its own, and not by the one that closes the round. A rollback has no bets.
 */
export function betsOfTransaction<
  Bet extends Pick<BetRow, 'id' | 'debitId'> & Pick<SettlementRow, 'refundCause'>,
>(
  { id, kind, roundClosed }: Pick<WalletTransactionRow, 'id' | 'kind' | 'roundClosed'>,
  bets: readonly Bet[],
): Bet[] {
  if (kind === 'rollback') return [];
  if (kind === 'debit') return bets.filter(({ debitId }) => debitId === id);
  if (roundClosed) return bets.filter(({ refundCause }) => refundCause !== 'cancel');
  return bets.filter((bet) => cancelCreditIdOf(bet.id) === id);
}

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

/** When an attempt's lease has run out, another instance has this long to repeat it and learn its outcome. */
const TAKE_OVER_SECONDS = 2;

export class AttemptInFlight extends Refusal {
  constructor() {
    super(
      'wallet-unavailable',
      "An attempt at this call is still at the casino's wallet, so the call was not resolved. Do not pay it by hand. Send the request again.",
      { retryAfterSeconds: 1 },
    );
  }
}

type TransactionRef = Pick<WalletTransactionRow, 'id' | 'accountId'>;

/** Marks a pending credit or rollback as settled by hand, unless the wallet may be applying it right now. */
export const resolveTransaction = (
  { id: transactionId, accountId }: TransactionRef,
  reason: string,
): Command => ({
  needs: { of: 'account', accountId, transactionId },
  decide(state, context, actor) {
    const { kind, status, currency, amount, inFlight, dueAt } = state.get(
      'wallet_transaction',
      transactionId,
    );
    if (kind === 'debit' || status !== 'pending') {
      const detail = `This ${kind} is ${status}. Only a pending credit or rollback can be resolved.`;
      return [new Refusal('transaction-finished', detail)];
    }
    if (inFlight && dueAt && context.now < secondsAfter(dueAt, TAKE_OVER_SECONDS))
      return [new AttemptInFlight()];
    const terms = { transactionId, accountId, kind, currency, amount, by: keyNameOfActor(actor), reason };
    return [transactionResolved(state, context, terms)];
  },
});

/** Wallet transactions are not logged, so a verifier cannot check that this one was held. */
export function transactionReleased(
  state: State,
  { now }: DecisionContext,
  {
    transactionId,
    accountId,
    kind,
    amount,
    by,
    reason,
  }: Omit<RecordFields['wallet-transaction-released'], 'currency'>,
): FactOrRefusal<'wallet-transaction-released'> {
  const account = state.find('account', accountId);
  if (account?.balance !== null) return notFound('wallet transaction of account', accountId);
  const { currency } = account;
  return {
    type: 'wallet-transaction-released',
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

/** Lets the dispatcher send a call that a recovery has held. It does nothing to any other call. */
export const releaseTransaction = (
  { id: transactionId, accountId }: TransactionRef,
  reason: string,
): Command => ({
  needs: { of: 'account', accountId, transactionId },
  decide(state, context, actor) {
    const { kind, amount, heldAt } = state.get('wallet_transaction', transactionId);
    if (kind === 'debit' || heldAt === null) return [];
    const terms = { transactionId, accountId, kind, amount, by: keyNameOfActor(actor), reason };
    return [transactionReleased(state, context, terms)];
  },
});

const OUTCOME_UNKNOWN = 'The instance that made the last attempt stopped, so the wallet may have applied it.';

// The row may be missing, because wallet transactions are not in the log that a verifier reads.
export const WALLET_TRANSACTION_ROWS: RowMappers<
  'wallet-transaction-resolved' | 'wallet-transaction-released'
> = {
  'wallet-transaction-resolved'({ transactionId, at }, state) {
    const call = state.find('wallet_transaction', transactionId);
    if (!call) return [];
    const lastError = call.inFlight ? OUTCOME_UNKNOWN : call.lastError;
    const ended = { lastError, dueAt: null, heldAt: null, inFlight: false, finishedAt: at };
    return [state.changed('wallet_transaction', transactionId, { status: 'resolved', ...ended })];
  },
  'wallet-transaction-released': ({ transactionId }, state) =>
    state.find('wallet_transaction', transactionId)
      ? [state.changed('wallet_transaction', transactionId, { heldAt: null })]
      : [],
};
