import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_REST_MS = 1000;

/** A few records a second leave the database enough time, and the run's own records must not count as play. */
const BUSY_RECORDS_PER_SECOND = 200;

/**
 * Leaves the database to play. A low priority slows only the command, and not the statements that PostgreSQL runs for
 * it. So while the log grows quickly, each transaction is followed by a rest as long as itself.
 */
export class Pace {
  private sample: { logSize: number; atMs: number } | undefined;
  private isBusy = false;

  /** The log grows in batches, so its rate is measured over a second or more. */
  observe(logSize: number): void {
    const { sample } = this;
    const atMs = performance.now();
    const seconds = sample ? (atMs - sample.atMs) / 1000 : Infinity;
    if (seconds < 1) return;
    this.isBusy = (logSize - (sample?.logSize ?? logSize)) / seconds >= BUSY_RECORDS_PER_SECOND;
    this.sample = { logSize, atMs };
  }

  async take<Result>(transact: () => Promise<Result>): Promise<Result> {
    const startedAtMs = performance.now();
    const result = await transact();
    if (this.isBusy) await sleep(Math.min(performance.now() - startedAtMs, LONGEST_REST_MS));
    return result;
  }
}
