import { useQuery } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { type BaccaratClient, isRefused, type Schemas } from '#client';
import { collect } from '../parts/collect.js';
import type { Action, Report } from './action.js';
import { ActionButton } from './action-button.js';
import { type Access, isKeyEnded } from './sign-in.js';

const REFRESH_MS = 60_000;

const RESULTS: Record<Schemas['SecretCheck']['result'], string> = {
  accepted: 'is accepted',
  rejected: 'is rejected',
  unverified: 'is not proven, because the wallet did not turn a wrong secret away',
  unclear: 'got no clear answer',
};

function reportOn(name: string, { secrets, verifiesSignatures }: Schemas['WalletCheck']): Report {
  const lines = secrets.map(
    ({ position, result }) =>
      `${secrets.length > 1 ? `Secret ${position}` : 'Its secret'} ${RESULTS[result]}.`,
  );
  if (verifiesSignatures === false)
    lines.push('Anybody who can reach this wallet may be able to move money.');
  return {
    text: `You checked the wallet of ${name}. ${lines.join(' ')}`,
    isFailure: secrets.some(({ result }) => result !== 'accepted'),
  };
}

const checkAction = (client: BaccaratClient, { id, name }: Schemas['Brand']): Action => ({
  title: `Check the wallet of ${name}`,
  async send(input) {
    try {
      return reportOn(
        name,
        await client.post('/v1/brands/{id}/wallet-checks', { ...input, path: { id }, body: {} }),
      );
    } catch (error) {
      if (!isRefused(error, 'wallet-unavailable')) throw error;
      return { text: `The stored secrets of ${name} are damaged, and must be set again.`, isFailure: true };
    }
  },
});

/** It shows nothing unless a brand has a wallet. */
export function BrandWallets({
  client,
  onAction,
}: Access & { onAction: (action: Action) => void }): VNode | null {
  const { data: brands = [] } = useQuery({
    queryKey: ['brands'],
    queryFn: ({ signal }) =>
      collect(client.list('/v1/brands', { query: { limit: 1000, order: 'asc' }, signal })),
    refetchInterval: ({ state }) => !isKeyEnded(state.error) && REFRESH_MS,
  });
  const withWallets = brands.filter(({ walletUrl }) => walletUrl !== null);
  if (withWallets.length === 0) return null;
  return (
    <>
      <h2>Brands' wallets</h2>
      <div class="panel">
        <p>A check shows which of a brand's secrets its wallet accepts. It moves no money.</p>
        <p class="row">
          {withWallets.map((brand) => {
            const action = checkAction(client, brand);
            return <ActionButton key={brand.id} label={action.title} action={action} onAction={onAction} />;
          })}
        </p>
      </div>
    </>
  );
}
