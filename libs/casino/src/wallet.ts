// A stake from the casino's wallet is reserved, and after the call is confirmed or abandoned.
import { totalStake, type Wager } from '#baccarat';
import { sessionOf } from './bets.js';
import {
  type Actor,
  type Command,
  type Decision,
  type Made,
  nameOf,
  type Needs,
  type World,
} from './decision.js';
import type { RecordFields } from './records.js';
import { notFound, Refusal } from './refusals.js';
import type { AccountRow, WalletTransactionRow } from './rows.js';
import type { State } from './state.js';
import { secondsAfter } from './time.js';

/** Debits of one account that are in flight or await their rollback. So a failing wallet holds a bounded sum. */
export const MAX_DEBITS_IN_DOUBT = 16;

/** Bets that are placed in the same way whoever keeps the balance. */
export interface Stake {
  needs: Needs & { accountId: string };
  bets: readonly Wager[];
  /** Runs every guard, and returns the round that the bets would be in. */
  check(state: State, world: World, actor: Actor): Refusal | { tableId: string; roundId: string };
  place(state: State, world: World, actor: Actor, debit?: WalletTransactionRow): Decision;
}

export interface Reservation {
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

/** Refuses a stake that took the way for the other kind of wallet. The service then takes the right way. */
export class OtherWallet extends Refusal {
  constructor(readonly wallet: AccountRow['wallet']) {
    super('wrong-wallet', `This account's wallet is ${wallet}.`);
  }
}

const hasCasinoWallet = (state: State, { needs }: Stake): boolean =>
  state.find('account', needs.accountId)?.wallet === 'operator';

/** Places the bets of an account whose balance is kept here. */
export const stakeFromBalance = (stake: Stake): Command => ({
  needs: stake.needs,
  decide: (state, world, actor) =>
    hasCasinoWallet(state, stake) ? [new OtherWallet('operator')] : stake.place(state, world, actor),
});

/** Runs the bets' guards, and stores a pending debit for the casino's wallet. */
export const reserveStake = (
  stake: Stake,
  { requestId, giveUpAfterSeconds, obstacleFor }: Reservation,
): Command => ({
  needs: stake.needs,
  decide(state, world, actor) {
    const { accountId } = stake.needs;
    if (!hasCasinoWallet(state, stake)) return [new OtherWallet('internal')];

    const place = stake.check(state, world, actor);
    if (place instanceof Refusal) return [place];
    const obstacle = obstacleFor(state.get('account', accountId));
    if (obstacle) return [walletUnavailable(obstacle)];
    const inDoubt = state
      .all('wallet_transaction')
      .filter((call) => call.accountId === accountId && call.status === 'pending' && call.kind !== 'credit');
    if (inDoubt.length >= MAX_DEBITS_IN_DOUBT) {
      return [
        walletUnavailable(
          `The casino's wallet has yet to answer for ${inDoubt.length} stakes of this account.`,
        ),
      ];
    }
    const debit = {
      debitId: world.newId('unlogged'),
      accountId,
      ...place,
      amount: totalStake(stake.bets),
      sessionId: sessionOf(actor) ?? null,
      requestId,
    };
    return [
      { type: 'debit-reserved', at: world.now, ...debit, dueAt: secondsAfter(world.now, giveUpAfterSeconds) },
    ];
  },
});

/** This and `abandonDebit` both need the debit to be pending, so exactly one of them happens. */
export const confirmStake = (stake: Stake, debitId: string): Command => ({
  needs: { ...stake.needs, transactionId: debitId },
  *decide(state, world, actor) {
    const debit = state.get('wallet_transaction', debitId);
    if (debit.status !== 'pending') {
      yield walletUnavailable("The casino's wallet answered too late.");
      return;
    }
    yield { type: 'debit-ended', at: world.now, debitId, status: 'confirmed', error: null };
    yield* stake.place(state, world, actor, debit);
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

/** Calls to the wallet are not in the log, so a verifier cannot know that this one was pending. */
export function transactionResolved(
  state: State,
  { now }: World,
  {
    transactionId,
    accountId,
    kind,
    currency,
    amount,
    by,
    reason,
  }: RecordFields['wallet-transaction-resolved'],
): Made<'wallet-transaction-resolved'> {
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

/** If the dispatcher confirms the call meanwhile, the database refuses to change it again, and this is decided afresh. */
export const resolveTransaction = (
  { id: transactionId, accountId }: Pick<WalletTransactionRow, 'id' | 'accountId'>,
  reason: string,
): Command => ({
  needs: { of: 'account', accountId, transactionId },
  decide(state, world, actor) {
    const { kind, status, currency, amount } = state.get('wallet_transaction', transactionId);
    if (kind === 'debit' || status !== 'pending') {
      const detail = `This ${kind} is ${status}. Only a pending credit or rollback can be resolved.`;
      return [new Refusal('transaction-finished', detail)];
    }
    const terms = { transactionId, accountId, kind, currency, amount, by: nameOf(actor), reason };
    return [transactionResolved(state, world, terms)];
  },
});
