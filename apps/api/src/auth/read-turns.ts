import { setTimeout as sleep } from 'node:timers/promises';

/** The share of the time for which one account's reads may run. */
const SHARE = 1 / 3;

/** After a pause an account may be this far ahead of its share, so that ordinary reads never rest. */
const HEAD_START_MS = 200;

/** A turn lapses after this long without a rest, so that a stalled response does not stop the reads behind it. */
const MAX_RUN_MS = 2000;
const MAX_REST_MS = 1000;

/** One account's reads. They run one at a time, and rest once they have had their share. */
export class ReadQueue {
  lastTurn = Promise.resolve();
  restUntilMs = -Infinity;
}

/** One request's place in its account's queue. */
export class Turn {
  private running?: { startMs: number; lapse: NodeJS.Timeout; passOn: () => void };

  constructor(private readonly queue: ReadQueue) {}

  async take(): Promise<void> {
    const turnBefore = this.queue.lastTurn;
    let passOn!: () => void;
    this.queue.lastTurn = new Promise((resolve) => (passOn = resolve));
    await turnBefore;
    await this.start(passOn);
  }

  /** Rests if the account has had its share, and keeps the turn. */
  rest(): Promise<void> {
    const passOn = this.stop();
    return passOn ? this.start(passOn) : this.take();
  }

  end(): void {
    this.stop()?.();
  }

  private async start(passOn: () => void): Promise<void> {
    const restMs = this.queue.restUntilMs - performance.now();
    if (restMs > 0) await sleep(restMs);
    this.running = {
      startMs: performance.now(),
      lapse: setTimeout(() => this.end(), MAX_RUN_MS).unref(),
      passOn,
    };
  }

  /** Charges the account for the time, and returns the function that lets the next read go. */
  private stop(): (() => void) | undefined {
    if (!this.running) return undefined;
    const { startMs, lapse, passOn } = this.running;
    this.running = undefined;
    clearTimeout(lapse);
    const nowMs = performance.now();
    const earnedAtMs = Math.max(this.queue.restUntilMs, startMs - HEAD_START_MS) + (nowMs - startMs) / SHARE;
    this.queue.restUntilMs = Math.min(earnedAtMs, nowMs + MAX_REST_MS);
    return passOn;
  }
}
