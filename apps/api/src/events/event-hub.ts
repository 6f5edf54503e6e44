import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Refusal, unavailable } from '#casino';
import { type AccountCaller, accountOf, type Caller } from '../auth/caller.js';
import { Loops } from '../background/loops.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Metrics } from '../observability/metrics.js';
import { readEventsAfter } from './read-events.js';
import { messageOf, type Subscriber } from './subscriber.js';

const POLL_MS = 40;
/** A key may open a stream for a second after it was revoked, and has two to stop. */
const CALLER_CHECK_MS = 500;
const HEARTBEAT_MS = 10_000;

/** Streams are never idle, so they must leave some connections for bets. */
const STREAMS_SHARE = 0.8;

const STILL_GOOD = `
  SELECT
    (SELECT json_object_agg(id, "tokenEpoch") FROM account WHERE id = ANY($1)) AS epochs,
    ARRAY(SELECT id::text FROM session WHERE id = ANY($2) AND "endedAt" IS NULL) AS "sessionIds",
    ARRAY(SELECT id FROM api_key WHERE id = ANY($3) AND "revokedAt" IS NULL) AS "keyNames"`;

interface StillGood {
  epochs: Record<string, number> | null;
  sessionIds: string[];
  keyNames: string[];
}

/** Returns what a stream ends with. Nothing can take back a key in the settings. */
const revocableCredentialsOf = (caller: Caller): Partial<Omit<AccountCaller, 'role'>> =>
  caller.role === 'account' ? caller : caller.role === 'key' ? { keyName: caller.name } : {};

/** Reads committed events once for the whole instance, so the database's load does not grow with the audience. */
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
      step: () => this.endRevoked(),
    });
    loops.add({ name: 'Sending heartbeats', pauseMs: HEARTBEAT_MS, step: () => this.sendHeartbeats() });
  }

  onModuleDestroy(): void {
    this.isClosing = true;
    for (const subscriber of this.all()) subscriber.end();
  }

  /** Returns the function that takes the subscriber off again. */
  add(subscriber: Subscriber): () => void {
    const { tableId, caller } = subscriber;
    const accountId = accountOf(caller);
    const { streamsPerAccount, maxConnections } = this.settings;
    if (this.isClosing) throw unavailable('This instance is stopping.');
    if (this.streamCount >= maxConnections * STREAMS_SHARE)
      throw unavailable('This instance has too many streams open.');
    if (accountId && (this.countsByAccount.get(accountId) ?? 0) >= streamsPerAccount) {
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

  private async endRevoked(): Promise<void> {
    const streams = this.all().map((subscriber) => ({
      subscriber,
      ...revocableCredentialsOf(subscriber.caller),
    }));
    for (const { subscriber, expiresAtMs = Infinity } of streams)
      if (expiresAtMs <= Date.now()) subscriber.end();
    const ids = (['accountId', 'sessionId', 'keyName'] as const).map((name) => [
      ...new Set(streams.flatMap((stream) => stream[name] ?? [])),
    ]);
    if (ids.flat().length === 0) return;

    const [good] = (await this.database.query<StillGood>(STILL_GOOD, ids)) as [StillGood];
    const [sessionIds, keyNames] = [new Set(good.sessionIds), new Set(good.keyNames)];
    for (const { subscriber, accountId, tokenEpoch, sessionId, keyName } of streams) {
      const isRevoked =
        (accountId && good.epochs?.[accountId] !== tokenEpoch) || (keyName && !keyNames.has(keyName));
      if (isRevoked || (sessionId && !sessionIds.has(sessionId))) subscriber.end();
    }
  }

  /** Comments, which leave `Last-Event-ID` alone. */
  private sendHeartbeats(): void {
    for (const subscriber of this.all()) subscriber.write(': heartbeat\n\n');
  }
}
