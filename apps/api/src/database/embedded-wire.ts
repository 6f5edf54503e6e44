import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';

const ignore = (): void => undefined;

/** Carries PostgreSQL's protocol between `pg` and PGlite inside this process, where nobody else can connect. */
export class EmbeddedWire {
  private queue = Promise.resolve();
  private stream: Duplex | undefined;

  constructor(private readonly db: PGlite) {}

  /** PGlite has one session, so a new stream ends the one before. */
  openStream(): Duplex {
    this.stream?.destroy();
    const onRawData = (bytes: Uint8Array): void => void stream.push(Buffer.from(bytes));
    const enqueue = (step: () => unknown): void => {
      // PGlite runs on this thread, so requests and timers get a turn before each step.
      this.queue = this.queue
        .then(() => nextTurn())
        .then(step)
        .then(ignore, (error: unknown) => void stream.destroy(error as Error));
    };
    const stream: Duplex = new Duplex({
      read: ignore,
      // `pg` writes one whole message at a time.
      write: (message: Buffer, _, done) => {
        enqueue(() => this.db.execProtocolRawStream(message, { onRawData }));
        done();
      },
      final: (done) => {
        enqueue(() => stream.destroy());
        done();
      },
      destroy: (error, done) => {
        enqueue(() => this.db.isInTransaction() && this.db.exec('ROLLBACK'));
        done(error);
      },
    });
    const connect = (): void => process.nextTick(() => stream.emit('connect'));
    const socketMethods = { connect, setNoDelay: ignore, setKeepAlive: ignore, ref: ignore, unref: ignore };
    return (this.stream = Object.assign(stream, socketMethods));
  }

  async close(): Promise<void> {
    this.stream?.destroy();
    await this.queue;
  }
}
