import { admitsBrand } from '#casino';
import type { Table } from '../tables/table.dto.js';
import { asSeenByBrand } from '../tables/to-table.js';
import type { EventStream } from './event-stream.js';
import type { TableEvent } from './read-events.js';

type SentEvent = Omit<TableEvent, 'tableId'>;

/** The brand of whoever follows a table. It is null for the house's own accounts, and undefined for the house's keys. */
export type SubscriberBrand = string | null | undefined;

const messageOf = ({ sequence, type, data }: SentEvent): string =>
  `id: ${sequence}\nevent: ${type}\ndata: ${data}\n\n`;

export const tableFor = (table: Table, brandId: SubscriberBrand): Table =>
  brandId === undefined ? table : asSeenByBrand(table, brandId);

export const mayFollow = (table: Table, brandId: SubscriberBrand): boolean =>
  brandId === undefined || admitsBrand(table, brandId);

/** An event as it is sent. Only a `table-changed` differs between subscribers, so any other is serialised once. */
export class EventMessage {
  readonly sequence: number;
  private readonly content: Buffer | Table;

  constructor(private readonly event: SentEvent) {
    this.sequence = event.sequence;
    // A stored event may lack `brandIds`.
    this.content =
      event.type === 'table-changed'
        ? ({ brandIds: null, ...JSON.parse(event.data) } as Table)
        : Buffer.from(messageOf(event));
  }

  takesTableFrom(brandId: SubscriberBrand): boolean {
    return !Buffer.isBuffer(this.content) && !mayFollow(this.content, brandId);
  }

  textFor(brandId: SubscriberBrand): Buffer | string {
    const { content, event } = this;
    return Buffer.isBuffer(content)
      ? content
      : messageOf({ ...event, data: JSON.stringify(tableFor(content, brandId)) });
  }
}

/** A stream that follows one shared table. */
export class Subscriber {
  constructor(
    readonly stream: EventStream,
    /** The number of the last event that the client was sent. */
    public sequence: number,
    private readonly brandId: SubscriberBrand,
  ) {}

  deliver(message: EventMessage): void {
    const { sequence } = message;
    if (sequence <= this.sequence) return;
    // After a gap the stream ends. The client then reconnects, and gets a snapshot.
    if (sequence > this.sequence + 1) this.stream.end();
    else if (message.takesTableFrom(this.brandId)) this.stream.endAfterSending();
    else this.stream.write(message.textFor(this.brandId));
    this.sequence = sequence;
  }
}
