import { Injectable } from '@nestjs/common';
import { notFound, Refusal } from '#casino';
import { Database } from '../database/database.js';
import { MAX_BACKLOG, readEventsAfter, readSnapshot, type TableEvent } from './read-events.js';
import { mayFollow, type SubscriberBrand, tableFor } from './subscriber.js';

interface StreamStart {
  /** The events that the client missed, or a snapshot if the stream cannot resume. */
  firstEvents: Omit<TableEvent, 'tableId'>[];
  /** The number of the table's latest event. `EventHub` sends the events after it. */
  sequence: number;
}

@Injectable()
export class EventsService {
  constructor(private readonly database: Database) {}

  async readStreamStart(
    tableId: string,
    lastEventId: string,
    brandId: SubscriberBrand,
  ): Promise<StreamStart> {
    const found = await readSnapshot(this.database.read, tableId);
    if (!found || !mayFollow(found.snapshot.table, brandId)) throw notFound('table', tableId);
    const { snapshot, sequence } = found;
    if (snapshot.table.mode === 'solo') {
      throw new Refusal(
        'wrong-table-mode',
        `Table ${tableId} is a solo table, and has no events. Each hand is its own answer.`,
      );
    }
    const missed = await this.readMissedEvents(tableId, lastEventId, sequence);
    return {
      firstEvents: missed ?? [
        {
          sequence,
          type: 'snapshot',
          data: JSON.stringify({ ...snapshot, table: tableFor(snapshot.table, brandId) }),
        },
      ],
      sequence,
    };
  }

  /** Returns the events after `lastEventId` up to `latest`, or null if they are too many or some have expired. */
  private async readMissedEvents(
    tableId: string,
    lastEventId: string,
    latest: number,
  ): Promise<TableEvent[] | null> {
    const seen = /^\d{1,15}$/.test(lastEventId) ? Number(lastEventId) : Infinity;
    if (seen > latest || latest - seen > MAX_BACKLOG) return null;
    const later = await readEventsAfter(this.database.read, new Map([[tableId, seen]]));
    const missed = later.filter(({ sequence }) => sequence <= latest);
    return missed.length === latest - seen ? missed : null;
  }
}
