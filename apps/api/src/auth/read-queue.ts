import { setTimeout as sleep } from 'node:timers/promises';

/** An account's reads may use this share of the time. Past that they are delayed. */
const SHARE = 1 / 3;

/** An idle account may exceed its share by this much, so that ordinary reads are never delayed. */
const BURST_MS = 200;

/** A read loses its slot after running this long, so that a stalled response does not block the account's other reads. */
const MAX_RUN_MS = 2000;
const MAX_DELAY_MS = 1000;

/** The queue of one account's reads, which run one at a time. */
export class ReadQueue {
  lastRead = Promise.resolve();
  delayedUntilMs = -Infinity;
}

/** One request's place in its account's queue. */
export class ReadSlot {
  private running?: { startMs: number; timeout: NodeJS.Timeout; startNext: () => void };

  constructor(private readonly queue: ReadQueue) {}

  /** Waits until the account's earlier reads have ended, and for any delay that they caused. */
  async take(): Promise<void> {
    const previousRead = this.queue.lastRead;
    let startNext!: () => void;
    this.queue.lastRead = new Promise((resolve) => (startNext = resolve));
    await previousRead;
    await this.start(startNext);
  }

  /** Waits if the account has used its share of the time. The request keeps its place in the queue. */
  throttle(): Promise<void> {
    const startNext = this.stop();
    return startNext ? this.start(startNext) : this.take();
  }

  end(): void {
    this.stop()?.();
  }

  private async start(startNext: () => void): Promise<void> {
    const delayMs = this.queue.delayedUntilMs - performance.now();
    if (delayMs > 0) await sleep(delayMs);
    this.running = {
      startMs: performance.now(),
      timeout: setTimeout(() => this.end(), MAX_RUN_MS).unref(),
      startNext,
    };
  }

  /** Charges the elapsed time to the account, and returns the function that starts the next read. */
  private stop(): (() => void) | undefined {
    if (!this.running) return undefined;
    const { startMs, timeout, startNext } = this.running;
    this.running = undefined;
    clearTimeout(timeout);
    const nowMs = performance.now();
    const withinShareAtMs =
      Math.max(this.queue.delayedUntilMs, startMs - BURST_MS) + (nowMs - startMs) / SHARE;
    this.queue.delayedUntilMs = Math.min(withinShareAtMs, nowMs + MAX_DELAY_MS);
    return startNext;
  }
}
