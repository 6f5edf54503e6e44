// What the operator can do with a wallet call that is held or stuck.
import type { BaccaratClient, Schemas } from '#client';
import type { Action } from './confirm-dialog.js';

type Call = Schemas['WalletTransaction'];

const RESOLVE_FIRST =
  'The database was restored, so the service cannot know what was paid after the backup. First resolve whatever ' +
  'the wallet has already settled, or you have paid by hand. On a copy of the database, release nothing.';

const subjectOf = ({ kind, accountId }: Call, amount: string): string =>
  `the ${kind} of ${amount} for ${accountId}`;

export function resolveAction(client: BaccaratClient, call: Call, amount: string): Action {
  const [{ id }, subject] = [call, subjectOf(call, amount)];
  const text =
    `The service stops sending it, and the money is then yours to settle by hand. A call whose answer was lost may ` +
    `have been applied, so pay only if your wallet's own records lack the transaction ${id}.`;
  return {
    title: `Resolve ${subject}`,
    successMessage: `Resolved ${subject}. Its transaction is ${id}.`,
    confirmation: { text, buttonLabel: 'Stop sending it', needsReason: true },
    send: (input, reason) =>
      client.post('/v1/wallet-transactions/{id}/resolve', { ...input, path: { id }, body: { reason } }),
  };
}

export function releaseAction(client: BaccaratClient, call: Call, amount: string): Action {
  const [{ id }, subject] = [call, subjectOf(call, amount)];
  return {
    title: `Release ${subject}`,
    successMessage: `Released ${subject}. Its transaction is ${id}.`,
    confirmation: { text: RESOLVE_FIRST, buttonLabel: 'Send it', needsReason: true },
    send: (input, reason) =>
      client.post('/v1/wallet-transactions/{id}/release', { ...input, path: { id }, body: { reason } }),
  };
}

export const releaseAllAction = (client: BaccaratClient): Action => ({
  title: 'Release all held calls',
  successMessage: 'Released all held calls.',
  confirmation: { text: RESOLVE_FIRST, buttonLabel: 'Send them all', needsReason: true },
  send: (input, reason) => client.post('/v1/wallet-transactions/release', { ...input, body: { reason } }),
});
