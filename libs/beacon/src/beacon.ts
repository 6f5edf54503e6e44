import { fromHex, type Hashes, toHex } from '#fair-shoe';
import { readHex, readWhole } from './read-values.js';

/** One value of a chain, as a relay serves it at `/CHAIN/public/ROUND`. */
export interface Beacon {
  round: number;
  signature: string;
}

/** Returns the known fields of untrusted JSON, or throws. Only `isSigned` shows that they are true. */
export function parseBeacon(json: unknown): Beacon {
  const { round, signature } = Object(json) as Record<string, unknown>;
  return {
    round: readWhole(round, Number.MAX_SAFE_INTEGER, "The beacon's round"),
    // A point has other encodings, and each would give another client seed.
    signature: readHex(signature, 48, "The beacon's signature"),
  };
}

export const clientSeedOf = (hashes: Hashes, signature: string): string =>
  toHex(hashes.sha256(fromHex(signature)));
