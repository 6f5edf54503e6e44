import type { VNode } from 'preact';
import type { Schemas, Settlement } from '#client';
import { Download } from '../parts/download.js';
import { Grid } from '../parts/grid.js';
import { type Currency, formatIn } from '../parts/money.js';
import { formatTime, inWords } from '../parts/names.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';
import { Report } from './report.js';
import { type Scope, type ViewProps, withTimes } from './view.js';

const LINES = 200;

export function Statement({ client, currencies, scope, readForm }: ViewProps): VNode {
  const { accountId: id, ...query } = scope;
  const { value, error } = useLoaded(
    async (signal) =>
      id ? client.get('/v1/accounts/{id}/statement', { path: { id }, query, signal }) : null,
    [],
  );
  if (!id) return <p role="status">Name an account, and search.</p>;
  if (!value) return <Waiting error={error} />;
  const { currency, ...lines } = value;
  const rows = Object.entries(lines).map(([name, total]) => [
    inWords(name),
    total === null ? "In the casino's wallet" : formatIn(total, currency, currencies),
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
        <Grid label={`Statement of ${id}`} columns={[id, 'Total']} rows={rows} figuresFrom={1} />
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
    inWords(entry.kind),
    entry.by,
    entry.reference,
    entry.reason,
    formatIn(entry.amount, entry.currency, props.currencies),
  ];
  return (
    <Report
      {...props}
      route="/v1/transfers"
      queryOf={(scope) => ({ ...withTimes(scope), limit: LINES })}
      show={(lines) => <Grid label="Transfers" columns={columns} rows={lines.map(rowOf)} figuresFrom={6} />}
    />
  );
}

/** A comma is refused, since it may group thousands or start the decimals. So is a point before three digits of euros. */
function minorUnitsOf({ minPayout = '', currency }: Scope, currencies: Currency[]): string {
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
  const { scope, currencies } = props;
  if (!scope.currency || !scope.minPayout)
    return <p role="status">Give a currency and a payout, and search.</p>;
  const columns = ['When', 'Account', 'Table', 'Round', 'Outcome', 'Stake', 'Payout'];
  const rowOf = (line: Settlement): string[] => [
    formatTime(line.settledAt),
    line.accountId,
    line.tableId,
    line.roundId,
    inWords(line.outcome),
    ...[line.stake, line.payout].map((amount) => formatIn(amount, line.currency, currencies)),
  ];
  return (
    <Report
      {...props}
      route="/v1/settlements"
      queryOf={(given) => ({ ...withTimes(given), minPayout: minorUnitsOf(given, currencies), limit: LINES })}
      show={(lines) => <Grid label="Large wins" columns={columns} rows={lines.map(rowOf)} figuresFrom={5} />}
    />
  );
}
