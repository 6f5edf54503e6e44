import { useQuery } from '@tanstack/preact-query';
import type { ComponentChildren, VNode } from 'preact';
import type { Schemas } from '#client';
import { DataTable } from '../parts/data-table.js';
import { type Currency, formatByCode } from '../parts/money.js';
import { formatTime, toLabel } from '../parts/names.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { resolveAction } from './call-actions.js';
import type { Action } from './confirm-dialog.js';
import type { Access } from './sign-in.js';

const QUERY = { status: 'pending', held: false, order: 'asc', limit: 200 } as const;

interface Props extends Access {
  currencies: Currency[];
  onAction: (action: Action) => void;
}

export function StuckCalls({ client, scopes, currencies, onAction }: Props): VNode {
  const { data: page, error } = useQuery({
    queryKey: ['wallet'],
    queryFn: ({ signal }) => client.get('/v1/wallet-transactions', { query: QUERY, signal }),
  });
  if (!page || error) return <LoadingOrError error={error} />;

  const rowOf = (call: Schemas['WalletTransaction']): ComponentChildren[] => {
    const { kind, accountId } = call;
    const amount = formatByCode(call.amount, call.currency, currencies);
    const resolve = resolveAction(client, call, amount);
    return [
      <>
        {toLabel(kind)} of {amount}
        {scopes.cashier && kind !== 'debit' && (
          <div>
            <button type="button" aria-label={resolve.title} onClick={() => onAction(resolve)}>
              Resolve
            </button>
          </div>
        )}
      </>,
      accountId,
      formatTime(call.createdAt),
      call.lastError,
      call.attempts,
    ];
  };
  // A pending call that has not failed is still in progress, so it does not count as stuck.
  const rows = page.data.filter(({ lastError }) => lastError !== null).map(rowOf);
  const columns = ['Call', 'Account', 'Since', 'Last error', 'Attempts'];
  return (
    <>
      {rows.length > 0 ? (
        <DataTable label="Stuck calls" columns={columns} rows={rows} firstNumericColumn={4} />
      ) : (
        <p>None.</p>
      )}
      {page.nextCursor && (
        <p>More calls are pending than the oldest {QUERY.limit}, from which these are taken.</p>
      )}
    </>
  );
}
