import type { Query } from './query.js';

/** A lookup waits at most this long for the query before it, so that one stalled connection delays nobody for long. */
const MAX_WAIT_MS = 25;

interface Batch<Row> {
  keys: unknown[][];
  found: Promise<Map<number, Row>>;
}

/**
 * Looks up one row for each caller. Callers that arrive during a query share the next one, so thousands of them at once
 * do not queue for the pool. Nobody is given a row that was read before it asked.
 */
export class SharedLookup<Row> {
  private waiting: Batch<Row> | undefined;
  private running: Promise<unknown> = Promise.resolve();

  /** `statement` takes an array for each part of the key, and returns each key's `place` in them, counted from 1. */
  constructor(
    private readonly query: Query,
    private readonly statement: string,
  ) {}

  async find(...key: unknown[]): Promise<Row | undefined> {
    const { keys, found } = (this.waiting ??= this.startBatch());
    const place = keys.push(key);
    return (await found).get(place);
  }

  private startBatch(): Batch<Row> {
    const keys: unknown[][] = [];
    const found = new Promise<void>((start) => {
      const timer = setTimeout(start, MAX_WAIT_MS);
      void this.running.then(() => {
        clearTimeout(timer);
        start();
      });
    }).then(async () => {
      this.waiting = undefined;
      const columns = (keys[0] ?? []).map((_, part) => keys.map((key) => key[part]));
      const rows = await this.query<Row & { place: number }>(this.statement, columns);
      return new Map(rows.map((row) => [row.place, row]));
    });
    this.running = found.catch(() => undefined);
    return { keys, found };
  }
}
