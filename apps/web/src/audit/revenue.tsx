import type { VNode } from 'preact';
import type { Schemas } from '#client';
import { DataTable } from '../parts/data-table.js';
import { formatByCode } from '../parts/money.js';
import { toLabel } from '../parts/names.js';
import { Report } from './report.js';
import type { SearchFilters, ViewProps } from './view.js';

type Line = Schemas['RevenueLine'];

const GROUP_COLUMNS = { day: 'Day', month: 'Month', brandId: 'Brand', tableId: 'Table' };
const AMOUNTS = ['stakes', 'payouts', 'refunds', 'commission', 'grossGamingRevenue'] as const;

export function Revenue(props: ViewProps): VNode {
  const { currencies, brands, me } = props;
  const hasBrands = me.brandId !== null || brands?.length !== 0;
  const queryOf = ({ groupBy = 'day,table', ...filters }: SearchFilters): object => ({
    ...filters,
    groupBy: hasBrands ? `${groupBy},brand` : groupBy,
  });

  /** Adds up lines of one currency. */
  const figuresOf = (currency: string, lines: Line[]): string[] => [
    currency,
    lines.reduce((sum, { bets }) => sum + bets, 0).toLocaleString(),
    ...AMOUNTS.map((name) =>
      formatByCode(
        lines.reduce((sum, line) => sum + BigInt(line[name]), 0n),
        currency,
        currencies,
      ),
    ),
  ];
  const show = (lines: Line[]): VNode => {
    const groups = (Object.keys(GROUP_COLUMNS) as (keyof typeof GROUP_COLUMNS)[]).filter((name) =>
      lines.some((line) => line[name] !== null),
    );
    const rows = lines.map((line) => [
      ...groups.map((name) => line[name] ?? 'No brand'),
      ...figuresOf(line.currency, [line]),
    ]);
    const totals = [...new Set(lines.map(({ currency }) => currency))].sort().map((currency) => [
      ...groups.map((_, column) => (column === 0 ? 'Total' : '')),
      ...figuresOf(
        currency,
        lines.filter((line) => line.currency === currency),
      ),
    ]);
    return (
      <DataTable
        label="Revenue"
        columns={[...groups.map((name) => GROUP_COLUMNS[name]), 'Currency', 'Bets', ...AMOUNTS.map(toLabel)]}
        rows={rows}
        totals={groups.length > 0 ? totals : undefined}
        firstNumericColumn={groups.length + 1}
      />
    );
  };
  return <Report {...props} route="/v1/reports/revenue" queryOf={queryOf} show={show} />;
}
