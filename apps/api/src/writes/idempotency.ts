// A request with an idempotency key leaves a row in the table `request`, in the same commit as its effects.

import { Refusal, type RequestRow, type RowChange, State } from '#casino';
import { accountOf, brandOf, type Caller } from '../auth/caller.js';
import { idOfText } from '../database/ids.js';
import type { Job } from './job.js';

/**
 * Returns the id of the caller's `request` row. Idempotency keys are separate for each account and each brand. All of
 * the house's API keys share one set.
 */
export function requestIdOf(caller: Caller | null): string | null {
  if (!caller?.idempotency) return null;
  const brandId = brandOf(caller);
  const owner = accountOf(caller) ?? (brandId ? [brandId] : null);
  return idOfText(JSON.stringify([owner, caller.idempotency.key]));
}

export const keyReused = (): Refusal =>
  new Refusal(
    'idempotency-key-reused',
    'This Idempotency-Key was used for a different request. Give each request its own.',
  );

const hashOf = (fingerprint: unknown[] = []): string => idOfText(JSON.stringify(fingerprint));

/** Returns the row of the earlier request that this one repeats, if there is one. Throws if it cannot be replayed. */
export function findEarlierRequest(job: Job, state: State): RequestRow | undefined {
  const earlier =
    job.requestId && !job.plan.continuesRequest ? state.find('request', job.requestId) : undefined;
  if (!earlier) return undefined;
  const hasFingerprint = (values?: unknown[]): boolean => earlier.fingerprint === hashOf(values);
  const isRepeat =
    hasFingerprint(job.plan.fingerprint) ||
    job.plan.repeatsOlderRequest?.({ response: earlier.answer, hasFingerprint }, state);
  if (!isRepeat) throw keyReused();
  if (earlier.answer === null) {
    throw new Refusal(
      'request-in-progress',
      "The first request with this key is waiting for the casino's wallet. Send it again shortly.",
    );
  }
  return earlier;
}

/** Returns the row that stores the response for a repeat, or nothing if the request has no idempotency key. */
export function rowsToStoreResponse(job: Job, response: unknown, now: string): RowChange[] {
  const { requestId: id, plan } = job;
  if (!id) return [];
  const answer = plan.toStoredResponse ? plan.toStoredResponse(response) : response;
  return [['request', { id, fingerprint: hashOf(plan.fingerprint), answer, createdAt: now }]];
}
