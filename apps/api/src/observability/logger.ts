import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { destination, type DestinationStream, pino, type Logger as Pino, stdTimeFunctions } from 'pino';
import type { Settings } from '../config/settings.js';

// Lines are written in blocks. If the reader stalls, lines beyond `maxLength` are dropped, so play goes on in bounded memory.
const BUFFERING = { sync: false, minLength: 8192, periodicFlush: 50, maxLength: 16 * 1024 * 1024 };

type Fields = Record<string, unknown>;

/** Writes one JSON object on each line of standard output. */
export class Logger {
  private readonly pino: Pino;
  private readonly output: ReturnType<typeof destination> | undefined;

  constructor(level: Settings['logLevel'], stream?: DestinationStream) {
    const options = {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label: string) => ({ level: label }) },
    };
    this.output = stream ? undefined : destination(BUFFERING);
    this.pino = pino(options, stream ?? this.output);
  }

  /** Call this last. Pino's own flush at exit would wait for ever for a reader who has stalled or gone. */
  async close(): Promise<void> {
    if (!this.output) return;
    const closed = once(this.output, 'close').catch(() => 'The reader has gone.');
    this.pino.level = 'silent';
    this.output.end();
    await Promise.race([closed, sleep(1000)]);
    this.output.destroy();
  }

  info(message: string, fields: Fields = {}): void {
    this.pino.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.pino.warn(fields, message);
  }

  error(message: string, error: unknown, fields: Fields = {}): void {
    this.pino.error({ ...fields, error: describeError(error) }, message);
  }
}

/** Copies only safe fields, because a database error's `detail` and `where` quote rows, undealt keys included. */
function describeError(error: unknown): Fields {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code, constraint } = error as Error & Fields;
  // These messages may quote a value or a row too.
  const mayQuote = /^22/.test(String(code)) || /Failing row|invalid input/i.test(message);
  return mayQuote ? { name, code, constraint } : { name, code, constraint, message, stack };
}
