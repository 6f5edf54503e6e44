import { useQuery } from '@tanstack/preact-query';
import type { ComponentChildren, VNode } from 'preact';
import type { Schemas } from '#client';
import { DataTable } from '../parts/data-table.js';
import { type Currency, formatByCode } from '../parts/money.js';
import { formatTime, toLabel } from '../parts/names.js';
import type { Action } from './action.js';
import { ActionButton } from './action-button.js';
import { releaseAction, releaseAllAction, resolveAction } from './call-actions.js';
import type { Access } from './sign-in.js';

const QUERY = { held: true, order: 'asc', limit: 200 } as const;

interface Props extends Access {
  currencies: Currency[];
  onAction: (action: Action) => void;
}

/** Shows the calls that `baccarat recover` holds. It shows nothing while there are none. */
export function HeldCalls({ client, scopes, isOperator, currencies, onAction }: Props): VNode | null {
  const { data: page } = useQuery({
    queryKey: ['held'],
    queryFn: ({ signal }) => client.get('/v1/wallet-transactions', { query: QUERY, signal }),
  });
  if (!page?.data.length) return null;

  const button = (label: string, action: Action): VNode => (
    <ActionButton label={label} action={action} onAction={onAction} />
  );
  const hasBrands = page.data.some(({ brandId }) => brandId !== null);
  const rowOf = (call: Schemas['WalletTransaction']): ComponentChildren[] => {
    const amount = formatByCode(call.amount, call.currency, currencies);
    return [
      <>
        {toLabel(call.kind)} of {amount}
        <div>
          {isOperator && button('Release', releaseAction(client, call, amount))}{' '}
          {scopes.cashier && button('Resolve', resolveAction(client, call, amount))}
        </div>
      </>,
      ...(hasBrands ? [call.brandId ?? 'The house'] : []),
      call.accountId,
      formatTime(call.createdAt),
      call.id,
    ];
  };
  const columns = ['Call', ...(hasBrands ? ['Brand'] : []), 'Account', 'Since', 'Transaction'];
  return (
    <>
      <h2>Held wallet calls</h2>
      <div class="panel">
        <p>These are from before a restore. They are sent only when an operator key releases them.</p>
        {isOperator && <p>{button('Release all', releaseAllAction(client))}</p>}
        <DataTable label="Held calls" columns={columns} rows={page.data.map(rowOf)} />
        {page.nextCursor && <p>More calls are held than these oldest {QUERY.limit}.</p>}
      </div>
    </>
  );
}
