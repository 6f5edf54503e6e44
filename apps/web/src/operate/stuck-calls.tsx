import { useQuery } from '@tanstack/preact-query';
import type { ComponentChildren, VNode } from 'preact';
import type { Schemas } from '#client';
import { DataTable } from '../parts/data-table.js';
import { type Currency, formatByCode } from '../parts/money.js';
import { formatTime, toLabel } from '../parts/names.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import type { Action } from './action.js';
import { ActionButton } from './action-button.js';
import { resolveAction, retryAction } from './call-actions.js';
import { type Access, isKeyEnded } from './sign-in.js';
import { WalletFailure } from './wallet-failure.js';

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
  if (!page || (error && !isKeyEnded(error))) return <LoadingOrError error={error} />;

  // A pending call that has not failed is still in progress, so it does not count as stuck.
  const stuck = page.data.filter(({ lastError }) => lastError !== null);
  const hasBrands = stuck.some(({ brandId }) => brandId !== null);
  const rowOf = (call: Schemas['WalletTransaction']): ComponentChildren[] => {
    const { kind, accountId } = call;
    const amount = formatByCode(call.amount, call.currency, currencies);
    const resolve = resolveAction(client, call, amount);
    return [
      <>
        {toLabel(kind)} of {amount}
        {scopes.cashier && kind !== 'debit' && (
          <div>
            <ActionButton label="Resolve" action={resolve} onAction={onAction} />
          </div>
        )}
      </>,
      ...(hasBrands ? [call.brandId ?? 'The house'] : []),
      accountId,
      formatTime(call.createdAt),
      <WalletFailure error={call.lastError ?? ''} />,
      call.attempts,
    ];
  };
  const rows = stuck.map(rowOf);
  const columns = ['Call', ...(hasBrands ? ['Brand'] : []), 'Account', 'Since', 'Last attempt', 'Attempts'];
  const retries = [...new Set(stuck.map(({ brandId }) => brandId))].map((brandId) =>
    retryAction(client, brandId, hasBrands),
  );
  return (
    <>
      {scopes.cashier && retries.length > 0 && (
        <p class="row">
          {retries.map((retry) => (
            <ActionButton key={retry.title} label={retry.title} action={retry} onAction={onAction} />
          ))}
        </p>
      )}
      {rows.length > 0 ? (
        <DataTable
          label="Stuck calls"
          columns={columns}
          rows={rows}
          firstNumericColumn={columns.length - 1}
        />
      ) : (
        <p>None.</p>
      )}
      {page.nextCursor && (
        <p>More calls are pending than the oldest {QUERY.limit}, from which these are taken.</p>
      )}
    </>
  );
}
