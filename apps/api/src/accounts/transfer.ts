import { invalid, notFound, Refusal } from '#casino';
import type { Command } from '../store/command.js';
import type { LedgerEntry, Transfer } from './ledger.dto.js';
import { checkFunds, checkRoomFor, postEntry, toLoggedEntry } from './ledger.js';

function checkTerms({ kind, amount, all, reason }: Transfer): Refusal | undefined {
  if (all && kind !== 'withdrawal') return invalid('all', 'is for withdrawals only');
  if (all) return amount === undefined ? undefined : invalid('amount', 'must be left out when all is true');
  if (amount === undefined) return invalid('amount', 'is missing. It must be a whole number of minor units');
  if (kind !== 'adjustment')
    return amount > 0 ? undefined : invalid('amount', `must be 1 or more for a ${kind}`);
  if (amount === 0) return invalid('amount', 'must not be 0');
  return reason ? undefined : invalid('reason', 'is missing. An adjustment needs one');
}

export function transfer(accountId: string, terms: Transfer): Command<LedgerEntry> {
  return {
    request: ['transfer', accountId, terms],
    needs: { accountId },
    decide(draft) {
      const badTerms = checkTerms(terms);
      if (badTerms) return badTerms;
      const account = draft.find('account', accountId);
      if (!account) return notFound('account', accountId);
      if (account.balance === null) {
        return new Refusal('wrong-wallet', "The casino's wallet keeps this account's money. Move it there.");
      }

      const { kind, reference = null, reason = null } = terms;
      const size = terms.amount ?? account.balance;
      if (size === 0)
        return new Refusal('insufficient-funds', 'The balance is 0, so there is nothing to withdraw.');
      const amount = kind === 'withdrawal' ? -size : size;
      const refusal = amount < 0 ? checkFunds(account, -amount) : checkRoomFor(account, amount);
      if (refusal) return refusal;

      const notes = { reference, reason, by: draft.by };
      const entry = postEntry(draft, accountId, kind, amount, notes);
      draft.record('transfer', {
        accountId,
        currency: account.currency,
        ...notes,
        ledger: [toLoggedEntry(entry)],
      });
      return entry;
    },
  };
}
