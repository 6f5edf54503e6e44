import { useQuery } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import type { BaccaratClient, Table } from '#client';
import type { BetType } from '#client/rules';
import { type Currency, formatByCode } from '../parts/money.js';
import { betName, toLabel } from '../parts/names.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import type { Action } from './confirm-dialog.js';
import type { Access } from './sign-in.js';

interface Props extends Access {
  table: Table;
  currencies: Currency[];
  onAction: (action: Action) => void;
}

/** An action keeps the round that was shown, so a later round is never dealt or voided in its place. */
function actionsAt(
  client: BaccaratClient,
  { id, name, mode, status, currentRoundId }: Table,
): [string, Action][] {
  const [verb, next] = status === 'open' ? (['Pause', 'paused'] as const) : (['Resume', 'open'] as const);
  const toggle: Action = {
    title: `${verb} ${name}`,
    successMessage: `${name} is ${next}.`,
    send: () => client.patch('/v1/tables/{id}', { path: { id }, body: { status: next } }),
  };
  const open: Action = {
    title: `Open a round at ${name}`,
    successMessage: `A round is open at ${name}.`,
    send: (input) => client.post('/v1/tables/{id}/rounds', { ...input, path: { id } }),
  };
  const path = { id: currentRoundId ?? '' };
  const deal: Action = {
    title: `Deal the round at ${name}`,
    successMessage: `The round at ${name} is dealt.`,
    confirmation: {
      text: 'Betting ends, and every bet is settled. This cannot be undone.',
      buttonLabel: 'Deal and pay',
    },
    send: (input) => client.post('/v1/rounds/{id}/deal', { ...input, path }),
  };
  const voidRound: Action = {
    title: `Void the round at ${name}`,
    successMessage: `The round at ${name} is void.`,
    confirmation: {
      text: 'Every bet is refunded. This cannot be undone.',
      buttonLabel: 'Void and refund',
      needsReason: true,
    },
    send: (input, reason) => client.post('/v1/rounds/{id}/void', { ...input, path, body: { reason } }),
  };
  const actions: [string, Action][] = status === 'closed' ? [] : [[verb, toggle]];
  if (mode === 'dealer' && currentRoundId) actions.push(['Deal', deal]);
  else if (mode === 'dealer' && status === 'open') actions.push(['Open a round', open]);
  if (currentRoundId) actions.push(['Void', voidRound]);
  return actions;
}

function Totals({ client, table, currencies, id }: Props & { id: string }): VNode {
  const { data: totals, error } = useQuery({
    queryKey: ['totals', id],
    queryFn: ({ signal }) => client.get('/v1/rounds/{id}/totals', { path: { id }, signal }),
  });
  if (!totals || error) return <LoadingOrError error={error} />;
  if (totals.data.length === 0) return <p>No bets yet.</p>;
  const lines = totals.data.map(({ currency, bettors, stakes, greatestWin }) => {
    const money = (amount: number): string => formatByCode(amount, currency, currencies);
    const spots = Object.entries(stakes).map(
      ([type, sum]) => `${betName(type as BetType, table.game)} ${money(sum)}`,
    );
    return (
      <p>
        {bettors} {bettors === 1 ? 'bettor' : 'bettors'}: {spots.join(', ')}. Greatest win{' '}
        {money(greatestWin)}.
      </p>
    );
  });
  return <>{lines}</>;
}

export function TableCard(props: Props): VNode {
  const { client, scopes, table, onAction } = props;
  const { id, name, mode, currency, status, currentRoundId, warnings } = table;
  return (
    <section class="panel" aria-label={`${name} (${id})`}>
      <h3>
        {name}{' '}
        <span class={`verdict ${status === 'open' ? 'verified' : 'inconclusive'}`}>{toLabel(status)}</span>
      </h3>
      <p class="quiet">
        {id}, {mode}, {currency}.{' '}
        {mode !== 'solo' && (currentRoundId ? 'A round is open.' : 'Between rounds.')}
      </p>
      {currentRoundId && scopes.read && <Totals {...props} id={currentRoundId} />}
      {warnings.map(({ message }) => (
        <p class="alert">{message}</p>
      ))}
      {scopes.tables && (
        <p class="row">
          {actionsAt(client, table).map(([label, action]) => (
            <button type="button" aria-label={action.title} onClick={() => onAction(action)}>
              {label}
            </button>
          ))}
        </p>
      )}
    </section>
  );
}
