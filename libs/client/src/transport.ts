import { isRefused, OutcomeUnknown, Refused, Unreachable } from './errors.js';
import type { Problem } from './schemas.js';
import { backoffMs, pause, Watchdog } from './waiting.js';

export interface ClientOptions {
  /** Where the service is, without `/v1`. */
  baseUrl: string;
  /** A key or an account token. A function is asked before each attempt, so it can renew a token. */
  token?: string | (() => string | Promise<string>);
  /** Attempts after the first. The default is 4. */
  retries?: number;
  /** For each attempt. The default is 30 seconds. */
  timeoutMs?: number;
  /** A longer `Retry-After` ends the retries. The default is 30 seconds. */
  maxWaitMs?: number;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface Call {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  route: string;
  path?: Record<string, string | number>;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  idempotencyKey?: string;
  isRepeat?: boolean;
  signal?: AbortSignal;
}

/**
 * A proxy's error page, or a request that got no answer, counts like a 5xx. `wallet-unavailable` does not: it says that
 * nothing was staked, and each repeat would debit the wallet again.
 */
const isServerFault = (error: unknown): boolean =>
  !isRefused(error) || (error.status >= 500 && error.code !== 'wallet-unavailable');

export const isTransient = (error: unknown): boolean =>
  isServerFault(error) || isRefused(error, 'rate-limited', 'round-too-soon', 'request-in-progress');

export const waitBeforeRetryMs = (error: unknown, failures: number): number =>
  Math.max(backoffMs(failures), isRefused(error) ? (error.retryAfterSeconds ?? 0) * 1000 : 0);

export class Transport {
  private readonly options;

  constructor({ retries = 4, timeoutMs = 30_000, maxWaitMs = 30_000, ...rest }: ClientOptions) {
    const baseUrl = new URL(rest.baseUrl).href.replace(/\/+$/, '');
    this.options = { ...rest, baseUrl, retries, timeoutMs, maxWaitMs };
  }

  useToken(token: string): void {
    this.options.token = token;
  }

  /** `read` is part of the attempt, since an answer that breaks off is as good as none. */
  async send<Value>(
    call: Call,
    read: (response: Response, hangUp: () => void) => Promise<Value>,
  ): Promise<Value> {
    const { retries, timeoutMs, maxWaitMs } = this.options;
    const { method, signal, idempotencyKey = null } = call;
    const canRepeat = method === 'GET' || idempotencyKey !== null;
    let isInDoubt = call.isRepeat ?? false;
    // What cannot even be sent is the caller's mistake, and leaves no doubt.
    this.urlOf(call);
    new Headers({ 'idempotency-key': idempotencyKey ?? '' });

    for (let failures = 0; !signal?.aborted; failures++) {
      const watchdog = new Watchdog(signal);
      try {
        const answer = this.open(call, watchdog.signal).then((response) => read(response, watchdog.abort));
        return await watchdog.guard(timeoutMs, answer);
      } catch (error) {
        watchdog.abort();
        if (isServerFault(error) || isRefused(error, 'request-in-progress')) isInDoubt = method !== 'GET';
        // These come before the service looks the key up, so they say nothing about an earlier attempt.
        else if (!isRefused(error, 'unauthenticated', 'forbidden', 'rate-limited')) isInDoubt = false;
        if (signal?.aborted) break;

        const waitMs = waitBeforeRetryMs(error, failures);
        const mayRetry = isTransient(error) && (canRepeat || !isInDoubt);
        if (!mayRetry || failures >= retries || waitMs > maxWaitMs) {
          throw isInDoubt ? new OutcomeUnknown(idempotencyKey, error) : this.explain(error);
        }
        await pause(waitMs, signal);
      }
    }
    throw isInDoubt ? new OutcomeUnknown(idempotencyKey, signal.reason) : signal.reason;
  }

  /** One attempt, as far as the headers of a successful answer. */
  async open(call: Call, signal: AbortSignal): Promise<Response> {
    const { token, fetch: request = fetch } = this.options;
    const secret = typeof token === 'function' ? await token() : token;
    const headers: Record<string, string> = {};
    if (secret) headers.authorization = `Bearer ${secret}`;
    if (call.idempotencyKey !== undefined) headers['idempotency-key'] = call.idempotencyKey;
    if (call.body !== undefined) headers['content-type'] = 'application/json';

    const body = call.body === undefined ? undefined : JSON.stringify(call.body);
    const response = await request(this.urlOf(call), { method: call.method, headers, body, signal });
    if (response.ok) return response;
    if (!response.headers.get('content-type')?.startsWith('application/problem+json')) {
      throw new Error(`Something other than the service answered with status ${response.status}.`);
    }
    const retryAfter = Number(response.headers.get('retry-after') ?? NaN);
    throw new Refused((await response.json()) as Problem, Number.isFinite(retryAfter) ? retryAfter : null);
  }

  private urlOf({ route, path = {}, query = {} }: Call): string {
    const filled = route.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = String(path[name] ?? '');
      // URLs drop such segments, which would reach another route.
      if (/^\.{0,2}$/.test(value)) throw new TypeError(`${route} needs a value for path.${name}.`);
      return encodeURIComponent(value);
    });
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
    return `${this.options.baseUrl}${filled}${search && `?${search}`}`;
  }

  private explain(cause: unknown): Error {
    if (isRefused(cause)) return cause;
    return new Unreachable(`Cannot reach ${this.options.baseUrl}: ${(cause as Error).message}`, { cause });
  }
}
