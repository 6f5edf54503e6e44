import type { VNode } from 'preact';
import type { Schemas, Settlement } from '#client';
import { Download } from '../parts/download.js';
import { DataTable } from '../parts/data-table.js';
import { type Currency, formatByCode } from '../parts/money.js';
import { formatTime, toLabel } from '../parts/names.js';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { Report } from './report.js';
import { type SearchFilters, type ViewProps, withTimes } from './view.js';

const PAGE_SIZE = 200;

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
  const download = async (): Promise<Response> => {
    const { accountId = id, ...period } = withTimes(readForm());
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
      <p class="row">
        <Download label="Download the ledger as CSV" request={download} />
      </p>
    </>
  );
}

export function Transfers(props: ViewProps): VNode {
  const columns = ['When', 'Account', 'Kind', 'By', 'Reference', 'Reason', 'Amount'];
  const rowOf = (entry: Schemas['TransferEntry']): (string | null)[] => [
    formatTime(entry.createdAt),
    entry.accountId,
    toLabel(entry.kind),
    entry.by,
    entry.reference,
    entry.reason,
    formatByCode(entry.amount, entry.currency, props.currencies),
  ];
  return (
    <Report
      {...props}
      route="/v1/transfers"
      queryOf={(filters) => ({ ...withTimes(filters), limit: PAGE_SIZE })}
      show={(lines) => (
        <DataTable label="Transfers" columns={columns} rows={lines.map(rowOf)} firstNumericColumn={6} />
      )}
    />
  );
}

/**
 * Parses the minimum payout. A comma is rejected, because it may group thousands or start the decimals. More decimals
 * than the currency has are rejected too, as in 1.000 euros.
 */
function minorUnitsOf({ minPayout = '', currency }: SearchFilters, currencies: Currency[]): string {
  const exponent = currencies.find((each) => each.currency === currency)?.currencyExponent;
  if (exponent === undefined)
    throw new Error(`"${currency ?? ''}" is not a currency. Give a code such as EUR.`);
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
