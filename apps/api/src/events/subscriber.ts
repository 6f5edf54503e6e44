import type { ServerResponse } from 'node:http';
import type { Caller } from '../auth/caller.js';
import type { TableEvent } from './read-events.js';

/** A client that falls this far behind is disconnected. It can reconnect and resume. */
const MAX_UNSENT_BYTES = 256 * 1024;

export const messageOf = ({ sequence, type, data }: Omit<TableEvent, 'tableId'>): Buffer =>
  Buffer.from(`id: ${sequence}\nevent: ${type}\ndata: ${data}\n\n`);

export class Subscriber {
  private maxUnsentBytes = MAX_UNSENT_BYTES;

  constructor(
    private readonly response: ServerResponse,
    readonly tableId: string,
    readonly caller: Caller,
    /** The number of the last event that the client was sent. */
    public sequence: number,
  ) {}

  /** Sends the first events. They may be many, so they do not count as falling behind. */
  open(events: Omit<TableEvent, 'tableId'>[]): void {
    const opening = Buffer.concat([Buffer.from('retry: 1000\n'), ...events.map(messageOf)]);
    this.maxUnsentBytes += opening.length;
    this.write(opening);
  }

  deliver(sequence: number, message: Buffer): void {
    if (sequence <= this.sequence) return;
    // After a gap the stream ends. The client then reconnects, and gets a snapshot.
    if (sequence > this.sequence + 1) this.end();
    else this.write(message);
    this.sequence = sequence;
  }

  write(message: Buffer | string): void {
    if (this.response.writableEnded) return;
    if (this.response.writableLength > this.maxUnsentBytes) this.response.destroy();
    else this.response.write(message);
  }

  end(): void {
    // A client that is not reading would keep the connection open, and so delay a shutdown.
    if (this.response.writableLength > 0) this.response.destroy();
    else this.response.end();
  }
}
