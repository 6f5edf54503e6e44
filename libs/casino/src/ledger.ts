import { MAX_AMOUNT } from '#baccarat';
import { type Command, type Made, nameOf, type World } from './decision.js';
import type { Authored, LedgerKind, LoggedEntry } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { AccountRow } from './rows.js';
import type { State } from './state.js';

/** Far enough below 2^53 that every amount is exact, in JSON too. */
export const MAX_BALANCE = 1e15;

export const TRANSFER_KINDS = ['deposit', 'withdrawal', 'adjustment'] as const;

/** The one way in which money moves. A movement of nothing makes no entry. */
export function entriesOf(
  world: World,
  account: AccountRow,
  ...movements: [LedgerKind, number][]
): LoggedEntry[] {
  let { balance, ledgerSequence } = account;
  return movements
    .filter(([, amount]) => amount !== 0)
    .map(([kind, amount]) => {
      if (balance !== null) balance += amount;
      return {
        id: world.newId('ledger-entry'),
        sequence: ++ledgerSequence,
        kind,
        amount,
        balanceAfter: balance,
      };
    });
}

/** The casino's wallet makes this check itself. */
export function checkFunds({ balance }: AccountRow, amount: number): Refusal | undefined {
  if (balance === null || amount <= balance) return undefined;
  const detail = `This needs ${amount}, and the balance is ${balance}. Ask for less, or deposit more.`;
  return new Refusal('insufficient-funds', detail);
}

/** Checked before money is risked or added, so that a payout never has to be refused. */
export function checkRoomFor({ balance, openExposure }: AccountRow, gain: number): Refusal | undefined {
  if ((balance ?? 0) + openExposure + gain <= MAX_BALANCE) return undefined;
  const detail = `The balance and what its bets could pay would pass ${MAX_BALANCE}. Withdraw some, or ask for less.`;
  return new Refusal('balance-limit', detail);
}

export interface TransferTerms extends Authored {
  accountId: string;
  kind: LedgerKind;
  /** Only an adjustment's has a sign. */
  amount: number | 'all';
  reference: string | null;
}

function checkTerms({ kind, amount, reason }: TransferTerms): Refusal | undefined {
  if (!TRANSFER_KINDS.some((each) => each === kind)) return invalid('kind', `${kind} is not a transfer`);
  if (amount === 'all') return kind === 'withdrawal' ? undefined : invalid('all', 'is for withdrawals only');
  // A withdrawal of all can be as large as the balance.
  if (kind !== 'withdrawal' && Math.abs(amount) > MAX_AMOUNT)
    return invalid('amount', `must be at most ${MAX_AMOUNT}`);
  if (kind !== 'adjustment')
    return amount > 0 ? undefined : invalid('amount', `must be 1 or more for a ${kind}`);
  if (amount === 0) return invalid('amount', 'must not be 0');
  return reason ? undefined : invalid('reason', 'is missing. An adjustment needs one');
}

export function transferred(state: State, world: World, terms: TransferTerms): Made<'transfer'> {
  const { accountId, kind, reference, by, reason } = terms;
  const badTerms = checkTerms(terms);
  if (badTerms) return badTerms;
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  if (account.balance === null) {
    return new Refusal('wrong-wallet', "The casino's wallet keeps this account's money. Move it there.");
  }

  const size = terms.amount === 'all' ? account.balance : terms.amount;
  if (size === 0)
    return new Refusal('insufficient-funds', 'The balance is 0, so there is nothing to withdraw.');
  const amount = kind === 'withdrawal' ? -size : size;
  const refusal = amount < 0 ? checkFunds(account, -amount) : checkRoomFor(account, amount);
  if (refusal) return refusal;

  const ledger = entriesOf(world, account, [kind, amount]);
  return {
    type: 'transfer',
    at: world.now,
    accountId,
    currency: account.currency,
    reference,
    by,
    reason,
    ledger,
  };
}

export const transfer = (terms: Omit<TransferTerms, 'by'>): Command => ({
  needs: { of: 'account', accountId: terms.accountId },
  decide: (state, world, actor) => [transferred(state, world, { ...terms, by: nameOf(actor) })],
});
