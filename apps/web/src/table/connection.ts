import { QueryCache, QueryClient, type QueryFilters } from '@tanstack/preact-query';
import { BaccaratClient, isRefused, RoundChecker } from '#client';
import { readStored, writeStored } from '../parts/storage.js';
import type { Login } from './token.js';

// Together these bring the page up to date within five seconds of the network's return.
const POLL_MS = 3000;
const RETRY_MS = 500;
const QUICK_TIMEOUT_MS = 3500;

export const sleep = (durationMs: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, durationMs));

/** Returns a `refetchInterval`. */
export const every =
  (durationMs: number | false) =>
  ({ state }: { state: { status: string } }): number | false =>
    state.status === 'error' ? RETRY_MS : durationMs;

/** Holds the clients and query cache of one login. Neither client retries: queries retry, and so does a recent bet. */
export class Connection {
  /** This client has a short timeout, for reads that are polled or retried. */
  readonly pollingClient: BaccaratClient;
  /** This client has the default timeout, for requests that may wait on a wallet or take long. */
  readonly client: BaccaratClient;
  readonly checker: RoundChecker;
  readonly queries: QueryClient;
  readonly beaconChains = [readStored('beaconChain')].filter((hash) => typeof hash === 'string');
  private clockOffsetMs?: number;

  constructor(
    readonly login: Login,
    readonly onEnded: () => void,
  ) {
    this.pollingClient = this.clientWith(QUICK_TIMEOUT_MS);
    this.client = this.clientWith();
    this.checker = new RoundChecker(this.pollingClient, { beaconChains: this.beaconChains });
    const failed = new WeakSet();
    this.queries = new QueryClient({
      queryCache: new QueryCache({
        onError(error, query) {
          failed.add(query);
          if (isRefused(error, 'unauthenticated')) onEnded();
        },
        onSuccess: (_, query) => failed.delete(query) && void this.restartSlowQueries(),
      }),
      defaultOptions: {
        queries: {
          retry: false,
          refetchInterval: every(POLL_MS),
          // A browser's idea of being online is only a hint.
          networkMode: 'always',
          refetchOnReconnect: true,
        },
      },
    });
  }

  /** Returns the time on the service's clock, because a phone's clock may be minutes off. */
  now(): number {
    return Date.now() + (this.clockOffsetMs ?? 0);
  }

  setClock(serverTime: string): void {
    this.clockOffsetMs = Date.parse(serverTime) - Date.now();
  }

  /** The money is read after the table, or it would give a result away before the cards. */
  async markStale(): Promise<void> {
    await this.queries.invalidateQueries({ queryKey: ['table'] });
    void this.queries.invalidateQueries({ queryKey: ['money'] });
  }

  /**
   * Renews the token whenever half of its remaining time has passed, so that a failure leaves time for more attempts.
   */
  async keepTokenFresh(signal: AbortSignal): Promise<void> {
    const { login } = this;
    while (login.sessionId) {
      await sleep(Math.max(1000, (login.expiresAtMs - this.now()) / 2));
      const path = { id: login.sessionId };
      const next = await this.pollingClient
        .post('/v1/sessions/{id}/refresh', { path, signal })
        .catch(() => null);
      if (signal.aborted) return;
      if (next) Object.assign(login, { token: next.token, expiresAtMs: Date.parse(next.expiresAt) });
      writeStored('token', login.token);
    }
  }

  /** The request outlives the page, which may be on its way back to the casino. */
  async endSession(id: string): Promise<void> {
    await this.clientWith(QUICK_TIMEOUT_MS, true)
      .post('/v1/sessions/{id}/end', { path: { id } })
      // If the request fails, the token is forgotten so that a reload cannot continue the session, which then
      // expires.
      .catch(() => writeStored('token', null));
    this.onEnded();
  }

  /** Restarts slow queries once the service is back, because their connection may be dead. */
  private async restartSlowQueries(): Promise<void> {
    const slowQueries: QueryFilters = {
      type: 'active',
      stale: true,
      predicate: ({ queryKey }) => queryKey[0] === 'money' || queryKey[0] === 'check',
    };
    await this.queries.cancelQueries(slowQueries);
    await this.queries.refetchQueries(slowQueries);
  }

  private clientWith(timeoutMs?: number, keepalive = false): BaccaratClient {
    return new BaccaratClient({
      baseUrl: new URL('.', location.href).href,
      token: () => this.login.token,
      retries: 0,
      timeoutMs,
      fetch: async (url, init) => {
        const response = await fetch(url, { ...init, keepalive });
        const date = response.headers.get('date');
        // The Date header is accurate to a second. A shared table's snapshot later gives a more precise time.
        if (date && response.ok && this.clockOffsetMs === undefined) this.setClock(date);
        return response;
      },
    });
  }
}
