import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type BaccaratClient, type Bet, isRefused, type Round } from '#client';
import { Dialog } from '../parts/dialog.js';
import { Download } from '../parts/download.js';
import { formatByCode } from '../parts/money.js';
import { betName, toLabel } from '../parts/names.js';
import { RoundLoader } from '../parts/round-loader.js';
import { RoundList } from '../parts/round-list.js';
import { useLoaded } from '../parts/use-loaded.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { type ViewProps, withTimes } from './view.js';

async function findById(
  client: BaccaratClient,
  id: string,
  signal: AbortSignal,
): Promise<[Round | null, Bet | null]> {
  const unlessMissing = (error: unknown): null => {
    if (isRefused(error, 'not-found', 'invalid-request')) return null;
    throw error;
  };
  const bet = await client.get('/v1/bets/{id}', { path: { id }, signal }).catch(unlessMissing);
  const path = { id: bet?.roundId ?? id };
  return [await client.get('/v1/rounds/{id}', { path, signal }).catch(unlessMissing), bet];
}

function FoundRound({ client, tables, currencies, id }: ViewProps & { id: string }): VNode {
  const { value, error } = useLoaded((signal) => findById(client, id, signal), []);
  if (!value) return <LoadingOrError error={error} />;
  const [round, bet] = value;
  if (!round) return <p role="status">No round or bet has this id.</p>;
  const game = tables.find((table) => table.id === round.tableId)?.game ?? 'mini-baccarat';
  const what = bet
    ? `a bet of ${formatByCode(bet.amount, bet.currency, currencies)} on ${betName(bet.type, game)} by ${bet.accountId}, in this round`
    : 'this round';
  return (
    <>
      <p role="status">The id names {what}. The other filters do not apply.</p>
      <RoundLoader client={client} round={round} currencies={currencies} showsAccounts />
    </>
  );
}

export function Rounds(props: ViewProps): VNode {
  const { client, tables, currencies, filters, readForm } = props;
  const [round, open] = useState<Round | null>(null);
  if (filters.id) return <FoundRound {...props} id={filters.id} />;
  const download = async (list: 'rounds' | 'bets' | 'settlements'): Promise<Response> => {
    const { id, tableId, accountId, from, to, timeZone } = withTimes(readForm());
    if (id) throw new Error('A CSV is of a period. Clear the round or bet id.');
    return client.download(`/v1/${list}`, {
      query: { tableId, accountId, from, to, timeZone, format: 'csv' },
    });
  };
  return (
    <>
      <RoundList
        client={client}
        tables={tables}
        currencies={currencies}
        filter={withTimes(filters)}
        onOpen={open}
        showsAccounts
      />
      <p class="row">
        {(['rounds', 'bets', 'settlements'] as const).map((list) => (
          <Download label={`${toLabel(list)} as CSV`} request={() => download(list)} />
        ))}
      </p>
      {round && (
        <Dialog title={`Round ${round.number}`} onClose={() => open(null)}>
          <RoundLoader client={client} round={round} currencies={currencies} showsAccounts />
        </Dialog>
      )}
    </>
  );
}
