import { setTimeout as sleep } from 'node:timers/promises';

/** The share of the time for which one account's reads may run. */
const SHARE = 0.5;

/** After a pause an account may be this far ahead of its share, so that ordinary reads never rest. */
const HEAD_START_MS = 200;

/** A turn lapses after this long, so that a stalled response does not stop the account's other reads. */
const MAX_TURN_MS = 2000;
const MAX_REST_MS = 1000;

/** One account's reads. They run one at a time, and rest once they have had their share. */
export class ReadQueue {
  private lastTurn = Promise.resolve();
  private restUntilMs = -Infinity;

  /** Waits for a turn, and returns the function that ends it. */
  async wait(): Promise<() => void> {
    const turnBefore = this.lastTurn;
    let pass: (() => void) | undefined;
    this.lastTurn = new Promise((resolve) => (pass = resolve));
    await turnBefore;
    const restMs = this.restUntilMs - performance.now();
    if (restMs > 0) await sleep(restMs);

    const startMs = performance.now();
    const end = (): void => {
      if (!pass) return;
      const nowMs = performance.now();
      const earnedAtMs = Math.max(this.restUntilMs, startMs - HEAD_START_MS) + (nowMs - startMs) / SHARE;
      this.restUntilMs = Math.min(earnedAtMs, nowMs + MAX_REST_MS);
      clearTimeout(lapse);
      pass();
      pass = undefined;
    };
    const lapse = setTimeout(end, MAX_TURN_MS).unref();
    return end;
  }
}

/** One request's place in its account's queue. A long response takes a turn for each of its parts. */
export class Turn {
  private endTurn?: () => void;

  constructor(private readonly queue: ReadQueue) {}

  async take(): Promise<void> {
    this.endTurn = await this.queue.wait();
  }

  end(): void {
    this.endTurn?.();
  }
}
