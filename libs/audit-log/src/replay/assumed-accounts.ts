import type { LoggedFact, State } from '#casino';
import { violated } from '../faults.js';
import { has } from '../verify/read-record.js';
import { ANY, AssumedRow } from './assumed-row.js';

/** Accounts from before the file. */
export class AssumedAccounts {
  readonly rows = new Map<string, AssumedRow<'account'>>();
  /** How many opening balances were taken on trust. */
  balances = 0;

  constructor(private readonly state: State) {}

  prepare(record: LoggedFact, accountId: string, isInRange: boolean): void {
    if (record.type !== 'account-opened' && !this.state.find('account', accountId)) {
      const opening = { type: 'account-opened', ...ANY, accountId, wallet: 'internal' } as const;
      this.rows.set(accountId, new AssumedRow(this.state, 'account', accountId, opening));
    }
    const account = this.rows.get(accountId);
    if (!account) return;
    const table = has(record, 'tableId') ? this.state.find('game_table', record.tableId ?? '') : undefined;
    const named = has(record, 'currency') ? record.currency : undefined;
    // Only a record of money shows the currency: a shoe is the same in any that its table admits.
    const currency = named ?? table?.currency;
    if (currency) account[has(record, 'currency') ? 'learn' : 'guess']({ currency });
    const brandId = has(record, 'by') && this.state.find('api_key', record.by ?? '')?.brandId;
    if (brandId) account.learn({ brandId });

    const [entry] = has(record, 'ledger') ? record.ledger : [];
    if (entry && (!isInRange || account.unknown.has('balance'))) {
      const { sequence, amount, balanceAfter } = entry;
      const balance = balanceAfter === null ? null : sequence === 1 ? 0 : balanceAfter - amount;
      if ((balance ?? 0) < 0) violated(`Account ${accountId} was below zero before entry ${sequence}.`);
      if (isInRange && balance !== null && sequence > 1) this.balances++;
      account[isInRange ? 'learn' : 'lend']({ balance, ledgerSequence: sequence - 1 });
    }
    if (!isInRange) account.lend({ status: 'active' });
    else if (record.type === 'account-status') account.learn({ status: record.before });
    else if (record.type === 'tokens-revoked') account.learn({ tokenEpoch: record.tokenEpoch - 1 });
    else if (record.type === 'wallet-transaction-resolved') account.guess({ balance: null });
    else if (['shoe-started', 'solo-round', 'bets-placed'].includes(record.type))
      account.learn({ status: 'active' });
  }
}
