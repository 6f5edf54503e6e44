import { OutcomeUnknown, type PendingHand, Unreachable } from '#client';
import type { Wager } from '#client/rules';
import { readStored, writeStored } from '../parts/storage.js';
import { sleep } from './connection.js';

/** A bet that is ready to send. `askedAtMs` is on the browser's clock. */
export type Pending = { askedAtMs: number; chips: Wager[] } & (
  { hand: PendingHand } | { roundId: string; idempotencyKey: string }
);

/** A bet is sent or resent only for this long after the click. After that, the bettor may no longer want it. */
const FRESH_MS = 10_000;
const RETRY_MS = 1000;

const isFresh = ({ askedAtMs }: Pending): boolean => Math.abs(Date.now() - askedAtMs) < FRESH_MS;

/** Returns the bet that a reload interrupted, if it is still fresh. */
export function pendingAt(place: string): Pending | null {
  const pending = readStored(`pending:${place}`) as Pending | null;
  return pending && isFresh(pending) ? pending : null;
}

/** Sends a bet under one idempotency key until its outcome is known or it is too old. The bet is stored meanwhile. */
export async function sendWhileFresh(
  place: string,
  pending: Pending,
  isRepeat: boolean,
  send: (isRepeat: boolean) => Promise<void>,
): Promise<void> {
  let doubt = isRepeat ? new OutcomeUnknown(null, null) : undefined;
  writeStored(`pending:${place}`, pending);
  try {
    while (isFresh(pending)) {
      try {
        await send(doubt !== undefined);
        return;
      } catch (error) {
        if (!(error instanceof OutcomeUnknown)) throw error;
        doubt = error;
      }
      await sleep(RETRY_MS);
    }
    throw doubt ?? new Unreachable('The bet was not sent in time.');
  } finally {
    writeStored(`pending:${place}`, null);
  }
}
