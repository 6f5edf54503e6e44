import type { EventStream } from './event-stream.js';
import type { TableEvent } from './read-events.js';

export const messageOf = ({ sequence, type, data }: Omit<TableEvent, 'tableId'>): string =>
  `id: ${sequence}\nevent: ${type}\ndata: ${data}\n\n`;

/** A stream that follows one shared table. */
export class Subscriber {
  constructor(
    readonly stream: EventStream,
    /** The number of the last event that the client was sent. */
    public sequence: number,
  ) {}

  deliver(sequence: number, message: Buffer): void {
    if (sequence <= this.sequence) return;
    // After a gap the stream ends. The client then reconnects, and gets a snapshot.
    if (sequence > this.sequence + 1) this.stream.end();
    else this.stream.write(message);
    this.sequence = sequence;
  }
}
