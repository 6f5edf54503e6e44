import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { ShoeSeeds, ShoeRow } from '#casino';
import { KEY_BYTES, keyAt, keyChain, type KeyChain } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { SecretCipher } from './encryption.js';

/** Makes random seeds. A test can replace it by dependency injection, but no setting or route can. */
export class SeedSource {
  next(): Uint8Array {
    return randomBytes(KEY_BYTES);
  }
}

/** Keeps seeds encrypted, each bound to its shoe's id. */
export class SeedVault implements ShoeSeeds {
  /** Computing a key chain costs more than the rest of a round, so chains are cached. Each takes 4 KB. */
  private readonly chains = new LRUCache<string, { sealedSeed: string; chain: KeyChain }>({ max: 10_000 });

  constructor(
    private readonly cipher: SecretCipher,
    private readonly source: SeedSource,
  ) {}

  create(shoeId: string): Pick<ShoeRow, 'commitment' | 'sealedSeed'> {
    const seed = this.source.next();
    const chain = keyChain(nodeHashes, seed);
    const sealedSeed = this.cipher.encrypt(seed, shoeId);
    this.chains.set(shoeId, { sealedSeed, chain });
    return { commitment: keyAt(chain, 0), sealedSeed };
  }

  keyOf(shoe: ShoeRow, number: number): string {
    return keyAt(this.chainOf(shoe), number);
  }

  isDamaged(shoe: ShoeRow): boolean {
    try {
      this.chainOf(shoe);
      return false;
    } catch {
      return true;
    }
  }

  private chainOf(shoe: ShoeRow): KeyChain {
    const { id, sealedSeed } = shoe;
    const known = this.chains.get(id);
    // The cache counts only while the stored seed is unchanged, so all instances agree on whether it is damaged.
    if (known?.sealedSeed === sealedSeed) return known.chain;
    const chain = keyChain(nodeHashes, this.cipher.decrypt(sealedSeed, id));
    this.chains.set(id, { sealedSeed, chain });
    return chain;
  }
}
