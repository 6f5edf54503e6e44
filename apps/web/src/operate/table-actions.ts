// What the operator can do at a table. An action keeps the round that was shown, so it never hits a later round.
import type { BaccaratClient } from '#client';
import { resultInWords } from '../parts/names.js';
import type { Action, ShownRound } from './action.js';
import type { TableState } from './table-words.js';

export const statusAction = (
  client: BaccaratClient,
  { id, name }: TableState,
  status: 'open' | 'paused',
): Action => ({
  title: `${status === 'open' ? 'Resume' : 'Pause'} ${name}`,
  async send() {
    await client.patch('/v1/tables/{id}', { path: { id }, body: { status } });
    return { text: `You ${status === 'open' ? 'resumed' : 'paused'} ${name}.` };
  },
});

export const openAction = (client: BaccaratClient, { id, name }: TableState): Action => ({
  title: `Open a round at ${name}`,
  async send(input) {
    const round = await client.post('/v1/tables/{id}/rounds', { ...input, path: { id } });
    return { text: `You opened round ${round.number} at ${name}.`, round };
  },
});

export const dealAction = (
  client: BaccaratClient,
  { name, game }: TableState,
  round: ShownRound,
): Action => ({
  title: `Deal the round at ${name}`,
  round,
  confirmation: {
    text: `Betting on round ${round.number} ends, and every bet is settled. This cannot be undone.`,
    buttonLabel: 'Deal and pay',
  },
  async send(input) {
    const dealt = await client.post('/v1/rounds/{id}/deal', { ...input, path: { id: round.id } });
    const subject = `Round ${round.number} at ${name}`;
    return dealt.void
      ? {
          text: `${subject} could not be dealt, so every bet is refunded. ${dealt.void.reason}`,
          isFailure: true,
        }
      : { text: `${subject} is dealt: ${resultInWords(dealt, game)}.` };
  },
});

export const voidAction = (client: BaccaratClient, { name }: TableState, round: ShownRound): Action => ({
  title: `Void the round at ${name}`,
  round,
  confirmation: {
    text: `Every bet on round ${round.number} is refunded. This cannot be undone.`,
    buttonLabel: 'Void and refund',
    needsReason: true,
  },
  async send(input, reason) {
    await client.post('/v1/rounds/{id}/void', { ...input, path: { id: round.id }, body: { reason } });
    return { text: `Round ${round.number} at ${name} is void.` };
  },
});
