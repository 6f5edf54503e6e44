import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../store/database.js';
import { Refusal, unavailable } from '#casino';
import { Logger } from '../platform/telemetry/logger.js';
import { Loop } from '../platform/telemetry/loop.js';
import { Metrics } from '../platform/telemetry/metrics.js';
import { readEventsAfter } from './read-events.js';
import { messageOf, type Subscriber } from './subscriber.js';

const POLL_MS = 40;
const TOKEN_CHECK_MS = 1000;
const HEARTBEAT_MS = 10_000;

/** Streams are never idle, so they must leave some connections for bets. */
const STREAMS_SHARE = 0.8;

const TOKEN_EPOCHS = 'SELECT id, "tokenEpoch" FROM account WHERE id = ANY($1)';

/** Reads committed events once for the whole instance, so the database's load does not grow with the audience. */
@Injectable()
export class EventHub implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly byTable = new Map<string, Set<Subscriber>>();
  private readonly countsByAccount = new Map<string, number>();
  private readonly loops: Loop[];
  private streamCount = 0;
  private isClosing = false;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly metrics: Metrics,
    logger: Logger,
  ) {
    this.loops = [
      new Loop('Sending events', POLL_MS, logger, () => this.sendNewEvents()),
      new Loop("Checking streams' tokens", TOKEN_CHECK_MS, logger, () => this.endStaleTokens()),
      new Loop('Sending heartbeats', HEARTBEAT_MS, logger, () => this.sendHeartbeats()),
    ];
  }

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.isClosing = true;
    for (const subscriber of this.all()) subscriber.end();
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  /** Answers the function that takes the subscriber off again. */
  add(subscriber: Subscriber): () => void {
    const { tableId, bettor } = subscriber;
    const { streamsPerAccount, maxConnections } = this.settings;
    if (this.isClosing) throw unavailable('This instance is stopping.');
    if (this.streamCount >= maxConnections * STREAMS_SHARE)
      throw unavailable('This instance has too many streams open.');
    if (bettor && (this.countsByAccount.get(bettor.accountId) ?? 0) >= streamsPerAccount) {
      throw new Refusal(
        'rate-limited',
        `An account may have ${streamsPerAccount} streams open. Close one first.`,
      );
    }

    const audience = this.byTable.get(tableId) ?? new Set();
    this.byTable.set(tableId, audience.add(subscriber));
    this.count(subscriber, 1);
    return () => {
      audience.delete(subscriber);
      if (audience.size === 0) this.byTable.delete(tableId);
      this.count(subscriber, -1);
    };
  }

  private count({ bettor }: Subscriber, change: 1 | -1): void {
    this.streamCount += change;
    this.metrics.streams.set(this.streamCount);
    if (!bettor) return;
    const count = (this.countsByAccount.get(bettor.accountId) ?? 0) + change;
    if (count > 0) this.countsByAccount.set(bettor.accountId, count);
    else this.countsByAccount.delete(bettor.accountId);
  }

  private all(): Subscriber[] {
    return [...this.byTable.values()].flatMap((audience) => [...audience]);
  }

  private async sendNewEvents(): Promise<void> {
    // Whoever joins during the read may be further behind, and waits for the next.
    const audiences = new Map([...this.byTable].map(([tableId, audience]) => [tableId, [...audience]]));
    if (audiences.size === 0) return;
    const furthestBehind = (audience: Subscriber[]): number =>
      audience.reduce((least, { sequence }) => Math.min(least, sequence), Infinity);
    const sequences = new Map(
      [...audiences].map(([tableId, audience]) => [tableId, furthestBehind(audience)]),
    );

    for (const event of await readEventsAfter(this.database.query, sequences)) {
      const message = messageOf(event);
      for (const subscriber of audiences.get(event.tableId) ?? [])
        subscriber.deliver(event.sequence, message);
    }
  }

  private async endStaleTokens(): Promise<void> {
    const subscribers = this.all();
    for (const each of subscribers) if (each.bettor && each.bettor.expiresAtMs <= Date.now()) each.end();
    if (this.countsByAccount.size === 0) return;

    const accountIds = [...this.countsByAccount.keys()];
    const rows = await this.database.query<{ id: string; tokenEpoch: number }>(TOKEN_EPOCHS, [accountIds]);
    const epochs = new Map(rows.map(({ id, tokenEpoch }) => [id, tokenEpoch]));
    for (const each of subscribers) {
      if (each.bettor && epochs.get(each.bettor.accountId) !== each.bettor.tokenEpoch) each.end();
    }
  }

  /** Comments, which leave `Last-Event-ID` alone. */
  private sendHeartbeats(): void {
    for (const subscriber of this.all()) subscriber.write(': heartbeat\n\n');
  }
}
