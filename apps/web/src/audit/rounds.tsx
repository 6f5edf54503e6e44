import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type BaccaratClient, type Bet, isRefused, type Round } from '#client';
import { Dialog } from '../parts/dialog.js';
import { Download } from '../parts/download.js';
import { formatIn } from '../parts/money.js';
import { betName, inWords } from '../parts/names.js';
import { OpenedRound } from '../parts/opened-round.js';
import { RoundList } from '../parts/round-list.js';
import { useLoaded } from '../parts/use-loaded.js';
import { Waiting } from '../parts/waiting.js';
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
  if (!value) return <Waiting error={error} />;
  const [round, bet] = value;
  if (!round) return <p role="status">No round or bet has this id.</p>;
  const game = tables.find((table) => table.id === round.tableId)?.game ?? 'mini-baccarat';
  const what = bet
    ? `a bet of ${formatIn(bet.amount, bet.currency, currencies)} on ${betName(bet.type, game)} by ${bet.accountId}, in this round`
    : 'this round';
  return (
    <>
      <p role="status">The id names {what}. The other filters do not apply.</p>
      <OpenedRound client={client} round={round} currencies={currencies} showsAccounts />
    </>
  );
}

export function Rounds(props: ViewProps): VNode {
  const { client, tables, currencies, scope, readForm } = props;
  const [round, open] = useState<Round | null>(null);
  if (scope.id) return <FoundRound {...props} id={scope.id} />;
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
        filter={withTimes(scope)}
        onOpen={open}
        showsAccounts
      />
      <p class="row">
        {(['rounds', 'bets', 'settlements'] as const).map((list) => (
          <Download label={`${inWords(list)} as CSV`} request={() => download(list)} />
        ))}
      </p>
      {round && (
        <Dialog title={`Round ${round.number}`} onClose={() => open(null)}>
          <OpenedRound client={client} round={round} currencies={currencies} showsAccounts />
        </Dialog>
      )}
    </>
  );
}
