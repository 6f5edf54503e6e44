import {
  BaccaratClient,
  type Evidence,
  type LiveSeat,
  RoundChecker,
  type Seat,
  type Verification,
} from '#client';
import { readStored, writeStored } from '../parts/storage.js';
import { type Login, markLeft } from './token.js';

/** A read that began while the network was down must end soon, so that the next attempt can succeed. */
const QUICK_TIMEOUT_MS = 3500;

export const sleep = (durationMs: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, durationMs));

/** Holds the clients and the checker of one login. Neither client retries: the page decides what to send again. */
export class Connection {
  /** This client has a short timeout, for requests that the page retries. */
  readonly quickClient: BaccaratClient;
  /** This client has the default timeout, for requests that may wait on a wallet or take long. */
  readonly client: BaccaratClient;
  readonly checker: RoundChecker;
  /** The verdicts on the newest hands, by their `checkKey`. */
  readonly verifications = new Map<string, Verification>();
  /** What was known and sent for the newest solo hands, by their shoe and number. */
  readonly sentHands = new Map<string, Pick<Evidence, 'position' | 'sent'>>();
  readonly beaconChains = [readStored('beaconChain')].filter((hash) => typeof hash === 'string');
  private live?: LiveSeat;

  constructor(
    readonly login: Login,
    readonly onEnded: () => void,
  ) {
    this.quickClient = this.clientWith(QUICK_TIMEOUT_MS);
    this.client = this.clientWith();
    this.checker = new RoundChecker(this.quickClient, { beaconChains: this.beaconChains });
  }

  /** Returns the time on the service's clock, because a phone's clock may be minutes off. */
  now(): number {
    return this.live?.now() ?? Date.now();
  }

  /** Takes the seat's clock, and notes what was announced before the bets, to which each hand is later held. */
  noteSeat(live: LiveSeat, { table, shoe, round }: Seat): void {
    this.live = live;
    this.checker.noteTable(table);
    if (shoe) this.checker.noteShoe(shoe);
    if (round) this.checker.noteRound(round);
  }

  /**
   * Renews the token whenever half of its remaining time has passed, so that a failure leaves time for more attempts.
   */
  async keepTokenFresh(signal: AbortSignal): Promise<void> {
    const { login } = this;
    while (login.sessionId) {
      await sleep(Math.max(1000, (login.expiresAtMs - this.now()) / 2));
      const path = { id: login.sessionId };
      const next = await this.quickClient
        .post('/v1/sessions/{id}/refresh', { path, signal })
        .catch(() => null);
      if (signal.aborted) return;
      if (!next) continue;
      // A session lasts a day at most, and then no token expires later than this one.
      if (Date.parse(next.expiresAt) <= login.expiresAtMs) return;
      Object.assign(login, { token: next.token, expiresAtMs: Date.parse(next.expiresAt) });
      writeStored('token', login.token);
      // A stream ends with the token that opened it.
      this.live?.reconnect();
    }
  }

  /** The request outlives the page, which may be on its way back to the casino. */
  async endSession(): Promise<void> {
    const id = this.login.sessionId;
    if (!id) return;
    markLeft();
    await this.clientWith(QUICK_TIMEOUT_MS, true)
      .post('/v1/sessions/{id}/end', { path: { id } })
      // If the request fails, the session expires, because nothing refreshes it.
      .catch(() => null);
    this.onEnded();
  }

  private clientWith(timeoutMs?: number, keepalive = false): BaccaratClient {
    return new BaccaratClient({
      baseUrl: new URL('.', location.href).href,
      token: () => this.login.token,
      retries: 0,
      timeoutMs,
      fetch: (url, init) => fetch(url, { ...init, keepalive }),
    });
  }
}
