import type { VNode } from 'preact';
import type { Bet, Table } from '#client';
import { DataTable } from './data-table.js';
import { words } from './locale.js';
import { type Currency, formatByCode } from './money.js';
import { betName } from './names.js';
import { wasAtStake } from './stakes.js';

interface Props {
  bets: readonly Bet[];
  table: Pick<Table, 'game'> & Currency;
  /** These are needed for bets in a currency other than the table's. */
  currencies?: readonly Currency[];
  showsAccounts?: boolean;
}

export function Payouts({ bets, table, currencies = [], showsAccounts = false }: Props): VNode {
  const rows = bets.map((bet) => {
    const { accountId, type, amount, currency, settlement } = bet;
    const outcome = wasAtStake(bet) ? (settlement?.outcome ?? 'open') : 'cancel';
    return [
      ...(showsAccounts ? [accountId] : []),
      <>
        {betName(type, table.game)}{' '}
        <span class={`outcome ${outcome}`}>
          {outcome === 'refund' ? words.payouts.voided : words.outcomes[outcome]}
        </span>
      </>,
      ...[amount, settlement?.commission, settlement?.payout].map((each) =>
        each === undefined ? '–' : formatByCode(each, currency, [table, ...currencies]),
      ),
    ];
  });
  const columns = [...(showsAccounts ? [words.payouts.account] : []), ...words.payouts.columns];
  return (
    <DataTable
      label={words.payouts.label}
      columns={columns}
      rows={rows}
      firstNumericColumn={columns.length - 3}
      wrapsRows
    />
  );
}
