/** Two items that share a key never run at the same time, nor in one batch. */
export interface QueueItem {
  keys: string[];
  queuedAtMs: number;
  isCancelled: boolean;
  /** An item shares a batch only with items of the same group. */
  group?: object;
  /** If a run sets this, the item runs again after this delay. Items that share a key with it wait until then. */
  retryAfterMs?: number;
}

export interface LaneLimits {
  batchSize: number;
  batchesAtOnce: number;
}

interface Lane<Item> extends LaneLimits {
  waiting: Item[];
  /** The batches under way. */
  running: Set<Item[]>;
}

/** The waiting items are not split into batches smaller than this, since each batch costs a commit. */
const MIN_BATCH_SIZE = 16;

/** A queue with several lanes, each of which runs its waiting items in batches. Nothing waits for a batch to fill. */
export class BatchQueue<Name extends string, Item extends QueueItem> {
  private readonly lanes = new Map<Name, Lane<Item>>();
  private readonly busyKeys = new Set<string>();
  private isStartScheduled = false;

  /** `run` must not reject. */
  constructor(
    limits: Record<Name, LaneLimits>,
    private readonly run: (batch: Item[]) => Promise<void>,
  ) {
    for (const [name, each] of Object.entries<LaneLimits>(limits)) {
      this.lanes.set(name as Name, { ...each, waiting: [], running: new Set() });
    }
  }

  countWaiting(name?: Name): number {
    if (name) return this.lanes.get(name)?.waiting.length ?? 0;
    return [...this.lanes.values()].reduce((sum, { waiting }) => sum + waiting.length, 0);
  }

  isBusy(keys: string[]): boolean {
    return keys.some((key) => this.busyKeys.has(key));
  }

  push(name: Name, item: Item): void {
    this.lanes.get(name)?.waiting.push(item);
    this.scheduleStart();
  }

  /** Batches start after this turn of the event loop, so that requests which arrived together share a batch. */
  private scheduleStart(): void {
    if (this.isStartScheduled) return;
    this.isStartScheduled = true;
    setImmediate(() => {
      this.isStartScheduled = false;
      // The lane with the oldest item goes first. Otherwise a stream of bets could keep an account from being suspended.
      const queuedAtMs = ({ waiting }: Lane<Item>): number => waiting[0]?.queuedAtMs ?? 0;
      for (const lane of [...this.lanes.values()].sort((a, b) => queuedAtMs(a) - queuedAtMs(b))) {
        while (lane.running.size < lane.batchesAtOnce && this.startBatch(lane));
      }
    });
  }

  private startBatch(lane: Lane<Item>): boolean {
    // With batches of equal size, this thread works on one while the database works on another.
    const count = [...lane.running].reduce((sum, { length }) => sum + length, lane.waiting.length);
    const size = Math.min(lane.batchSize, Math.max(MIN_BATCH_SIZE, count / lane.batchesAtOnce));
    const batch: Item[] = [];
    lane.waiting = lane.waiting.filter((item) => {
      if (item.isCancelled) return false;
      const fits = batch.length < size && item.group === (batch[0] ?? item).group;
      if (!fits || this.isBusy(item.keys)) return true;
      for (const key of item.keys) this.busyKeys.add(key);
      batch.push(item);
      return false;
    });
    if (batch.length === 0) return false;

    lane.running.add(batch);
    void this.run(batch).then(() => {
      lane.running.delete(batch);
      for (const item of batch) {
        if (item.retryAfterMs) setTimeout(() => this.release(lane, item), item.retryAfterMs);
        else this.release(lane, item);
      }
      this.scheduleStart();
    });
    return true;
  }

  private release(lane: Lane<Item>, item: Item): void {
    if (item.retryAfterMs) lane.waiting.unshift(item);
    item.retryAfterMs = 0;
    for (const key of item.keys) this.busyKeys.delete(key);
    this.scheduleStart();
  }
}
