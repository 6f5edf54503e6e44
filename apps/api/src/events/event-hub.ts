import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Refusal, unavailable } from '#casino';
import { accountOf } from '../auth/caller.js';
import { findEndedCallers } from '../auth/ended-credentials.js';
import { Loops } from '../background/loops.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Metrics } from '../observability/metrics.js';
import { readEventsAfter } from './read-events.js';
import { messageOf, type Subscriber } from './subscriber.js';

const POLL_MS = 40;
/** A revoked key can open a stream for one more second, and its streams must end within two. */
const CALLER_CHECK_MS = 500;
const HEARTBEAT_MS = 10_000;

/** Streams never fall idle, so they are limited to leave some connections free for bets. */
const MAX_SHARE_OF_CONNECTIONS = 0.8;

/**
 * Reads committed events once for the whole instance, so that more subscribers add no load on the database.
 */
@Injectable()
export class EventHub implements OnModuleDestroy {
  private readonly byTable = new Map<string, Set<Subscriber>>();
  private readonly countsByAccount = new Map<string, number>();

  private streamCount = 0;
  private isClosing = false;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly metrics: Metrics,
    loops: Loops,
  ) {
    loops.add({ name: 'Sending events', pauseMs: POLL_MS, step: () => this.sendNewEvents() });
    loops.add({
      name: "Checking streams' keys and tokens",
      pauseMs: CALLER_CHECK_MS,
      step: () => this.endRevokedStreams(),
    });
    loops.add({ name: 'Sending heartbeats', pauseMs: HEARTBEAT_MS, step: () => this.sendHeartbeats() });
  }

  onModuleDestroy(): void {
    this.isClosing = true;
    for (const subscriber of this.all()) subscriber.end();
  }

  /** Returns a function that removes the subscriber. */
  add(subscriber: Subscriber): () => void {
    const { tableId, caller } = subscriber;
    const accountId = accountOf(caller);
    const { streamsPerAccount, maxConnections } = this.settings;
    if (this.isClosing) throw unavailable('This instance is stopping.');
    if (this.streamCount >= maxConnections * MAX_SHARE_OF_CONNECTIONS)
      throw unavailable('This instance has too many streams open.');
    if (accountId && (this.countsByAccount.get(accountId) ?? 0) >= streamsPerAccount) {
      throw new Refusal(
        'rate-limited',
        `An account may have ${streamsPerAccount} streams open. Close one first.`,
      );
    }

    const subscribers = this.byTable.get(tableId) ?? new Set();
    this.byTable.set(tableId, subscribers.add(subscriber));
    this.count(subscriber, 1);
    return () => {
      subscribers.delete(subscriber);
      if (subscribers.size === 0) this.byTable.delete(tableId);
      this.count(subscriber, -1);
    };
  }

  private count({ caller }: Subscriber, change: 1 | -1): void {
    this.streamCount += change;
    this.metrics.streams.set(this.streamCount);
    const accountId = accountOf(caller);
    if (!accountId) return;
    const count = (this.countsByAccount.get(accountId) ?? 0) + change;
    if (count > 0) this.countsByAccount.set(accountId, count);
    else this.countsByAccount.delete(accountId);
  }

  private all(): Subscriber[] {
    return [...this.byTable.values()].flatMap((subscribers) => [...subscribers]);
  }

  private async sendNewEvents(): Promise<void> {
    // The lists are copied, because a subscriber that joins during the read may need earlier events. It
    // waits for the next read.
    const subscribersByTable = new Map(
      [...this.byTable].map(([tableId, subscribers]) => [tableId, [...subscribers]]),
    );
    if (subscribersByTable.size === 0) return;
    const lowestSequenceOf = (subscribers: Subscriber[]): number =>
      subscribers.reduce((least, { sequence }) => Math.min(least, sequence), Infinity);
    const sequences = new Map(
      [...subscribersByTable].map(([tableId, subscribers]) => [tableId, lowestSequenceOf(subscribers)]),
    );

    for (const event of await readEventsAfter(this.database.query, sequences)) {
      const message = messageOf(event);
      for (const subscriber of subscribersByTable.get(event.tableId) ?? [])
        subscriber.deliver(event.sequence, message);
    }
  }

  private async endRevokedStreams(): Promise<void> {
    const subscribers = this.all();
    const ended = await findEndedCallers(
      this.database.query,
      subscribers.map(({ caller }) => caller),
    );
    for (const subscriber of subscribers) if (ended.has(subscriber.caller)) subscriber.end();
  }

  /** A heartbeat is a comment line, so it does not change the client's `Last-Event-ID`. */
  private sendHeartbeats(): void {
    for (const subscriber of this.all()) subscriber.write(': heartbeat\n\n');
  }
}
