import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Bet, Round } from '#client';
import { Dialog } from '../parts/dialog.js';
import { Download } from '../parts/download.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { words } from '../parts/locale.js';
import { RoundLoader } from '../parts/round-loader.js';
import { useLoaded } from '../parts/use-loaded.js';
import type { SignedIn, ViewProps } from './view.js';

/** A whole shared round holds the bets of every brand, so a brand's key gets one account's part at a time. */
function ReceiptChoice({ client, me, id, bets }: SignedIn & { id: string; bets: readonly Bet[] }): VNode {
  const accountIds = [...new Set(bets.map(({ accountId }) => accountId))];
  const [chosen, choose] = useState(me.brandId ? accountIds[0] : undefined);
  if (me.brandId && !chosen)
    return <p>No account of your brand bet in this round, so it has no receipt for you.</p>;
  const request = (): Promise<Response> =>
    client.download('/v1/rounds/{id}/receipt', { path: { id }, query: { accountId: chosen } });
  return (
    <p class="row">
      {accountIds.length > 1 && (
        <label>
          Receipt for{' '}
          <select onChange={({ currentTarget }) => choose(currentTarget.value || undefined)}>
            {!me.brandId && <option value="">The whole round</option>}
            {accountIds.map((accountId) => (
              <option value={accountId}>{accountId}</option>
            ))}
          </select>
        </label>
      )}
      <Download label={words.history.receipt} request={request} />
    </p>
  );
}

export function RoundRecord({ client, me, currencies, round }: ViewProps & { round: Round }): VNode {
  return (
    <RoundLoader
      client={client}
      round={round}
      currencies={currencies}
      showsAccounts
      offerReceipt={(bets) => <ReceiptChoice client={client} me={me} id={round.id} bets={bets} />}
    />
  );
}

export function RoundDialog({
  id,
  onClose,
  ...props
}: ViewProps & { id: string; onClose: () => void }): VNode {
  const { value: round, error } = useLoaded(
    (signal) => props.client.get('/v1/rounds/{id}', { path: { id }, signal }),
    [],
  );
  return (
    <Dialog title={round ? `Round ${round.number}` : 'Round'} onClose={onClose}>
      {round ? <RoundRecord {...props} round={round} /> : <LoadingOrError error={error} />}
    </Dialog>
  );
}
