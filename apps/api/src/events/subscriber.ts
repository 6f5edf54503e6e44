import type { ServerResponse } from 'node:http';
import type { Caller } from '../auth/caller.js';
import type { TableEvent } from './read-events.js';

/** A reader that falls this far behind is dropped. It can resume. */
const MAX_UNSENT_BYTES = 256 * 1024;

export const messageOf = ({ sequence, type, data }: Omit<TableEvent, 'tableId'>): Buffer =>
  Buffer.from(`id: ${sequence}\nevent: ${type}\ndata: ${data}\n\n`);

export class Subscriber {
  private maxUnsentBytes = MAX_UNSENT_BYTES;

  constructor(
    private readonly response: ServerResponse,
    readonly tableId: string,
    readonly caller: Caller,
    /** The last event that it has. */
    public sequence: number,
  ) {}

  /** What it starts with may be long, and does not count as falling behind. */
  open(events: Omit<TableEvent, 'tableId'>[]): void {
    const opening = Buffer.concat([Buffer.from('retry: 1000\n'), ...events.map(messageOf)]);
    this.maxUnsentBytes += opening.length;
    this.write(opening);
  }

  deliver(sequence: number, message: Buffer): void {
    if (sequence <= this.sequence) return;
    // After a gap it must start again, and then gets a snapshot.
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
    // One that is not reading would keep the connection, and so hold up a shutdown.
    if (this.response.writableLength > 0) this.response.destroy();
    else this.response.end();
  }
}
