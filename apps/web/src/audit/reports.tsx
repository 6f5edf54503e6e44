import type { VNode } from 'preact';
import type { Schemas } from '#client';
import { DataTable } from '../parts/data-table.js';
import { formatByCode } from '../parts/money.js';
import { formatTime, toLabel } from '../parts/names.js';
import { Report } from './report.js';
import type { ViewProps } from './view.js';

export function Reconciliation(props: ViewProps): VNode {
  const { currencies } = props;
  const show = ({ currency, ...totals }: Schemas['ReconciliationLine']): VNode => {
    const isBalanced = totals.difference === '0' && totals.walletDifference === '0';
    const rows = Object.entries(totals).map(([name, total]) => [
      toLabel(name),
      formatByCode(total, currency, currencies),
    ]);
    return (
      <div>
        <h3>
          {currency}{' '}
          <span class={`verdict ${isBalanced ? 'verified' : 'failed'}`}>
            {isBalanced ? '✓ Balanced' : '✗ Does not balance'}
          </span>
        </h3>
        <DataTable
          label={`Reconciliation in ${currency}`}
          columns={['Line', 'Total']}
          rows={rows}
          firstNumericColumn={1}
        />
      </div>
    );
  };
  return (
    <Report
      {...props}
      route="/v1/reports/reconciliation"
      show={(lines) => <div class="columns">{lines.map(show)}</div>}
    />
  );
}

export function Voids(props: ViewProps): VNode {
  const { currencies } = props;
  const columns = ['When', 'What', 'Table', 'Round or shoe', 'Cause', 'By', 'Reason', 'Bets', 'Refunds'];
  const rowOf = (line: Schemas['VoidLine']): string[] => [
    formatTime(line.at),
    toLabel(line.kind),
    line.tableId,
    line.roundId ?? line.shoeId,
    toLabel(line.cause),
    line.by ?? line.accountId ?? '',
    line.reason ?? '',
    line.bets.toLocaleString(),
    formatByCode(line.refunds, line.currency, currencies),
  ];
  return (
    <Report
      {...props}
      route="/v1/reports/voids"
      show={(lines) => (
        <DataTable
          label="Voids and early finishes"
          columns={columns}
          rows={lines.map(rowOf)}
          firstNumericColumn={7}
        />
      )}
    />
  );
}
