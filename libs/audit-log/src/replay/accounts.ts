import { expectSame, violated } from '../faults.js';
import type { LoggedFact as Fact, LoggedEntry } from '#casino';
import { missing, type Standing } from './standing.js';

/** An account that was opened before the range becomes known bit by bit. */
export interface KnownAccount {
  opened?: Pick<Fact<'account-opened'>, 'at' | 'wallet'>;
  currency?: string;
  status?: string;
  sequence?: number;
  balance?: number | null;
}

export class Accounts {
  readonly known = new Map<string, KnownAccount>();
  /** How many opening balances had to be taken from the account's first entry. */
  assumedBalances = 0;

  constructor(private readonly isWholeLog: boolean) {}

  open({ accountId, currency, wallet, at }: Fact<'account-opened'>): void {
    if (this.known.has(accountId)) violated(`Account ${accountId} exists already.`);
    const balance = wallet === 'internal' ? 0 : null;
    this.known.set(accountId, { opened: { at, wallet }, currency, status: 'active', sequence: 0, balance });
  }

  changeStatus({ accountId, before, after }: Fact<'account-status'>): void {
    const account = this.get(accountId);
    expectSame(`The earlier status of account ${accountId}`, before, account.status ?? before);
    account.status = after;
  }

  transfer({ accountId, currency, ledger }: Fact<'transfer'>): void {
    expectSame('The number of ledger entries', ledger.length, 1);
    const { kind, amount, balanceAfter } = ledger[0] as LoggedEntry;
    const isTransfer =
      kind === 'adjustment' || (kind === 'deposit' && amount > 0) || (kind === 'withdrawal' && amount <= 0);
    if (!isTransfer) violated(`A ${kind} of ${amount} is not a transfer.`);
    if (balanceAfter === null) violated("An account in the casino's wallet takes no transfers.");
    this.post(accountId, currency, ledger, 'range');
  }

  /** Outside the range, other entries may be left out between records, so each record stands alone. */
  post(accountId: string, currency: string, ledger: readonly LoggedEntry[], standing: Standing): void {
    const account = standing === 'range' ? this.get(accountId) : {};
    expectSame(`The currency of account ${accountId}`, currency, (account.currency ??= currency));

    for (const { sequence, amount, balanceAfter } of ledger) {
      if (account.sequence === undefined || account.balance === undefined) {
        account.sequence = sequence - 1;
        account.balance = balanceAfter === null ? null : sequence === 1 ? 0 : balanceAfter - amount;
        if ((account.balance ?? 0) < 0)
          violated(`Account ${accountId} was below zero before entry ${sequence}.`);
        if (standing === 'range' && balanceAfter !== null && sequence > 1) this.assumedBalances++;
      }
      account.sequence++;
      if (account.balance !== null) account.balance += amount;
      expectSame(`The ledger sequence of account ${accountId}`, sequence, account.sequence);
      expectSame(
        `The balance of account ${accountId} after entry ${sequence}`,
        balanceAfter,
        account.balance,
      );
    }
  }

  private get(accountId: string): KnownAccount {
    const account = this.known.get(accountId);
    if (account) return account;
    if (this.isWholeLog) missing(`the opening of account ${accountId}`);
    const unknown = {};
    this.known.set(accountId, unknown);
    return unknown;
  }
}
