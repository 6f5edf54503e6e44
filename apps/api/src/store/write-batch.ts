import { RESTORED_MESSAGE } from './installation.js';
import type { Work } from './transaction.js';
import { tokenRevoked } from '../platform/access/caller.js';
import { Refusal } from '#casino';
import { Changes } from './changes.js';
import { commit } from './commit.js';
import { Draft, type Loaded } from './draft.js';
import type { Job, Outcome } from './job.js';
import { load } from './load.js';
import { checkAllLocked, lock } from './lock.js';

/** The one write path: lock, load, decide, commit. It takes two round trips, however much is written. */
export function writeBatch(jobs: Job[]): Work<{ outcomes: Outcome[]; changes: Changes }> {
  const needs = jobs.map(({ command }) => command.needs);
  const requestIds = jobs.map(({ request }) => request?.id).filter((id) => id !== undefined);

  return async (query, { sendLast }) => {
    const [locked, loaded] = await Promise.all([lock(query, needs), load(query, needs, requestIds)]);
    checkAllLocked(locked, needs, loaded);
    const changes = new Changes(loaded);
    const outcomes = jobs.map((job) => screen(job, loaded) ?? decide(job, loaded, changes));
    commit(sendLast, changes);
    return { outcomes, changes };
  };
}

/** Answers a job that must not be decided at all. */
function screen({ command, caller, request }: Job, { live, wasRestored }: Loaded): Outcome | undefined {
  if (wasRestored && !command.isRecovery) {
    return { error: new Refusal('unavailable', RESTORED_MESSAGE, { retryAfterSeconds: 10 }) };
  }
  if (caller?.role === 'account' && live.account.get(caller.accountId)?.tokenEpoch !== caller.tokenEpoch) {
    return { error: tokenRevoked() };
  }

  const earlier = request && live.request.get(request.id);
  if (!earlier || command.needs.debitId) return undefined;
  if (earlier.fingerprint !== request.fingerprint) {
    const detail = 'This Idempotency-Key was used for a different request. Give each request its own.';
    return { error: new Refusal('idempotency-key-reused', detail) };
  }
  if (earlier.answer === null) {
    const detail =
      "The first request with this key is waiting for the casino's wallet. Send it again shortly.";
    return { error: new Refusal('request-in-progress', detail) };
  }
  return { replay: earlier.answer };
}

function decide({ command, caller, request }: Job, loaded: Loaded, changes: Changes): Outcome {
  const draft = new Draft(loaded, caller?.role === 'operator' ? caller.name : null, request?.id ?? null);
  try {
    const answer = command.decide(draft);
    if (answer instanceof Refusal) return { error: answer };
    if (request) {
      const stored = draft.isUnfinished ? null : (command.memo?.shorten(answer) ?? answer);
      draft.put('request', { answer: stored, createdAt: draft.now, ...request });
    }
    changes.accept(draft);
    return { answer };
  } catch (error) {
    // A bug in one command must not fail its neighbours.
    return { error };
  }
}
