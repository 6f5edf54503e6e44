import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Beacon, type Chain, dueAtMs, QUICKNET, roundAt } from '#beacon';
import type { Beacons, RoundBeacon } from '#casino';
import { Settings } from '../config/settings.js';
import { Logger } from '../observability/logger.js';
import { Metrics } from '../observability/metrics.js';
import { NotOut, Relay } from './relay.js';
import { SignatureChecker } from './signature-checker.js';

const SIGNATURES_KEPT = 10_000;

/**
 * The next beacon is requested this early, since drand keeps the request open until it is published. Other
 * relays are polled.
 */
const EARLY_REQUEST_MS = 200;
const POLL_MS = 100;

/** A beacon normally comes about 850 ms after it is due. If it is later than this, the relays count as down. */
const GRACE_MS = 2000;

/** The pause also limits how many signature checks a dishonest relay can cause. */
const PAUSE_AFTER_FAILURE_MS = 1000;

/**
 * Fetches and verifies beacons from all relays in parallel, so one honest relay is enough. Without relays
 * it does nothing.
 */
@Injectable()
export class BeaconService implements Beacons, OnModuleInit, OnModuleDestroy {
  /** The chain is undefined until a relay has sent information that matches the hash in the settings. */
  chain: Chain | undefined;
  /** This is called when a new beacon has been verified. */
  onBeacon = (): void => undefined;
  /**
   * The beacons that open rounds wait for. Any that were missed in an outage or before a restart are
   * fetched.
   */
  awaited: RoundBeacon[] = [];

  private newest = { round: 0, seenAtMs: 0 };
  private readonly signatures = new LRUCache<number, string>({ max: SIGNATURES_KEPT });
  private readonly checker = new SignatureChecker();
  private readonly stopping = new AbortController();
  private running: Promise<void>[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {}

  get hasRelays(): boolean {
    return this.settings.beaconUrls.length > 0;
  }

  onModuleInit(): void {
    const { beaconUrls, beaconChain } = this.settings;
    if (!this.hasRelays) return;
    if (beaconChain === QUICKNET.hash) this.chain = QUICKNET;

    this.metrics.beaconUp.set({ chain: beaconChain }, 0);
    setMaxListeners(2 * beaconUrls.length, this.stopping.signal);
    this.running = beaconUrls
      .map((url) => new Relay(url, beaconChain))
      .flatMap((relay) => [this.follow(relay), this.fetchMissedBeacons(relay)]);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
    await this.checker.close();
  }

  /**
   * The time of the newest beacon comes from the clock, since a relay could present an old beacon as the
   * latest.
   */
  current(): { chain: Chain; newestAtMs: number } | undefined {
    const { chain, newest } = this;
    if (!chain || this.nowMs(chain) > dueAtMs(chain, newest.round + 1) + GRACE_MS) return undefined;
    return { chain, newestAtMs: dueAtMs(chain, roundAt(chain, this.nowMs(chain))) };
  }

  /**
   * Returns whether the beacon may be published already. If its chain's schedule is unknown here, it may
   * be.
   */
  isOut({ chain, round }: RoundBeacon): boolean {
    return this.chain?.hash !== chain || dueAtMs(this.chain, round) <= this.nowMs(this.chain);
  }

  signatureOf({ chain, round }: RoundBeacon): string | undefined {
    return this.chain?.hash === chain ? this.signatures.get(round) : undefined;
  }

  /** Returns this machine's time, unless the newest beacon proves that it is later. */
  private nowMs(chain: Chain): number {
    const { round, seenAtMs } = this.newest;
    return Math.max(Date.now(), round && dueAtMs(chain, round) + (performance.now() - seenAtMs));
  }

  private async follow(relay: Relay): Promise<void> {
    const { signal } = this.stopping;
    for (let wasUp = true; ;) {
      const error = await this.fetchNextBeacon(relay, signal).catch((cause: unknown) => cause as Error);
      if (signal.aborted) return;
      this.metrics.beaconUp.set({ chain: this.settings.beaconChain }, this.current() ? 1 : 0);
      this.metrics.relayUp.set({ relay: relay.host }, error ? 0 : 1);
      if (error && wasUp)
        this.logger.warn('A beacon relay fails', { relay: relay.host, cause: describeError(error) });
      if (!error && !wasUp) this.logger.info('A beacon relay works again', { relay: relay.host });
      wasUp = !error;
      if (error) await this.pause(PAUSE_AFTER_FAILURE_MS);
    }
  }

  private async fetchNextBeacon(relay: Relay, signal: AbortSignal): Promise<void> {
    const chain = this.chain ?? (await relay.readChain(signal));
    this.chain = chain;
    // Only the latest beacon can show that this machine's clock is slow.
    const latest = await this.pollBeacon(relay, chain, 'latest');
    if (latest.round > this.newest.round) await this.verifyAndStore(chain, latest);
    const next = Math.max(this.newest.round + 1, roundAt(chain, this.nowMs(chain)));
    await this.pause(dueAtMs(chain, next) - EARLY_REQUEST_MS - this.nowMs(chain));
    await this.verifyAndStore(chain, await this.pollBeacon(relay, chain, next));
  }

  /** Keeps asking for a beacon that the relay does not have yet, until its grace period is over. */
  private async pollBeacon(relay: Relay, chain: Chain, round: number | 'latest'): Promise<Beacon> {
    const giveUpAtMs =
      dueAtMs(chain, round === 'latest' ? roundAt(chain, this.nowMs(chain)) : round) + GRACE_MS;
    for (;;) {
      try {
        return await relay.readBeacon(round, this.stopping.signal);
      } catch (error) {
        if (!(error instanceof NotOut) || this.nowMs(chain) > giveUpAtMs) throw error;
        await this.pause(POLL_MS);
      }
    }
  }

  private async fetchMissedBeacons(relay: Relay): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      for (const { chain: hash, round } of this.awaited) {
        const { chain, newest, signatures } = this;
        if (chain?.hash !== hash || round > newest.round || signatures.has(round)) continue;
        await relay
          .readBeacon(round, signal)
          .then((beacon) => this.verifyAndStore(chain, beacon))
          .catch(() => this.pause(PAUSE_AFTER_FAILURE_MS));
      }
      await this.pause(POLL_MS);
    }
  }

  /**
   * Stores a beacon with a valid signature, and throws for any other. A round has only one valid signature.
   */
  private async verifyAndStore(chain: Chain, beacon: Beacon): Promise<void> {
    const { round, signature } = beacon;
    const seenAtMs = performance.now();
    const known = this.signatures.get(round);
    const isValid = known ? known === signature : await this.checker.isSigned(chain, beacon);
    if (!isValid) throw new Error(`Its signature of round ${round} is not the chain's.`);
    if (this.signatures.has(round)) return;
    this.signatures.set(round, signature);
    if (round > this.newest.round) this.newest = { round, seenAtMs };
    this.onBeacon();
  }

  /** The pause ends early when the service stops. */
  private async pause(durationMs: number): Promise<void> {
    await sleep(Math.max(durationMs, 0), undefined, { signal: this.stopping.signal }).catch(() => undefined);
  }
}

/** `fetch` keeps the reason for a failure in its cause. */
const describeError = ({ message, cause }: Error): string =>
  cause instanceof Error ? `${message}: ${cause.message}` : message;
