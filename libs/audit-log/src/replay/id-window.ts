import { timeOfId } from '#casino';
import { violated } from '../faults.js';
import { isNear, LEEWAY_MINUTES } from './clock.js';

/** Finds ids that are used twice, in flat memory. An id starts with its time, so a newer one needs no older one. */
export class IdWindow {
  private newer = new Set<string>();
  private older = new Set<string>();
  private highestForgotten = '';

  constructor(private readonly size = 100_000) {}

  /**
   * Returns false if the id could be one of those that were forgotten. With `mayBeOld`, it was made in an earlier
   * transaction, and the clock may have jumped since.
   */
  add(id: string, atMs: number, mayBeOld: boolean): boolean {
    if (this.older.has(id) || this.newer.size === this.newer.add(id).size)
      violated(`The id ${id} is used twice.`);
    if (!mayBeOld && !isNear(parseInt(id.slice(0, 8) + id.slice(9, 13), 16), atMs)) {
      violated(
        `The id ${id} is not new: it is of ${timeOfId(id)}, over ${LEEWAY_MINUTES} minutes from its record.`,
      );
    }
    if (this.newer.size === this.size) {
      for (const each of this.older) if (each > this.highestForgotten) this.highestForgotten = each;
      [this.older, this.newer] = [this.newer, new Set()];
    }
    return id > this.highestForgotten;
  }
}
