// Ledger entries, and the guards on an account's balance.
import type { DecisionContext } from './decision.js';
import type { LedgerKind } from './enumerations.js';
import type { Fact } from './facts.js';
import type { LoggedEntry } from './records.js';
import { Refusal } from './refusals.js';
import type { AccountRow, RowChange } from './rows.js';
import type { State } from './state.js';

/** The largest balance. It is far enough below 2^53 that every amount is exact, in JSON too. */
export const MAX_BALANCE = 1e15;

/**
 * Returns the ledger entries for these amounts. All money moves through this function. An amount of zero makes no
 * entry.
 */
export function newLedgerEntries(
  context: DecisionContext,
  account: AccountRow,
  ...movements: [LedgerKind, number][]
): LoggedEntry[] {
  let { balance, ledgerSequence } = account;
  return movements
    .filter(([, amount]) => amount !== 0)
    .map(([kind, amount]) => {
      if (balance !== null) balance += amount;
      return {
        id: context.newId('ledger-entry'),
        sequence: ++ledgerSequence,
        kind,
        amount,
        balanceAfter: balance,
      };
    });
}

/** An account in the casino's wallet always passes, because that wallet checks the funds itself. */
export function checkFunds({ balance }: AccountRow, amount: number): Refusal | undefined {
  if (balance === null || amount <= balance) return undefined;
  const detail = `This needs ${amount}, and the balance is ${balance}. Ask for less, or deposit more.`;
  return new Refusal('insufficient-funds', detail);
}

/** The balance limit is checked before each bet and deposit, so that a payout never has to be refused. */
export function checkBalanceLimit({ balance, openExposure }: AccountRow, gain: number): Refusal | undefined {
  if ((balance ?? 0) + openExposure + gain <= MAX_BALANCE) return undefined;
  const detail = `The balance and what its bets could pay would pass ${MAX_BALANCE}. Withdraw some, or ask for less.`;
  return new Refusal('balance-limit', detail);
}

type FactWithLedger = Fact<'transfer' | 'bets-placed' | 'bet-cancelled' | 'bets-settled' | 'solo-round'>;

/** Returns the fact's ledger entries, and the account row with its new balance and any other `columns`. */
export function ledgerRows(
  fact: FactWithLedger,
  state: State,
  columns: Partial<AccountRow> = {},
): RowChange[] {
  const { accountId, ledger, at: createdAt } = fact;
  const { reference = null, reason = null } = fact.type === 'transfer' ? fact : {};
  const roundId = fact.type === 'transfer' ? null : fact.roundId;
  const account = { ...state.get('account', accountId), ...columns };
  const { brandId } = account;
  const entries = ledger.map(({ id, sequence, kind, amount, balanceAfter }): RowChange => {
    account.balance = balanceAfter;
    account.ledgerSequence = sequence;
    const by = kind === 'payout' ? null : (fact.by ?? null);
    return [
      'ledger_entry',
      {
        id,
        accountId,
        brandId,
        sequence,
        kind,
        amount,
        balanceAfter,
        roundId,
        reference,
        reason,
        by,
        createdAt,
      },
    ];
  });
  return [['account', account], ...entries];
}
