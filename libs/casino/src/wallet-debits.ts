// A debit from the casino's wallet is stored before the call, and is confirmed or abandoned after it.
import { totalStake } from '#baccarat';
import { hasCasinoWallet, WrongWalletKind, sessionIdOfActor, type BetRequest } from './bet-requests.js';
import type { Command } from './decision.js';
import { Refusal } from './refusals.js';
import type { AccountRow, WalletTransactionRow } from './rows.js';
import type { RowMappers } from './state.js';
import { secondsAfter } from './time.js';
import { pendingTransactionRow, rollbackRow } from './wallet-transactions.js';

/**
 * How many of an account's debits may await an answer or a rollback. This limits the money that a failing wallet can
 * hold.
 */
export const MAX_UNRESOLVED_DEBITS = 16;

export interface DebitReservation {
  /** The idempotency key that the debit claims. */
  requestId: string | null;
  giveUpAfterSeconds: number;
  /** Returns why the account's wallet cannot be called now, if it cannot. */
  obstacleFor: (account: AccountRow) => string | undefined;
}

export const walletUnavailable = (cause: string): Refusal =>
  new Refusal(
    'wallet-unavailable',
    `${cause} The bets were not placed, and any debit is undone. Send them again.`,
  );

/** Runs the bets' guards, and stores a pending debit for the casino's wallet. */
export const reserveStake = (
  request: BetRequest,
  { requestId, giveUpAfterSeconds, obstacleFor }: DebitReservation,
): Command => ({
  needs: request.needs,
  decide(state, context, actor) {
    const { accountId } = request.needs;
    if (!hasCasinoWallet(state, request)) return [new WrongWalletKind('internal')];

    const place = request.check(state, context, actor);
    if (place instanceof Refusal) return [place];
    const obstacle = obstacleFor(state.get('account', accountId));
    if (obstacle) return [walletUnavailable(obstacle)];
    const unresolved = state
      .all('wallet_transaction')
      .filter((call) => call.accountId === accountId && call.status === 'pending' && call.kind !== 'credit')
      .filter(({ heldAt }) => heldAt === null);
    if (unresolved.length >= MAX_UNRESOLVED_DEBITS) {
      return [
        walletUnavailable(
          `The casino's wallet has yet to answer for ${unresolved.length} stakes of this account.`,
        ),
      ];
    }
    const debit = {
      debitId: context.newId('unlogged'),
      accountId,
      ...place,
      amount: totalStake(request.bets),
      sessionId: sessionIdOfActor(actor) ?? null,
      requestId,
    };
    return [
      {
        type: 'debit-reserved',
        at: context.now,
        ...debit,
        dueAt: secondsAfter(context.now, giveUpAfterSeconds),
      },
    ];
  },
});

/**
 * Confirms a debit and places its bets. This and `abandonDebit` both need a pending debit, so only one of them can
 * happen.
 */
export const confirmStake = (request: BetRequest, debitId: string): Command => ({
  needs: { ...request.needs, transactionId: debitId },
  *decide(state, context, actor) {
    const debit = state.get('wallet_transaction', debitId);
    if (debit.status !== 'pending') {
      yield walletUnavailable("The casino's wallet answered too late.");
      return;
    }
    yield { type: 'debit-ended', at: context.now, debitId, status: 'confirmed', error: null };
    yield* request.place(state, context, actor, debit);
  },
});

export const abandonDebit = (
  { id: debitId, accountId }: Pick<WalletTransactionRow, 'id' | 'accountId'>,
  status: 'refused' | 'rolled-back',
  error: string,
): Command => ({
  needs: { of: 'account', accountId, transactionId: debitId },
  decide: (state, { now }) =>
    state.get('wallet_transaction', debitId).status === 'pending'
      ? [{ type: 'debit-ended', at: now, debitId, status, error }]
      : [],
});

export const DEBIT_ROWS: RowMappers<'debit-reserved' | 'debit-ended'> = {
  'debit-reserved'(fact, state) {
    const { debitId: id, requestId, dueAt, at } = fact;
    const { currency, brandId } = state.get('account', fact.accountId);
    return [
      pendingTransactionRow(
        at,
        { ...fact, currency, brandId },
        { id, kind: 'debit', requestId, attempts: 1, dueAt },
      ),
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
    return [ended, rollbackRow(at, state.get('wallet_transaction', debitId))];
  },
};
