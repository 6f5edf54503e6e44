import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Instance } from '../../harness/instance.js';
import type { Credential } from '../model/check-access.js';
import type { Random } from '../support/random.js';
import type { Network, DefiniteResponse } from './network.js';
import { describeRequest, type Request } from './send.js';

/** This is shorter than most freezes, so that a retry overlaps its first attempt. */
const RETRY_AFTER_MS = 2000;
const GIVE_UP_MS = 90_000;

type Attempt = Promise<DefiniteResponse | null>;

/** Returns the credential for the next attempt, and signs in again if necessary. */
export type CredentialSource = () => Credential | Promise<Credential>;

/**
 * Tokens are ignored in comparisons. Each retry gets a newly signed one, and the master key may have changed
 * meanwhile.
 */
const withoutToken = (text: string): object => ({
  ...(JSON.parse(text) as object),
  token: null,
  launchUrl: null,
});

/**
 * Returns the first attempt to end, or undefined on a timeout. The timeout grows, so that retries do not overload a
 * slow service.
 */
function firstToEnd(inFlight: Set<Attempt>): Promise<DefiniteResponse | null | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, RETRY_AFTER_MS * 3 ** (inFlight.size - 1), undefined);
    Promise.race(inFlight)
      .finally(() => clearTimeout(timer))
      .then(resolve, reject);
  });
}

/** One caller. It retries each request, on any instance, until the response is definite. */
export class Client {
  private instance?: Instance;
  private keyCount = 0;

  /** `random` must not be the stream that chooses the requests, since retries depend on timing. */
  constructor(
    private readonly name: string,
    private readonly bearer: CredentialSource,
    private readonly network: Network,
    private readonly random: Random,
  ) {}

  /** Returns a new idempotency key. Bodies carry it too where they can, so that an unexpected row names its request. */
  newKey(): string {
    return `${this.name}-${++this.keyCount}`;
  }

  async readText(path: string): Promise<string> {
    const outcome = await this.ask({ method: 'GET', path });
    if ('refusal' in outcome) throw new Error(`GET ${path} was refused: ${outcome.refusal}`);
    return outcome.text;
  }

  async read<Body>(path: string): Promise<Body> {
    return JSON.parse(await this.readText(path)) as Body;
  }

  /** Returns the response's body, or the refusal code. */
  async post<Body extends object>(path: string, body = {}, key = this.newKey()): Promise<Body | string> {
    const outcome = await this.ask({ method: 'POST', path, key, body });
    return 'refusal' in outcome ? outcome.refusal : (JSON.parse(outcome.text) as Body);
  }

  /** Sends a request that must succeed, and throws if it is refused. */
  async mustSucceed<Body>(method: 'POST' | 'PATCH', path: string, body: object): Promise<Body> {
    const key = method === 'POST' ? this.newKey() : undefined;
    const outcome = await this.ask({ method, path, key, body });
    if ('refusal' in outcome) throw new Error(`${method} ${path} was refused: ${outcome.refusal}`);
    return JSON.parse(outcome.text) as Body;
  }

  async delete(path: string): Promise<void> {
    const outcome = await this.ask({ method: 'DELETE', path });
    if ('refusal' in outcome) throw new Error(`DELETE ${path} was refused: ${outcome.refusal}`);
  }

  private async ask(request: Request): Promise<DefiniteResponse> {
    const successes: { text: string }[] = [];
    const inFlight = new Set<Attempt>();
    const deadline = Date.now() + GIVE_UP_MS;
    for (let repeats = 0; Date.now() < deadline; repeats++) {
      const credential = await this.bearer();
      const attempt: Attempt = this.attempt(request, credential, successes, repeats > 0).finally(() =>
        inFlight.delete(attempt),
      );
      const outcome = await firstToEnd(inFlight.add(attempt));
      if (outcome && 'refusal' in outcome) {
        // A refusal is not stored, so an earlier attempt that a frozen instance holds may still succeed.
        await Promise.all(inFlight);
        if (successes[0]) this.network.seen.add('refusal overtaken by an earlier attempt');
        return successes[0] ?? outcome;
      }
      // A PATCH has no idempotency key, so a late attempt would undo the next change.
      if (outcome && request.method === 'PATCH') await Promise.all(inFlight);
      if (outcome && !(request.key && this.network.losesAnswer())) return outcome;
      if (outcome !== undefined) await sleep(this.random.between(10, Math.min(100 * 2 ** repeats, 2000)));
    }
    throw new Error(`${describeRequest(request)} had no definite answer in ${GIVE_UP_MS / 1000} seconds.`);
  }

  /** Lost and late responses are also compared, although the client does not act on them. */
  private async attempt(
    request: Request,
    credential: Credential,
    successes: { text: string }[],
    isRepeat: boolean,
  ): Promise<DefiniteResponse | null> {
    const instance = this.chooseInstance(isRepeat);
    const hadSucceeded = successes.length > 0;
    const outcome = instance ? await this.network.attempt(instance, request, credential) : null;
    if (!outcome || !request.key) return outcome;

    const [first] = successes;
    if ('text' in outcome) successes.push(outcome);
    if (!first) return outcome;
    const differs =
      'text' in outcome
        ? !isDeepStrictEqual(withoutToken(first.text), withoutToken(outcome.text))
        : hadSucceeded;
    if (differs) {
      const second = 'text' in outcome ? outcome.text : outcome.refusal;
      const answers = `${describeRequest(request)}\nfirst ${first.text}\nthen  ${second}`;
      this.network.findings.add('One key got two different answers', answers);
    }
    return outcome;
  }

  /**
   * A client mostly stays with one instance, because otherwise a single frozen instance would soon block every
   * client.
   */
  private chooseInstance(isRepeat: boolean): Instance | undefined {
    const { instances } = this.network;
    if (isRepeat || !this.instance || !instances.has(this.instance) || this.random.chance(0.05)) {
      this.instance = this.random.pick([...instances]);
    }
    return this.instance;
  }
}
