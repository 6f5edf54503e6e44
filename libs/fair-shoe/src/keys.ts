import { fromHex, type Hashes, toHex } from './hashes.js';

export const KEY_BYTES = 32;

/** The highest round number in a shoe. The shoe's seed is this round's key, and its commitment is key 0. */
export const LAST_ROUND = 128;

/** All of a shoe's keys, concatenated, from the commitment to the seed. */
export type KeyChain = Uint8Array;

export function keyChain(hashes: Hashes, seed: Uint8Array): KeyChain {
  const chain = new Uint8Array((LAST_ROUND + 1) * KEY_BYTES);
  let key = seed;
  for (let number = LAST_ROUND; number >= 0; number--) {
    chain.set(key, number * KEY_BYTES);
    key = hashes.sha256(key);
  }
  return chain;
}

export function keyAt(chain: KeyChain, number: number): string {
  if (number < 0 || number > LAST_ROUND) throw new RangeError(`A shoe has no key ${number}.`);
  return toHex(chain.subarray(number * KEY_BYTES, (number + 1) * KEY_BYTES));
}

/** Returns the key that comes `steps` rounds before this one. From round n, n steps lead to the commitment. */
export function earlierKey(hashes: Hashes, key: string, steps = 1): string {
  let bytes = fromHex(key);
  for (let step = 0; step < steps; step++) bytes = hashes.sha256(bytes);
  return toHex(bytes);
}
