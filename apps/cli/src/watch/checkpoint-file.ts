import { appendFileSync, closeSync, fstatSync, fsyncSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { parsed } from '#audit-log';

/** A block is larger than the longest line, which holds up to 8 KiB that may all need escaping. */
const BLOCK_BYTES = 64 * 1024;
const NEWLINE = 10;

/** Stores the accepted checkpoints, one on each line. The file is append-only, and is read from its end. */
export class CheckpointFile {
  private readonly file: number;

  constructor(private readonly path: string) {
    this.file = openSync(path, 'a+');
    // A crash may have left a partial line. Dropping it is safe, because no record was replayed against that
    // checkpoint.
    const { size } = fstatSync(this.file);
    const block = this.blockBefore(size);
    const partialLineBytes = block.length - 1 - block.lastIndexOf(NEWLINE);
    if (partialLineBytes === BLOCK_BYTES) this.refuse();
    if (partialLineBytes > 0) ftruncateSync(this.file, size - partialLineBytes);
  }

  keep(checkpoint: string, requestedAtMs: number): void {
    appendFileSync(this.file, `${JSON.stringify({ at: new Date(requestedAtMs), checkpoint })}\n`);
    fsyncSync(this.file);
  }

  *newestFirst(): Iterable<string> {
    for (let end = fstatSync(this.file).size; end > 0;) {
      const block = this.blockBefore(end);
      const whole = block.length === end ? block : block.subarray(block.indexOf(NEWLINE) + 1);
      for (const line of whole.toString().trimEnd().split('\n').reverse()) {
        const { checkpoint } = Object(parsed(line)) as { checkpoint?: unknown };
        yield typeof checkpoint === 'string' ? checkpoint : this.refuse();
      }
      end -= whole.length;
    }
  }

  close(): void {
    closeSync(this.file);
  }

  private blockBefore(end: number): Buffer {
    const block = Buffer.alloc(Math.min(end, BLOCK_BYTES));
    readSync(this.file, block, 0, block.length, end - block.length);
    return block;
  }

  private refuse(): never {
    throw new Error(
      `${this.path} has a line that is not a kept checkpoint. Restore the file, or remove that line.`,
    );
  }
}
