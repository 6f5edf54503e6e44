// What the operator can do with a wallet call that is held or stuck.
import type { BaccaratClient, Schemas } from '#client';
import type { Action } from './action.js';

type Call = Schemas['WalletTransaction'];

const RESOLVE_FIRST =
  'The database was restored, so the service cannot know what was paid after the backup. First resolve whatever ' +
  'the wallet has already settled, or you have paid by hand. On a copy of the database, release nothing.';

const subjectOf = ({ kind, accountId }: Call, amount: string): string =>
  `the ${kind} of ${amount} for ${accountId}`;

function adviceOnPaying({ id, kind, amount, debitIds }: Call): string {
  if (kind === 'rollback') {
    return (
      `A rollback returns a stake that your wallet may never have taken. Pay only if your wallet took debit ` +
      `${debitIds.join(', ')} and has not returned it. The rollback itself is transaction ${id}.`
    );
  }
  if (amount === 0)
    return `There is nothing to pay. Transaction ${id} only tells your wallet how the round went.`;
  return `A call whose answer was lost may have been applied, so pay only if your wallet's own records lack the transaction ${id}.`;
}

export function resolveAction(client: BaccaratClient, call: Call, amount: string): Action {
  const [{ id }, subject] = [call, subjectOf(call, amount)];
  const advice = adviceOnPaying(call);
  return {
    title: `Resolve ${subject}`,
    confirmation: {
      text: `The service stops sending it, and it is then yours to settle by hand. ${advice}`,
      buttonLabel: 'Stop sending it',
      needsReason: true,
    },
    async send(input, reason) {
      await client.post('/v1/wallet-transactions/{id}/resolve', { ...input, path: { id }, body: { reason } });
      return { text: `You resolved ${subject}. ${advice}` };
    },
  };
}

export function releaseAction(client: BaccaratClient, call: Call, amount: string): Action {
  const [{ id }, subject] = [call, subjectOf(call, amount)];
  return {
    title: `Release ${subject}`,
    confirmation: { text: RESOLVE_FIRST, buttonLabel: 'Send it', needsReason: true },
    async send(input, reason) {
      await client.post('/v1/wallet-transactions/{id}/release', { ...input, path: { id }, body: { reason } });
      return { text: `You released ${subject}. Its transaction is ${id}.` };
    },
  };
}

export const releaseAllAction = (client: BaccaratClient): Action => ({
  title: 'Release all held calls',
  confirmation: { text: RESOLVE_FIRST, buttonLabel: 'Send them all', needsReason: true },
  async send(input, reason) {
    await client.post('/v1/wallet-transactions/release', { ...input, body: { reason } });
    return { text: 'You released all held calls.' };
  },
});

export const retryAction = (client: BaccaratClient, brandId: string | null, hasBrands: boolean): Action => ({
  title: hasBrands ? `Retry the calls of ${brandId ?? 'the house'} now` : 'Retry now',
  async send(input) {
    const body = { brandId: brandId ?? undefined };
    const { retried } = await client.post('/v1/wallet-transactions/retry', { ...input, body });
    if (retried === 0) return { text: 'No call was waiting for its next attempt.' };
    const calls = retried === 1 ? '1 call' : `${retried} calls`;
    return { text: `You had ${calls} sent again. A call leaves the list once the wallet confirms it.` };
  },
});
