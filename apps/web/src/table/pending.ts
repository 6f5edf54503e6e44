import { OutcomeUnknown, type ShoePosition, Unreachable } from '#client';
import type { Wager } from '#client/rules';
import { readStored, writeStored } from '../parts/storage.js';
import { sleep } from './connection.js';

/** The terms of a solo hand. `position` is the shoe as it was seen before the client seed was made. */
export interface SoloTerms {
  position: ShoePosition;
  rulesVersion: number;
  clientSeed: string;
}

/** A bet that is ready to send. `askedAtMs` is on the browser's clock. */
export type Pending = { askedAtMs: number; chips: Wager[]; idempotencyKey: string } & (
  { solo: SoloTerms } | { roundId: string }
);

/** A bet is sent or resent only for this long after the click. After that, the bettor may no longer want it. */
const FRESH_MS = 10_000;
const RETRY_MS = 1000;

const isFresh = ({ askedAtMs }: Pending): boolean => Math.abs(Date.now() - askedAtMs) < FRESH_MS;

/** Returns the bet that a reload interrupted, if it is still fresh. */
export function pendingAt(place: string): Pending | null {
  const pending = readStored(`pending:${place}`) as Pending | null;
  return pending?.idempotencyKey && isFresh(pending) ? pending : null;
}

/** Sends a bet under one idempotency key until its outcome is known or it is too old. The bet is stored meanwhile. */
export async function sendWhileFresh<Result>(
  place: string,
  pending: Pending,
  isRepeat: boolean,
  send: (isRepeat: boolean) => Promise<Result>,
): Promise<Result> {
  let doubt = isRepeat ? new OutcomeUnknown(null, null) : undefined;
  writeStored(`pending:${place}`, pending);
  try {
    while (isFresh(pending)) {
      try {
        return await send(doubt !== undefined);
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
