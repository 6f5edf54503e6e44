import { timeOfId } from '#casino';
import { violated } from '../faults.js';
import { isNear, LEEWAY_MINUTES } from './clock.js';

const WORDS = 4;
const DASH = 45;

/** Ids as 128 bits each. A `Set` of their texts took a fifth of the verifier's time. */
class IdSet {
  size = 0;
  latestMs = -1;
  private readonly slots: Int32Array;
  /** Random, so that no log can be written to make its ids collide. */
  private readonly factor = (Math.random() * 2 ** 32) | 1;

  constructor(capacity: number) {
    this.slots = new Int32Array(2 * capacity * WORDS);
  }

  /** Returns the free place for the id, or -1 if it is there already. */
  placeFor(id: Int32Array): number {
    const { slots, factor } = this;
    let hash = 0;
    for (const word of id) hash = Math.imul(hash ^ (hash >>> 15) ^ word, factor);
    for (
      let place = Math.floor(((hash >>> 0) / 2 ** 32) * (slots.length / WORDS)) * WORDS;
      ;
      place = (place + WORDS) % slots.length
    ) {
      if (
        id[0] === slots[place] &&
        id[1] === slots[place + 1] &&
        id[2] === slots[place + 2] &&
        id[3] === slots[place + 3]
      )
        return -1;
      if (!(slots[place] || slots[place + 1] || slots[place + 2] || slots[place + 3])) return place;
    }
  }

  put(place: number, id: Int32Array, ms: number): void {
    this.slots.set(id, place);
    this.latestMs = Math.max(this.latestMs, ms);
    this.size++;
  }
}

/** Finds ids that are used twice, in flat memory. An id starts with its time, so it can equal no older one. */
export class IdWindow {
  private readonly words = new Int32Array(WORDS);
  private newer: IdSet;
  private older = new IdSet(0);
  private forgottenMs = -1;

  constructor(private readonly capacity = 100_000) {
    this.newer = new IdSet(capacity);
  }

  /**
   * Returns false if the id could be one of those that were forgotten. With `mayBeOld`, it was made in an earlier
   * transaction, and the clock may have jumped since.
   */
  add(id: string, atMs: number, mayBeOld: boolean): boolean {
    const { words, newer, older } = this;
    const ms = this.read(id);
    const place = newer.placeFor(words);
    if (place < 0 || (ms <= older.latestMs && older.placeFor(words) < 0))
      violated(`The id ${id} is used twice.`);
    if (!mayBeOld && !isNear(ms, atMs)) {
      violated(
        `The id ${id} is not new: it is of ${timeOfId(id)}, over ${LEEWAY_MINUTES} minutes from its record.`,
      );
    }
    newer.put(place, words, ms);
    const isChecked = ms > this.forgottenMs;
    if (newer.size === this.capacity) {
      this.forgottenMs = Math.max(this.forgottenMs, older.latestMs);
      [this.older, this.newer] = [newer, new IdSet(this.capacity)];
    }
    return isChecked;
  }

  /** Puts a UUID's hex digits into `words`, and returns its time. */
  private read(id: string): number {
    const { words } = this;
    for (let place = 0, digits = 0, word = 0; place < id.length; place++) {
      const code = id.charCodeAt(place);
      if (code !== DASH) words[digits++ >> 3] = word = (word << 4) | ((code & 15) + (code > 57 ? 9 : 0));
    }
    return ((words[0] as number) >>> 0) * 2 ** 16 + ((words[1] as number) >>> 16);
  }
}
