import type { LoggedFact, State } from '#casino';
import { throwViolation } from '../errors.js';
import { hasField } from './read-record.js';
import { PLACEHOLDERS, AssumedRow } from './assumed-row.js';

/** The accounts that were opened before the first record of the file. */
export class AssumedAccounts {
  readonly rows = new Map<string, AssumedRow<'account'>>();
  /** The number of opening balances that were accepted without proof. */
  balances = 0;

  constructor(private readonly state: State) {}

  prepare(record: LoggedFact, accountId: string, isInRange: boolean): void {
    if (record.type !== 'account-opened' && !this.state.find('account', accountId)) {
      const opening = { type: 'account-opened', ...PLACEHOLDERS, accountId, wallet: 'internal' } as const;
      this.rows.set(accountId, new AssumedRow(this.state, 'account', accountId, opening));
    }
    const account = this.rows.get(accountId);
    if (!account) return;
    const table = hasField(record, 'tableId')
      ? this.state.find('game_table', record.tableId ?? '')
      : undefined;
    const named = hasField(record, 'currency') ? record.currency : undefined;
    // Only a record that moves money proves the currency. A shoe's records are the same in every currency that its
    // table accepts.
    const currency = named ?? table?.currency;
    if (currency) account[hasField(record, 'currency') ? 'setKnown' : 'setDefault']({ currency });
    const brandId = hasField(record, 'by') && this.state.find('api_key', record.by ?? '')?.brandId;
    if (brandId) account.setKnown({ brandId });

    const [entry] = hasField(record, 'ledger') ? record.ledger : [];
    if (entry && (!isInRange || account.unknown.has('balance'))) {
      const { sequence, amount, balanceAfter } = entry;
      const balance = balanceAfter === null ? null : sequence === 1 ? 0 : balanceAfter - amount;
      if ((balance ?? 0) < 0) throwViolation(`Account ${accountId} was below zero before entry ${sequence}.`);
      if (isInRange && balance !== null && sequence > 1) this.balances++;
      account[isInRange ? 'setKnown' : 'override']({ balance, ledgerSequence: sequence - 1 });
    }
    if (!isInRange) account.override({ status: 'active' });
    else if (record.type === 'account-status') account.setKnown({ status: record.before });
    else if (record.type === 'suspension-upheld') account.setKnown({ status: 'suspended' });
    else if (record.type === 'tokens-revoked') account.setKnown({ tokenEpoch: record.tokenEpoch - 1 });
    else if (record.type === 'wallet-transaction-resolved' || record.type === 'wallet-transaction-released')
      account.setDefault({ balance: null });
    else if (['shoe-started', 'solo-round', 'bets-placed'].includes(record.type))
      account.setKnown({ status: 'active' });
  }
}
