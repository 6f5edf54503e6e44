import type { Instance } from '../../harness/instance.js';
import { eventually } from '../../harness/processes.js';
import type { Findings } from '../support/findings.js';
import type { Credential } from '../model/check-access.js';
import { Counter } from '../support/counter.js';
import { ArchivedAnswers } from './archived-answers.js';
import { describeRequest, type Request, send } from './send.js';

/** A response after which a client stops retrying. */
export type DefiniteResponse = { text: string } | { refusal: string };

const RETRYABLE_CODES = ['unavailable', 'wallet-unavailable', 'not-logged-yet', 'request-in-progress'];

/** The instance's log line for the request that a 500 names. The log is written a moment after the answer. */
function loggedCause(instance: Instance, problem: string): Promise<string> {
  const requestId = /report request ([\w-]+)/.exec(problem)?.[1] ?? problem;
  const findLine = (): string | null =>
    instance.log.split('\n').find((line) => line.includes(requestId)) ?? null;
  return eventually(findLine, 1000).then(
    (line) => `\n${line}`,
    () => '',
  );
}

/** Sends the requests of all clients to the instances, and checks every response. */
export class Network {
  readonly seen = new Counter();
  readonly attemptsInFlight = new Map<Promise<unknown>, Instance>();
  readonly archived: ArchivedAnswers;
  /** This many of the next successful writes will lose their response. */
  answersToLose = 0;
  /** For the report, if the service never recovers. */
  latestProblem = 'none';

  constructor(
    readonly instances: ReadonlySet<Instance>,
    readonly findings: Findings,
  ) {
    this.archived = new ArchivedAnswers(findings);
  }

  /**
   * Returns null if the outcome is unknown. A 401 says nothing about earlier attempts, so the model checks it later.
   */
  async attempt(
    instance: Instance,
    request: Request,
    credential: Credential,
  ): Promise<DefiniteResponse | null> {
    const sentAtMs = performance.now();
    this.archived.sending(request);
    const sent = send(instance.url, request, credential.secret);
    this.attemptsInFlight.set(sent, instance);
    const response = await sent;
    this.attemptsInFlight.delete(sent);

    if (response === 'silent') this.findings.add('A request was never answered', describeRequest(request));
    if (typeof response === 'string') {
      this.seen.add('broken connection');
      return null;
    }
    const { status, text, isReplay } = response;
    if (isReplay) this.seen.add('replayed');
    if (status < 300) {
      credential.acceptedAtMs = Math.max(credential.acceptedAtMs ?? 0, sentAtMs);
      if (!isReplay) this.archived.performed(request, sentAtMs);
      return { text };
    }

    const { code, archivedBefore } = JSON.parse(text) as { code: string; archivedBefore?: string };
    this.seen.add(code);
    this.latestProblem = text;
    if (status === 401) credential.refusedAtMs ??= performance.now();
    if (status === 401 || RETRYABLE_CODES.includes(code)) return null;
    if (status === 410 && code === 'archived')
      return this.archived.isRefusal(request, archivedBefore) ? { refusal: code } : null;
    if (![409, 422].includes(status) || code === 'idempotency-key-reused') {
      const logged = status === 500 ? await loggedCause(instance, text) : '';
      this.findings.add(`A sound request got ${status}`, `${describeRequest(request)}: ${text}${logged}`);
    }
    return status < 500 ? { refusal: code } : null;
  }

  losesAnswer(): boolean {
    if (this.answersToLose === 0) return false;
    this.answersToLose--;
    return true;
  }
}
