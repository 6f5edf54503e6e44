import type { Hashes } from '#fair-shoe';
import { HASH_BYTES, leafHash } from '../tree.js';
import { type Entry, readEntry } from './read-lines.js';
import { readRecord } from '../replay/read-record.js';

/**
 * Does the checks that need no earlier record, so that a worker thread can run them. Returns the lines' leaf hashes,
 * concatenated. Returns null if any line is invalid, and the main thread then checks the lines again to name the
 * error.
 */
export function hashLines(hashes: Hashes, texts: string[]): Uint8Array | null {
  const leaves = new Uint8Array(texts.length * HASH_BYTES);
  try {
    for (const [place, text] of texts.entries()) {
      const { record, canonical } = readEntry({ number: place, text });
      readRecord(record);
      leaves.set(leafHash(hashes, canonical), place * HASH_BYTES);
    }
    return leaves;
  } catch {
    return null;
  }
}

/** An entry that `hashLines` has found to be well-formed. */
export type HashedEntry = Omit<Entry, 'canonical'> & { leaf: Uint8Array };

export function hashedEntry(text: string, leaves: Uint8Array, place: number): HashedEntry {
  const { index, record, proof } = JSON.parse(text) as Entry;
  return { index, record, proof, leaf: leaves.subarray(place * HASH_BYTES, (place + 1) * HASH_BYTES) };
}
