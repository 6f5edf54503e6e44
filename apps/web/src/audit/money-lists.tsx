import type { VNode } from 'preact';
import type { Schemas, Settlement } from '#client';
import { DataTable } from '../parts/data-table.js';
import { type Currency, formatByCode } from '../parts/money.js';
import { formatTime, toLabel } from '../parts/names.js';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { CsvRow, PeriodDownload } from './period-download.js';
import { PAGE_SIZE, Report } from './report.js';
import { type SearchFilters, type ViewProps, withTimes } from './view.js';

export function Statement({ client, currencies, filters, readForm }: ViewProps): VNode {
  const { accountId: id, ...query } = filters;
  const { value, error } = useLoaded(
    async (signal) =>
      id ? client.get('/v1/accounts/{id}/statement', { path: { id }, query, signal }) : null,
    [],
  );
  if (!id) return <p role="status">Name an account, and search.</p>;
  if (!value) return <LoadingOrError error={error} />;
  const { currency, ...lines } = value;
  const rows = Object.entries(lines).map(([name, total]) => [
    toLabel(name),
    total === null ? "In the casino's wallet" : formatByCode(total, currency, currencies),
  ]);
  const download = (current: SearchFilters): Promise<Response> => {
    const { accountId = id, ...period } = withTimes(current);
    return client.download('/v1/accounts/{id}/ledger', {
      path: { id: accountId },
      query: { ...period, format: 'csv' },
    });
  };
  return (
    <>
      <div class="columns">
        <DataTable label={`Statement of ${id}`} columns={[id, 'Total']} rows={rows} firstNumericColumn={1} />
      </div>
      <CsvRow>
        <PeriodDownload label="Download the ledger as CSV" readForm={readForm} request={download} />
      </CsvRow>
    </>
  );
}

export function Transfers(props: ViewProps): VNode {
  const show = (entries: Schemas['TransferEntry'][]): VNode => {
    const hasBrands = entries.some(({ brandId }) => brandId !== null);
    const columns = [
      'When',
      ...(hasBrands ? ['Brand'] : []),
      'Account',
      'Kind',
      'By',
      'Reference',
      'Reason',
      'Amount',
    ];
    const rows = entries.map((entry) => [
      formatTime(entry.createdAt),
      ...(hasBrands ? [entry.brandId ?? 'No brand'] : []),
      entry.accountId,
      toLabel(entry.kind),
      entry.by,
      entry.reference,
      entry.reason,
      formatByCode(entry.amount, entry.currency, props.currencies),
    ]);
    return (
      <DataTable label="Transfers" columns={columns} rows={rows} firstNumericColumn={columns.length - 1} />
    );
  };
  return (
    <Report
      {...props}
      route="/v1/transfers"
      queryOf={(filters) => ({ ...withTimes(filters), limit: PAGE_SIZE })}
      show={show}
    />
  );
}

/**
 * Parses the minimum payout. A comma is rejected, because it may group thousands or start the decimals. More decimals
 * than the currency has are rejected too, as in 1.000 euros.
 */
function minorUnitsOf({ minPayout = '', currency }: SearchFilters, currencies: Currency[]): string {
  const exponent = currencies.find((each) => each.currency === currency)?.currencyExponent;
  if (exponent === undefined) throw new Error('Give a currency, such as EUR.');
  const [, whole, decimals = ''] = /^(\d+)(?:\.(\d+))?$/.exec(minPayout) ?? [];
  if (whole === undefined || decimals.length > exponent)
    throw new Error(
      `Write the payout in digits, with no commas or spaces, and at most ${exponent} after a point.`,
    );
  return BigInt(whole + decimals.padEnd(exponent, '0')).toString();
}

export function LargeWins(props: ViewProps): VNode {
  const { filters, currencies } = props;
  if (!filters.currency || !filters.minPayout)
    return <p role="status">Give a currency and a payout, and search.</p>;
  const columns = ['When', 'Account', 'Table', 'Round', 'Outcome', 'Stake', 'Payout'];
  const rowOf = (line: Settlement): string[] => [
    formatTime(line.settledAt),
    line.accountId,
    line.tableId,
    line.roundId,
    toLabel(line.outcome),
    ...[line.stake, line.payout].map((amount) => formatByCode(amount, line.currency, currencies)),
  ];
  return (
    <Report
      {...props}
      route="/v1/settlements"
      queryOf={(given) => ({
        ...withTimes(given),
        minPayout: minorUnitsOf(given, currencies),
        limit: PAGE_SIZE,
      })}
      show={(lines) => (
        <DataTable label="Large wins" columns={columns} rows={lines.map(rowOf)} firstNumericColumn={5} />
      )}
    />
  );
}
