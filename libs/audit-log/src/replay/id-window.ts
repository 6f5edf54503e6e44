import { timeOfId } from '#casino';
import { throwViolation } from '../errors.js';
import { isWithinLeeway, LEEWAY_MINUTES } from './clock.js';

const WORDS = 4;
const DASH = 45;

/** A hash set that stores each id as 128 bits. A `Set` of strings takes a fifth of the verifier's time. */
class IdSet {
  size = 0;
  latestMs = -1;
  private readonly slots: Int32Array;
  /** The hash factor is random, so that nobody can write a log whose ids collide. */
  private readonly factor = (Math.random() * 2 ** 32) | 1;

  constructor(capacity: number) {
    this.slots = new Int32Array(2 * capacity * WORDS);
  }

  /** Returns the free slot for the id, or -1 if the set already has the id. */
  freeSlotFor(id: Int32Array): number {
    const { slots, factor } = this;
    let hash = 0;
    for (const word of id) hash = Math.imul(hash ^ (hash >>> 15) ^ word, factor);
    for (
      let index = Math.floor(((hash >>> 0) / 2 ** 32) * (slots.length / WORDS)) * WORDS;
      ;
      index = (index + WORDS) % slots.length
    ) {
      if (
        id[0] === slots[index] &&
        id[1] === slots[index + 1] &&
        id[2] === slots[index + 2] &&
        id[3] === slots[index + 3]
      )
        return -1;
      if (!(slots[index] || slots[index + 1] || slots[index + 2] || slots[index + 3])) return index;
    }
  }

  put(index: number, id: Int32Array, ms: number): void {
    this.slots.set(id, index);
    this.latestMs = Math.max(this.latestMs, ms);
    this.size++;
  }
}

/**
 * Finds ids that are used twice, in constant memory. An id starts with its time, so it cannot equal a much older
 * one.
 */
export class IdWindow {
  private readonly words = new Int32Array(WORDS);
  private newer: IdSet;
  private older = new IdSet(0);
  private forgottenMs = -1;

  constructor(private readonly capacity = 100_000) {
    this.newer = new IdSet(capacity);
  }

  /**
   * Throws if the id was used before. Returns false if it could equal an id that is no longer remembered. `mayBeOld`
   * says that the id was made in an earlier transaction, so the clock may have jumped since.
   */
  add(id: string, atMs: number, mayBeOld: boolean): boolean {
    const { words, newer, older } = this;
    const ms = this.read(id);
    const index = newer.freeSlotFor(words);
    if (index < 0 || (ms <= older.latestMs && older.freeSlotFor(words) < 0))
      throwViolation(`The id ${id} is used twice.`);
    if (!mayBeOld && !isWithinLeeway(ms, atMs)) {
      throwViolation(
        `The id ${id} is not new: it is of ${timeOfId(id)}, over ${LEEWAY_MINUTES} minutes from its record.`,
      );
    }
    newer.put(index, words, ms);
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
    for (let index = 0, digits = 0, word = 0; index < id.length; index++) {
      const code = id.charCodeAt(index);
      if (code !== DASH) words[digits++ >> 3] = word = (word << 4) | ((code & 15) + (code > 57 ? 9 : 0));
    }
    return ((words[0] as number) >>> 0) * 2 ** 16 + ((words[1] as number) >>> 16);
  }
}
