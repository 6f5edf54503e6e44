import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Instance } from '../../harness/instance.js';
import type { Credential } from '../model/judge-access.js';
import type { Random } from '../random.js';
import { describeRequest, type Network, type Verdict } from './network.js';
import type { Request } from './send.js';

/** Shorter than most freezes, so that a repeat overlaps its first attempt. */
const PATIENCE_MS = 2000;
const GIVE_UP_MS = 90_000;

type Attempt = Promise<Verdict | null>;

/** Returns what to show for the next attempt. That may mean signing in again. */
export type Bearer = () => Credential | Promise<Credential>;

/** A token is signed anew for each repeat, and the master key may have changed between them. */
const withoutToken = (text: string): object => ({
  ...(JSON.parse(text) as object),
  token: null,
  launchUrl: null,
});

/** The first attempt to end, or undefined if none does in time. Patience grows, lest repeats swamp a slow service. */
function firstToEnd(inFlight: Set<Attempt>): Promise<Verdict | null | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, PATIENCE_MS * 3 ** (inFlight.size - 1), undefined);
    Promise.race(inFlight)
      .finally(() => clearTimeout(timer))
      .then(resolve, reject);
  });
}

/** One caller. It sends each request again, to any instance, until the answer is definite. */
export class Client {
  private instance?: Instance;
  private keyCount = 0;

  /** `random` must not be the stream that chooses the requests, since retries depend on timing. */
  constructor(
    private readonly name: string,
    private readonly bearer: Bearer,
    private readonly network: Network,
    private readonly random: Random,
  ) {}

  /** Bodies carry the key too where they can, so that a stray row names the request that made it. */
  newKey(): string {
    return `${this.name}-${++this.keyCount}`;
  }

  async readText(path: string): Promise<string> {
    const verdict = await this.ask({ method: 'GET', path });
    if ('refusal' in verdict) throw new Error(`GET ${path} was refused: ${verdict.refusal}`);
    return verdict.text;
  }

  async read<Answer>(path: string): Promise<Answer> {
    return JSON.parse(await this.readText(path)) as Answer;
  }

  /** Returns the code, if it is refused. */
  async post<Answer extends object>(path: string, body = {}, key = this.newKey()): Promise<Answer | string> {
    const verdict = await this.ask({ method: 'POST', path, key, body });
    return 'refusal' in verdict ? verdict.refusal : (JSON.parse(verdict.text) as Answer);
  }

  /** For a request that nothing should refuse. */
  async demand<Answer>(method: 'POST' | 'PATCH', path: string, body: object): Promise<Answer> {
    const key = method === 'POST' ? this.newKey() : undefined;
    const verdict = await this.ask({ method, path, key, body });
    if ('refusal' in verdict) throw new Error(`${method} ${path} was refused: ${verdict.refusal}`);
    return JSON.parse(verdict.text) as Answer;
  }

  async delete(path: string): Promise<void> {
    const verdict = await this.ask({ method: 'DELETE', path });
    if ('refusal' in verdict) throw new Error(`DELETE ${path} was refused: ${verdict.refusal}`);
  }

  private async ask(request: Request): Promise<Verdict> {
    const successes: { text: string }[] = [];
    const inFlight = new Set<Attempt>();
    const deadline = Date.now() + GIVE_UP_MS;
    for (let repeats = 0; Date.now() < deadline; repeats++) {
      const credential = await this.bearer();
      const attempt: Attempt = this.attempt(request, credential, successes, repeats > 0).finally(() =>
        inFlight.delete(attempt),
      );
      const verdict = await firstToEnd(inFlight.add(attempt));
      if (verdict && 'refusal' in verdict) {
        // A refusal is not stored, so an attempt that a frozen instance still holds can yet succeed.
        await Promise.all(inFlight);
        if (successes[0]) this.network.seen.add('refusal overtaken by an earlier attempt');
        return successes[0] ?? verdict;
      }
      // A PATCH has no key, so an attempt that came late would undo the next change.
      if (verdict && request.method === 'PATCH') await Promise.all(inFlight);
      if (verdict && !(request.key && this.network.losesAnswer())) return verdict;
      if (verdict !== undefined) await sleep(this.random.between(10, Math.min(100 * 2 ** repeats, 2000)));
    }
    throw new Error(`${describeRequest(request)} had no definite answer in ${GIVE_UP_MS / 1000} seconds.`);
  }

  /** Answers that were lost or came late are compared too, though the client does not act on them. */
  private async attempt(
    request: Request,
    credential: Credential,
    successes: { text: string }[],
    isRepeat: boolean,
  ): Promise<Verdict | null> {
    const instance = this.chooseInstance(isRepeat);
    const hadSucceeded = successes.length > 0;
    const verdict = instance ? await this.network.attempt(instance, request, credential) : null;
    if (!verdict || !request.key) return verdict;

    const [first] = successes;
    if ('text' in verdict) successes.push(verdict);
    if (!first) return verdict;
    const differs =
      'text' in verdict
        ? !isDeepStrictEqual(withoutToken(first.text), withoutToken(verdict.text))
        : hadSucceeded;
    if (differs) {
      const second = 'text' in verdict ? verdict.text : verdict.refusal;
      const answers = `${describeRequest(request)}\nfirst ${first.text}\nthen  ${second}`;
      this.network.findings.add('One key got two different answers', answers);
    }
    return verdict;
  }

  /** Mostly the same one, or a single frozen instance would soon hold up every client. */
  private chooseInstance(isRepeat: boolean): Instance | undefined {
    const { instances } = this.network;
    if (isRepeat || !this.instance || !instances.has(this.instance) || this.random.chance(0.05)) {
      this.instance = this.random.pick([...instances]);
    }
    return this.instance;
  }
}
