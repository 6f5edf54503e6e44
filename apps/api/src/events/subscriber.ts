import type { ServerResponse } from 'node:http';
import type { Bettor } from '../http/caller.js';
import type { TableEvent } from './read-events.js';

/** A reader that falls this far behind is dropped. It can resume. */
const MAX_UNSENT_BYTES = 256 * 1024;

export const messageOf = ({ sequence, type, data }: Omit<TableEvent, 'tableId'>): Buffer =>
  Buffer.from(`id: ${sequence}\nevent: ${type}\ndata: ${data}\n\n`);

export class Subscriber {
  constructor(
    private readonly response: ServerResponse,
    readonly tableId: string,
    readonly bettor: Bettor | null,
    /** The last event that it has. */
    public sequence: number,
  ) {}

  deliver(sequence: number, message: Buffer): void {
    if (sequence <= this.sequence) return;
    // After a gap it must start again, and then gets a snapshot.
    if (sequence > this.sequence + 1) this.end();
    else this.write(message);
    this.sequence = sequence;
  }

  write(message: Buffer | string): void {
    if (this.response.writableEnded) return;
    if (this.response.writableLength > MAX_UNSENT_BYTES) this.response.destroy();
    else this.response.write(message);
  }

  end(): void {
    // One that is not reading would keep the connection, and so hold up a shutdown.
    if (this.response.writableLength > 0) this.response.destroy();
    else this.response.end();
  }
}
