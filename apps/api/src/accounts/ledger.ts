import type { LedgerKind, LoggedEntry } from '#audit-log';
import { type AccountRow, type LedgerEntryRow, Refusal } from '#casino';
import type { Draft } from '../store/draft.js';

/** Far enough below 2^53 that every amount is exact, in JSON too. */
const MAX_BALANCE = 1e15;

type Notes = Partial<Pick<LedgerEntryRow, 'roundId' | 'reference' | 'reason' | 'by'>>;

/** The one way in which money moves. */
export function postEntry(
  draft: Draft,
  accountId: string,
  kind: LedgerKind,
  amount: number,
  notes: Notes,
): LedgerEntryRow {
  const { balance, ledgerSequence } = draft.get('account', accountId);
  const balanceAfter = balance === null ? null : balance + amount;
  const sequence = ledgerSequence + 1;
  draft.update('account', accountId, { balance: balanceAfter, ledgerSequence: sequence });

  const { roundId = null, reference = null, reason = null, by = null } = notes;
  const id = draft.newId();
  const createdAt = draft.now;
  return draft.add('ledger_entry', {
    id,
    accountId,
    sequence,
    kind,
    amount,
    balanceAfter,
    roundId,
    reference,
    reason,
    by,
    createdAt,
  });
}

export function toLoggedEntry({ id, sequence, kind, amount, balanceAfter }: LedgerEntryRow): LoggedEntry {
  return { id, sequence, kind, amount, balanceAfter };
}

/** The casino's wallet makes this check itself. */
export function checkFunds({ balance }: AccountRow, amount: number): Refusal | undefined {
  if (balance === null || amount <= balance) return undefined;
  return new Refusal(
    'insufficient-funds',
    `This needs ${amount}, and the balance is ${balance}. Ask for less, or deposit more.`,
  );
}

/** Checked before money is risked or added, so that a payout never has to be refused. */
export function checkRoomFor({ balance, openExposure }: AccountRow, gain: number): Refusal | undefined {
  if ((balance ?? 0) + openExposure + gain <= MAX_BALANCE) return undefined;
  const detail = `The balance and what its bets could pay would pass ${MAX_BALANCE}. Withdraw some, or ask for less.`;
  return new Refusal('balance-limit', detail);
}
