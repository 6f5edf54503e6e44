// Deposits, withdrawals and adjustments of a balance that this service holds.
import { MAX_AMOUNT } from '#baccarat';
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import type { LedgerKind } from './enumerations.js';
import { checkFunds, checkBalanceLimit, newLedgerEntries, ledgerRows } from './ledger.js';
import type { AuthorAndReason } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { RowMappers, State, TransferSearch } from './state.js';

export const TRANSFER_KINDS = ['deposit', 'withdrawal', 'adjustment'] as const;

export interface TransferTerms extends AuthorAndReason {
  accountId: string;
  kind: LedgerKind;
  /** The amount is positive, except that an adjustment may be negative. */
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

export function transferred(
  state: State,
  context: DecisionContext,
  terms: TransferTerms,
): FactOrRefusal<'transfer'> {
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
  const refusal = amount < 0 ? checkFunds(account, -amount) : checkBalanceLimit(account, amount);
  if (refusal) return refusal;

  const ledger = newLedgerEntries(context, account, [kind, amount]);
  return {
    type: 'transfer',
    at: context.now,
    accountId,
    currency: account.currency,
    reference,
    by,
    reason,
    ledger,
  };
}

/** An earlier transfer is the same if it has the reference, the kind and the amount. `all` matches any amount. */
const sameTransferAs = (
  { accountId, kind, amount }: Omit<TransferTerms, 'by'>,
  reference: string,
): TransferSearch => ({
  accountId,
  reference,
  kind,
  amount: amount === 'all' ? null : kind === 'withdrawal' ? -amount : amount,
});

function checkNotDuplicate(state: State, search: TransferSearch | undefined): Refusal | undefined {
  const first = search && state.findTransfer(search);
  if (!first) return undefined;
  return new Refusal(
    'already-exists',
    `This ${first.kind} was made already, with the same reference, as ledger entry ${first.id}. ` +
      'To make another, give it a new reference or an Idempotency-Key.',
  );
}

/**
 * The check for a duplicate is not a guard of the fact, because the log does not say which requests had an idempotency
 * key. So the verifier accepts transfers that share a reference.
 */
export function transfer(terms: Omit<TransferTerms, 'by'>, { refusesDuplicate = false } = {}): Command {
  const { accountId, reference } = terms;
  const search = refusesDuplicate && reference !== null ? sameTransferAs(terms, reference) : undefined;
  return {
    needs: { of: 'account', accountId, transfer: search },
    decide: (state, context, actor) => [
      checkNotDuplicate(state, search) ??
        transferred(state, context, { ...terms, by: keyNameOfActor(actor) }),
    ],
  };
}

export const TRANSFER_ROWS: RowMappers<'transfer'> = {
  transfer: ledgerRows,
};
