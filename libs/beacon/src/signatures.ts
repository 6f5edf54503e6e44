import { mulAddUnsafe } from '@noble/curves/abstract/curve.js';
import { bls12_381 } from '@noble/curves/bls12-381.js';
import { bytesToNumberBE, numberToBytesBE, randomBytes } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { type Beacon, parseBeacon } from './beacon.js';
import type { Chain } from './chain.js';

const { G1, G2, shortSignatures: bls } = bls12_381;
type Point = typeof G1.Point.BASE;

const TAG = 'BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_';

/** A forger cannot see the weights, so a false batch passes once in 2⁶⁴ checks. */
const WEIGHT_BYTES = 8;

/** A beacon's claim that the chain's key made this signature of this message. */
interface Claim {
  message: Point;
  signature: Point;
}

const keys = new Map<string, typeof G2.Point.BASE>();

export function isSigned(chain: Chain, round: number, signature: string): boolean {
  const claim = claimOf({ round, signature });
  return claim !== undefined && holds(chain, claim);
}

/**
 * Returns the first beacon that the chain did not sign, if there is one. All share one pairing check, so
 * the time goes in hashing each round to the curve (two thirds) and in decoding each signature.
 */
export function findUnsigned<Item extends Beacon>(chain: Chain, beacons: readonly Item[]): Item | undefined {
  // Tables that close together share a beacon.
  const seen = new Set<string>();
  const claims: (Claim & { beacon: Item })[] = [];
  let malformed: Item | undefined;
  for (const beacon of beacons) {
    const key = `${beacon.round} ${beacon.signature}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const claim = claimOf(beacon);
    if (!claim) {
      malformed = beacon;
      break;
    }
    claims.push({ ...claim, beacon });
  }
  if (claims.length === 0 || holds(chain, weightedSum(claims))) return malformed;

  let suspects = claims;
  while (suspects.length > 1) {
    const firstHalf = suspects.slice(0, suspects.length >> 1);
    suspects = holds(chain, weightedSum(firstHalf)) ? suspects.slice(firstHalf.length) : firstHalf;
  }
  return suspects[0]?.beacon;
}

function claimOf(beacon: Beacon): Claim | undefined {
  try {
    // Decoding checks the subgroup. No sum can do that for it: a part of order 3 drops out of one sum in three.
    const signature = bls.Signature.fromHex(parseBeacon(beacon).signature);
    if (signature.is0()) return undefined;
    return { signature, message: bls.hash(sha256(numberToBytesBE(beacon.round, 8)), TAG) };
  } catch {
    return undefined;
  }
}

/** In a plain sum, the errors of two false signatures could cancel. */
function weightedSum(claims: readonly Claim[]): Claim {
  const weights = claims.map(() => bytesToNumberBE(randomBytes(WEIGHT_BYTES)) + 1n);
  const sumOf = (part: keyof Claim): Point =>
    mulAddUnsafe(
      G1.Point,
      claims.map((claim) => claim[part]),
      weights,
    );
  return { message: sumOf('message'), signature: sumOf('signature') };
}

function holds({ public_key }: Chain, { message, signature }: Claim): boolean {
  const key = keys.get(public_key) ?? G2.Point.fromHex(public_key);
  keys.set(public_key, key);
  return bls.verify(signature, message, key);
}
