import { randomBytes } from 'node:crypto';
import type { Coup, ShoeSettings } from '#baccarat';
import {
  dealRound,
  fromHex,
  isLastRound,
  KEY_BYTES,
  keyAt,
  keyChain,
  type KeyChain,
  startShoe,
} from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';

/** Yields the key chains of an endless series of shoes. Without `runSeed`, the seeds are random, as in the service. */
export function* keyChains(runSeed: string | undefined): Generator<KeyChain, never> {
  for (let shoe = 1; ; shoe++) {
    yield keyChain(nodeHashes, runSeed === undefined ? randomBytes(KEY_BYTES) : seedOfShoe(runSeed, shoe));
  }
}

/** A seed of 64 hex digits is used unchanged, so that a published seed deals its shoe again. */
function seedOfShoe(runSeed: string, shoe: number): Uint8Array {
  const first = /^[0-9a-f]{64}$/i.test(runSeed) ? fromHex(runSeed) : nodeHashes.sha256(Buffer.from(runSeed));
  // The next seed must not be a plain hash of this one. Keys are made that way, so the shoes would share keys.
  return shoe === 1 ? first : nodeHashes.hmacSha256(first, `shoe:${shoe}`);
}

/** Deals every round of one shoe. */
export function dealShoe(settings: ShoeSettings, chain: KeyChain, clientSeed: string): Coup[] {
  const coups: Coup[] = [];
  let { state } = startShoe(nodeHashes, settings, keyAt(chain, 0));
  for (let number = 1; ; number++) {
    const dealt = dealRound(nodeHashes, settings, state, keyAt(chain, number), clientSeed);
    coups.push(dealt.coup);
    if (isLastRound(settings, state, number)) return coups;
    state = dealt.state;
  }
}
