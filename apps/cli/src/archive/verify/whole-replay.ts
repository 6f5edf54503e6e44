import { canonicalJson, type LogCheck } from '#audit-log';
import type { HashedEntry } from '#audit-log/verify/hash-lines';
import type { Entry } from '#audit-log/verify/read-lines';
import { type FinalRows, FinalRowTracker } from './final-rows.js';

export interface ReplayOptions {
  /** The index at which the check stops getting records. The files are all checked, whatever it is. */
  end?: number;
  onRecord?: (index: number, canonical: string, added: ReturnType<LogCheck['add']>) => void;
  /** Is awaited after every few hundred records. */
  afterPage?: () => Promise<void>;
}

/** Feeds one check with each record of the parts' overlapping exports once, from record 0. */
export class WholeReplay {
  private next = 0;
  private readonly tracker = new FinalRowTracker(true);
  /** The rows of records that were replayed from the end of one export, and belong to a later part. */
  private readonly waiting = new Map<number, FinalRows>();

  constructor(
    readonly check: LogCheck,
    private readonly options: ReplayOptions,
  ) {}

  add(entry: Entry | HashedEntry): void {
    const { check, options } = this;
    const { index } = entry;
    if (check.hasStopped || index < this.next || index >= (options.end ?? Infinity)) return;
    this.next = index + 1;
    const added = check.add(entry);
    if (added.played && check.options.givesAllRows) this.waiting.set(index, this.tracker.add(added.played));
    options.onRecord?.(index, 'canonical' in entry ? entry.canonical : canonicalJson(entry.record), added);
  }

  /** Returns the rows that a record made final, or undefined if this replay did not get that far. */
  takeRowsOf(index: number): FinalRows | undefined {
    const rows = this.waiting.get(index);
    this.waiting.delete(index);
    return rows;
  }

  async endPage(): Promise<void> {
    if (this.check.beacons.isFull) await this.check.checkBeacons();
    await this.options.afterPage?.();
  }
}
