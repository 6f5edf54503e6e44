import { fromHex, type Hashes, toHex } from '#fair-shoe';
import { readHex, readPositiveInteger } from './read-values.js';

export const BEACON_SCHEME = 'bls-unchained-g1-rfc9380';

/** A drand chain's information, as a relay serves it at `/CHAIN/info`. Its times are in seconds. */
export interface Chain {
  public_key: string;
  period: number;
  genesis_time: number;
  hash: string;
  groupHash: string;
  schemeID: typeof BEACON_SCHEME;
  metadata: { beaconID: string };
}

export const QUICKNET: Chain = {
  public_key:
    '83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451' +
    '0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a',
  period: 3,
  genesis_time: 1692803367,
  hash: '52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971',
  groupHash: 'f477d5c89f21a17c863a7f937c6a6d15859414d2be09cd448d4279af331c5d3e',
  schemeID: BEACON_SCHEME,
  metadata: { beaconID: 'quicknet' },
};

export function chainHashOf(hashes: Hashes, chain: Omit<Chain, 'hash'>): string {
  const times = new DataView(new ArrayBuffer(12));
  times.setUint32(0, chain.period);
  times.setBigUint64(4, BigInt(chain.genesis_time));
  // drand leaves the id `default` out, since its first chain was hashed before there were ids.
  const { beaconID } = chain.metadata;
  const id = new TextEncoder().encode(beaconID === 'default' ? '' : beaconID);
  const keys = fromHex(chain.public_key + chain.groupHash);
  return toHex(hashes.sha256(Uint8Array.of(...new Uint8Array(times.buffer), ...keys, ...id)));
}

/**
 * Returns the known fields of untrusted JSON, and throws unless they belong to the chain with this hash. The hash
 * must come from the user, because anybody can invent a chain that matches its own hash.
 */
export function parseChain(hashes: Hashes, json: unknown, hash: string): Chain {
  const info = Object(json) as Record<string, unknown>;
  if (info.schemeID !== BEACON_SCHEME) throw new Error(`The chain's schemeID must be ${BEACON_SCHEME}.`);
  const { beaconID } = Object(info.metadata) as Record<string, unknown>;
  if (typeof beaconID !== 'string' || beaconID.length > 255) {
    throw new Error("The chain's metadata.beaconID must be text of at most 255 characters.");
  }
  const chain: Chain = {
    public_key: readHex(info.public_key, 96, "The chain's public_key"),
    period: readPositiveInteger(info.period, 2 ** 32 - 1, "The chain's period"),
    genesis_time: readPositiveInteger(info.genesis_time, 2 ** 40, "The chain's genesis_time"),
    hash: readHex(info.hash, 32, "The chain's hash"),
    groupHash: readHex(info.groupHash, 32, "The chain's groupHash"),
    schemeID: BEACON_SCHEME,
    metadata: { beaconID },
  };
  if (chain.hash !== hash) throw new Error(`The information is for the chain ${chain.hash}, not ${hash}.`);
  if (chainHashOf(hashes, chain) !== hash) throw new Error(`The information does not hash to ${hash}.`);
  return chain;
}
