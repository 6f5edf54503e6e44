import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { unavailable } from '#casino';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { readEventsAfter } from './read-events.js';
import { EventMessage, type Subscriber } from './subscriber.js';

const POLL_MS = 40;
const HEARTBEAT_MS = 10_000;

/**
 * Reads committed events once for the whole instance, so that more subscribers add no load on the database.
 */
@Injectable()
export class EventHub implements OnModuleDestroy {
  private readonly byTable = new Map<string, Set<Subscriber>>();
  private isClosing = false;

  constructor(
    private readonly database: Database,
    loops: Loops,
  ) {
    loops.add({ name: 'Sending events', pauseMs: POLL_MS, step: () => this.sendNewEvents() });
    loops.add({ name: 'Sending heartbeats', pauseMs: HEARTBEAT_MS, step: () => this.sendHeartbeats() });
  }

  onModuleDestroy(): void {
    this.isClosing = true;
    for (const subscriber of this.all()) subscriber.stream.end();
  }

  /** Sends the table's events to the subscriber that `open` returns. Returns a function that removes it. */
  add(tableId: string, open: () => Subscriber): () => void {
    if (this.isClosing) throw unavailable('This instance is stopping.');
    const subscriber = open();
    const subscribers = this.byTable.get(tableId) ?? new Set();
    this.byTable.set(tableId, subscribers.add(subscriber));
    return () => {
      subscribers.delete(subscriber);
      if (subscribers.size === 0) this.byTable.delete(tableId);
    };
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
      const message = new EventMessage(event);
      for (const subscriber of subscribersByTable.get(event.tableId) ?? []) subscriber.deliver(message);
    }
  }

  /** A heartbeat is a comment line, so it does not change the client's `Last-Event-ID`. */
  private sendHeartbeats(): void {
    for (const subscriber of this.all()) subscriber.stream.write(': heartbeat\n\n');
  }
}
