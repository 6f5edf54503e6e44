import { fromHex, type Hashes, toHex } from '#fair-shoe';
import { readHex, readPositiveInteger } from './read-values.js';

/** One value of a chain, as a relay serves it at `/CHAIN/public/ROUND`. */
export interface Beacon {
  round: number;
  signature: string;
}

/** Returns the known fields of untrusted JSON, or throws. It does not verify the signature: `isSigned` does. */
export function parseBeacon(json: unknown): Beacon {
  const { round, signature } = Object(json) as Record<string, unknown>;
  return {
    round: readPositiveInteger(round, Number.MAX_SAFE_INTEGER, "The beacon's round"),
    // Only one encoding of the point is accepted, because each other encoding would give a different client seed.
    signature: readHex(signature, 48, "The beacon's signature"),
  };
}

export const clientSeedOf = (hashes: Hashes, signature: string): string =>
  toHex(hashes.sha256(fromHex(signature)));
