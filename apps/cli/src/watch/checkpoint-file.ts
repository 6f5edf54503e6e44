import { appendFileSync, closeSync, fstatSync, fsyncSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { parsed } from '#audit-log';

/** More than the longest line, which holds 8 KiB that may all need escaping. */
const BLOCK_BYTES = 64 * 1024;
const NEWLINE = 10;

/** The accepted checkpoints, a line each. The file only grows, so it is read from its end. */
export class CheckpointFile {
  private readonly file: number;

  constructor(private readonly path: string) {
    this.file = openSync(path, 'a+');
    // A crash may have left half a line. No record was played on the strength of it.
    const { size } = fstatSync(this.file);
    const block = this.blockBefore(size);
    const tornBytes = block.length - 1 - block.lastIndexOf(NEWLINE);
    if (tornBytes === BLOCK_BYTES) this.refuse();
    if (tornBytes > 0) ftruncateSync(this.file, size - tornBytes);
  }

  keep(checkpoint: string, askedAtMs: number): void {
    appendFileSync(this.file, `${JSON.stringify({ at: new Date(askedAtMs), checkpoint })}\n`);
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
