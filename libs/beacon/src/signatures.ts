import { mulAddUnsafe } from '@noble/curves/abstract/curve.js';
import { bls12_381 } from '@noble/curves/bls12-381.js';
import { bytesToNumberBE, numberToBytesBE, randomBytes } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { type Beacon, parseBeacon } from './beacon.js';
import type { Chain } from './chain.js';

const { G1, G2, shortSignatures: bls } = bls12_381;
type Point = typeof G1.Point.BASE;

const DOMAIN_SEPARATION_TAG = 'BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_';

/** A forger cannot see the random weights, so a batch with an invalid signature passes once in 2⁶⁴ checks. */
const WEIGHT_BYTES = 8;

/** A beacon's message and signature, as points on the curve. */
interface SignedPoints {
  message: Point;
  signature: Point;
}

const keys = new Map<string, typeof G2.Point.BASE>();

export function isSigned(chain: Chain, round: number, signature: string): boolean {
  const points = decodePoints({ round, signature });
  return points !== undefined && verifyPoints(chain, points);
}

/**
 * Returns the first beacon that the chain did not sign, if there is one. The batch shares one pairing check, so most
 * of the time goes to hashing each round to the curve (two thirds) and to decoding each signature.
 */
export function findUnsigned<Item extends Beacon>(chain: Chain, beacons: readonly Item[]): Item | undefined {
  // Tables that close together share a beacon.
  const seen = new Set<string>();
  const decoded: (SignedPoints & { beacon: Item })[] = [];
  let malformed: Item | undefined;
  for (const beacon of beacons) {
    const key = `${beacon.round} ${beacon.signature}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const points = decodePoints(beacon);
    if (!points) {
      malformed = beacon;
      break;
    }
    decoded.push({ ...points, beacon });
  }
  if (decoded.length === 0 || verifyPoints(chain, weightedSum(decoded))) return malformed;

  let suspects = decoded;
  while (suspects.length > 1) {
    const firstHalf = suspects.slice(0, suspects.length >> 1);
    suspects = verifyPoints(chain, weightedSum(firstHalf)) ? suspects.slice(firstHalf.length) : firstHalf;
  }
  return suspects[0]?.beacon;
}

function decodePoints(beacon: Beacon): SignedPoints | undefined {
  try {
    // Decoding checks that the point is in the subgroup. The weighted sum cannot do that, because a component of
    // order 3 vanishes from one sum in three.
    const signature = bls.Signature.fromHex(parseBeacon(beacon).signature);
    if (signature.is0()) return undefined;
    return { signature, message: bls.hash(sha256(numberToBytesBE(beacon.round, 8)), DOMAIN_SEPARATION_TAG) };
  } catch {
    return undefined;
  }
}

/** Sums with random weights, because in a plain sum the errors of two invalid signatures could cancel. */
function weightedSum(decoded: readonly SignedPoints[]): SignedPoints {
  const weights = decoded.map(() => bytesToNumberBE(randomBytes(WEIGHT_BYTES)) + 1n);
  const sumOf = (part: keyof SignedPoints): Point =>
    mulAddUnsafe(
      G1.Point,
      decoded.map((points) => points[part]),
      weights,
    );
  return { message: sumOf('message'), signature: sumOf('signature') };
}

function verifyPoints({ public_key }: Chain, { message, signature }: SignedPoints): boolean {
  const key = keys.get(public_key) ?? G2.Point.fromHex(public_key);
  keys.set(public_key, key);
  return bls.verify(signature, message, key);
}
