/** Something that waits its turn. Two that share a key never run at the same time, nor in one batch. */
export interface Waiting {
  keys: string[];
  sinceMs: number;
  isAbandoned: boolean;
  /** It shares a batch only with those of the same group. */
  group?: object;
  /** Set during a run, to have it run again after this long. Those that share a key stay behind it. */
  restMs?: number;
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

/** A smaller batch is not worth a commit of its own. */
const MIN_SHARE = 16;

/** Queues that hand out whatever has gathered. Nothing waits for a batch to fill. */
export class Lanes<Name extends string, Item extends Waiting> {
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

  /** After this turn of the event loop, so that requests which arrived together share a batch. */
  private scheduleStart(): void {
    if (this.isStartScheduled) return;
    this.isStartScheduled = true;
    setImmediate(() => {
      this.isStartScheduled = false;
      // The longest wait goes first, or a stream of bets could keep an account from being suspended.
      const sinceMs = ({ waiting }: Lane<Item>): number => waiting[0]?.sinceMs ?? 0;
      for (const lane of [...this.lanes.values()].sort((a, b) => sinceMs(a) - sinceMs(b))) {
        while (lane.running.size < lane.batchesAtOnce && this.startBatch(lane));
      }
    });
  }

  private startBatch(lane: Lane<Item>): boolean {
    // Batches of equal size take turns between this thread and the database, so that neither waits for the other.
    const count = [...lane.running].reduce((sum, { length }) => sum + length, lane.waiting.length);
    const size = Math.min(lane.batchSize, Math.max(MIN_SHARE, count / lane.batchesAtOnce));
    const batch: Item[] = [];
    lane.waiting = lane.waiting.filter((item) => {
      if (item.isAbandoned) return false;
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
        if (item.restMs) setTimeout(() => this.release(lane, item), item.restMs);
        else this.release(lane, item);
      }
      this.scheduleStart();
    });
    return true;
  }

  private release(lane: Lane<Item>, item: Item): void {
    if (item.restMs) lane.waiting.unshift(item);
    item.restMs = 0;
    for (const key of item.keys) this.busyKeys.delete(key);
    this.scheduleStart();
  }
}
