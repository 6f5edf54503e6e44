import type { VNode } from 'preact';
import type { Bet, Table } from '#client';
import { Grid } from './grid.js';
import { formatMoney } from './money.js';
import { betName, inWords } from './names.js';

interface Props {
  bets: readonly Bet[];
  table: Table;
  showsAccounts?: boolean;
}

export function Payouts({ bets, table, showsAccounts = false }: Props): VNode {
  const money = (amount: number | undefined): string =>
    amount === undefined ? '–' : formatMoney(amount, table);
  const rows = bets.map(({ accountId, type, amount, settlement }) => [
    ...(showsAccounts ? [accountId] : []),
    <>
      {betName(type, table.game)}{' '}
      <span class={`outcome ${settlement?.outcome ?? ''}`}>{inWords(settlement?.outcome ?? 'open')}</span>
    </>,
    money(amount),
    money(settlement?.commission),
    money(settlement?.payout),
  ]);
  const columns = [...(showsAccounts ? ['Account'] : []), 'Bet', 'Stake', 'Commission', 'Payout'];
  return <Grid label="Bets and payouts" columns={columns} rows={rows} figuresFrom={columns.length - 3} />;
}
