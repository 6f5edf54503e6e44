import { isRefused, OutcomeUnknown, Refused, Unreachable } from './errors.js';
import type { Problem } from './schemas.js';
import { backoffMs, pause, Watchdog } from './timers.js';

export interface ClientOptions {
  /** The service's URL, without `/v1`. */
  baseUrl: string;
  /** An API key or an account token. A function is called before each attempt, so it can renew a token. */
  token?: string | (() => string | Promise<string>);
  /** The number of attempts after the first. The default is 4. */
  retries?: number;
  /** The time limit of each attempt. The default is 30 seconds. */
  timeoutMs?: number;
  /** The client stops retrying if `Retry-After` is longer than this. The default is 30 seconds. */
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
 * A proxy's error page and a missing response count as server errors, like a 5xx. `wallet-unavailable` does not
 * count: it means that nothing was staked, and each retry would debit the wallet again.
 */
const isServerError = (error: unknown): boolean =>
  !isRefused(error) || (error.status >= 500 && error.code !== 'wallet-unavailable');

export const isTransient = (error: unknown): boolean =>
  isServerError(error) || isRefused(error, 'rate-limited', 'round-too-soon', 'request-in-progress');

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

  /**
   * Sends a request with retries. `read` runs inside each attempt, because a truncated response counts as no
   * response.
   */
  async send<Value>(
    call: Call,
    read: (response: Response, closeRequest: () => void) => Promise<Value>,
  ): Promise<Value> {
    const { retries, timeoutMs, maxWaitMs } = this.options;
    const { method, signal, idempotencyKey = null } = call;
    const canRepeat = method === 'GET' || idempotencyKey !== null;
    let isOutcomeUnknown = call.isRepeat ?? false;
    // An invalid URL or header is the caller's mistake. It throws here, so it is never reported as an unknown
    // outcome.
    this.urlOf(call);
    new Headers({ 'idempotency-key': idempotencyKey ?? '' });

    for (let failures = 0; !signal?.aborted; failures++) {
      const watchdog = new Watchdog(signal);
      try {
        const attempt = this.open(call, watchdog.signal).then((response) => read(response, watchdog.abort));
        return await watchdog.guard(timeoutMs, attempt);
      } catch (error) {
        watchdog.abort();
        if (isServerError(error) || isRefused(error, 'request-in-progress'))
          isOutcomeUnknown = method !== 'GET';
        // The service gives these refusals before it looks up the idempotency key, so they say nothing about an
        // earlier attempt.
        else if (!isRefused(error, 'unauthenticated', 'forbidden', 'rate-limited')) isOutcomeUnknown = false;
        if (signal?.aborted) break;

        const waitMs = waitBeforeRetryMs(error, failures);
        const mayRetry = isTransient(error) && (canRepeat || !isOutcomeUnknown);
        if (!mayRetry || failures >= retries || waitMs > maxWaitMs) {
          throw isOutcomeUnknown ? new OutcomeUnknown(idempotencyKey, error) : this.toClientError(error);
        }
        await pause(waitMs, signal);
      }
    }
    throw isOutcomeUnknown ? new OutcomeUnknown(idempotencyKey, signal.reason) : signal.reason;
  }

  /** Makes one attempt, and returns as soon as the headers of a successful response arrive. */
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
      // URL parsing drops empty and dot segments, so the request would reach another route.
      if (/^\.{0,2}$/.test(value)) throw new TypeError(`${route} needs a value for path.${name}.`);
      return encodeURIComponent(value);
    });
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
    return `${this.options.baseUrl}${filled}${search && `?${search}`}`;
  }

  private toClientError(cause: unknown): Error {
    if (isRefused(cause)) return cause;
    return new Unreachable(`Cannot reach ${this.options.baseUrl}: ${(cause as Error).message}`, { cause });
  }
}
