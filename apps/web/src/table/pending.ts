import { OutcomeUnknown, type PendingHand } from '#client';
import type { Wager } from '#client/rules';
import { recall, remember } from '../parts/storage.js';

export type Pending = { tableId: string; chips: Wager[] } & (
  { kind: 'solo'; hand: PendingHand } | { kind: 'shared'; roundId: string; idempotencyKey: string }
);

const RETRY_MS = 2000;

export const pendingOf = (accountId: string): Pending | null =>
  recall(`pending:${accountId}`) as Pending | null;

/**
 * Sends a bet until its fate is known. It is stored first and forgotten last, so that after a reload the
 * same request goes out under the same key.
 */
export async function sendUntilKnown<Answer>(
  accountId: string,
  pending: Pending,
  send: (isRepeat: boolean) => Promise<Answer>,
  { signal, onDoubt }: { signal: AbortSignal; onDoubt: (cause: unknown) => void },
): Promise<Answer> {
  const name = `pending:${accountId}`;
  let isRepeat = pendingOf(accountId) !== null;
  remember(name, pending);
  for (; ; isRepeat = true) {
    try {
      const answer = await send(isRepeat);
      remember(name, null);
      return answer;
    } catch (error) {
      if (signal.aborted) throw error;
      if (!(error instanceof OutcomeUnknown)) {
        remember(name, null);
        throw error;
      }
      onDoubt(error.cause);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
