import type { ComponentChildren, VNode } from 'preact';
import { type BaccaratClient, type Bet, Refused, type Round, RoundChecker, type Table } from '#client';
import { collect } from './collect.js';
import { Download } from './download.js';
import { words } from './locale.js';
import type { Currency } from './money.js';
import { RoundDetail } from './round-detail.js';
import { useLoaded } from './use-loaded.js';
import { LoadingOrError } from './loading-or-error.js';

interface Props {
  client: BaccaratClient;
  round: Round;
  currencies?: readonly Currency[];
  beaconChains?: readonly string[];
  showsAccounts?: boolean;
  /** Offers a finished round's receipt. By default a button downloads the caller's own. */
  offerReceipt?: (bets: readonly Bet[]) => ComponentChildren;
}

/** A brand that has lost a table can still read its rounds there, but not the table. Its id then stands for its name. */
async function loadTable(
  client: BaccaratClient,
  id: string,
  signal: AbortSignal,
): Promise<Pick<Table, 'id' | 'name' | 'game'> & Currency> {
  try {
    return await client.get('/v1/tables/{id}', { path: { id }, signal });
  } catch (error) {
    if (!(error instanceof Refused && error.status === 404)) throw error;
    return { id, name: id, game: 'mini-baccarat', currency: 'XXX', currencyExponent: 0 };
  }
}

/** Loads a round with every bet that the caller may see, verifies it, and shows it. */
export function RoundLoader({
  client,
  round: { id, tableId },
  currencies,
  beaconChains,
  showsAccounts,
  offerReceipt,
}: Props): VNode {
  const { value, error } = useLoaded(
    async (signal) => {
      const table = await loadTable(client, tableId, signal);
      const round = await client.get('/v1/rounds/{id}', { path: { id }, signal });
      const query = { roundId: id, order: 'asc', limit: 1000 } as const;
      const bets = await collect(client.list('/v1/bets', { query, signal }));
      const verification =
        round.proof && (await new RoundChecker(client, { beaconChains }).check(round, bets));
      return { table, round, bets, verification };
    },
    [id],
  );
  if (!value) return <LoadingOrError error={error} />;
  const receipt = (): Promise<Response> => client.download('/v1/rounds/{id}/receipt', { path: { id } });
  // An account has a receipt only for a round in which it bet.
  const ownReceipt = value.bets.length > 0 && (
    <p class="row">
      <Download label={words.history.receipt} request={receipt} />
    </p>
  );
  return (
    <>
      <RoundDetail {...value} currencies={currencies} showsAccounts={showsAccounts} />
      {value.round.status !== 'open' && (offerReceipt?.(value.bets) ?? ownReceipt)}
    </>
  );
}
