import { type AccountRow, Refusal, type WalletTransactionRow } from '#casino';
import type { Command } from '../store/command.js';
import type { Draft } from '../store/draft.js';
import { oweRollback, pendingCall } from './owed-calls.js';

/** How a command may take a stake from the casino's wallet. */
export type Funding =
  | { stage: 'unavailable'; detail: string }
  | { stage: 'intend'; giveUpAfterSeconds: number }
  | { stage: 'debited'; debitId: string; balance: number };

/** In place of a command's answer: call the wallet, then run the command again. */
export class DebitIntent {
  constructor(readonly debit: WalletTransactionRow) {}
}

/** A stake that is paid for. `debit` is null for an internal wallet. */
export interface Funded {
  debit: WalletTransactionRow | null;
  walletBalance: number | null;
}

export const walletUnavailable = (cause: string): Refusal =>
  new Refusal(
    'wallet-unavailable',
    `${cause} The bets were not placed, and any debit is undone. Send them again.`,
  );

export const debitIdOf = (funding: Funding): string | undefined =>
  funding.stage === 'debited' ? funding.debitId : undefined;

/** Checked before all else, since the request's key may by now belong to a later attempt. */
export function checkDebitStillPending(draft: Draft, funding: Funding): Refusal | undefined {
  if (funding.stage !== 'debited' || draft.get('wallet_transaction', funding.debitId).status === 'pending') {
    return undefined;
  }
  return walletUnavailable("The casino's wallet answered too late.");
}

/** The last step before bets count, once nothing else can refuse them. A solo round has no id yet. */
export function fundStake(
  draft: Draft,
  funding: Funding,
  account: AccountRow,
  { amount, tableId, roundId }: { amount: number; tableId: string; roundId?: string },
): Funded | DebitIntent | Refusal {
  if (account.wallet === 'internal') return { debit: null, walletBalance: null };
  if (funding.stage === 'unavailable') return walletUnavailable(funding.detail);
  if (funding.stage === 'debited') {
    const confirmed = { status: 'confirmed', dueAt: null, finishedAt: draft.now } as const;
    return {
      debit: draft.update('wallet_transaction', funding.debitId, confirmed),
      walletBalance: funding.balance,
    };
  }

  draft.isUnfinished = true;
  const { id: accountId, currency } = account;
  const payment = { accountId, currency, amount, tableId, roundId: roundId ?? draft.newId(), debitIds: [] };
  const debit = draft.put('wallet_transaction', {
    ...pendingCall(draft, 'debit', draft.newId(), payment),
    requestId: draft.requestId,
    attempts: 1,
    dueAt: draft.secondsFromNow(funding.giveUpAfterSeconds),
  });
  return new DebitIntent(debit);
}

/** Placing the bets and this both need the debit to be pending, so exactly one of them happens. */
export function abandonDebit(
  { id, accountId }: Pick<WalletTransactionRow, 'id' | 'accountId'>,
  status: 'refused' | 'rolled-back',
  lastError: string,
): Command<null> {
  return {
    request: ['abandon-debit', id],
    needs: { accountId, debitId: id },
    decide(draft) {
      const debit = draft.get('wallet_transaction', id);
      if (debit.status !== 'pending') return null;
      draft.put('wallet_transaction', { ...debit, status, lastError, dueAt: null, finishedAt: draft.now });
      draft.releasedRequestId = debit.requestId;
      if (status === 'rolled-back') oweRollback(draft, debit);
      return null;
    },
  };
}
