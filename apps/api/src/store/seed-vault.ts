import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { KEY_BYTES, keyAt, type KeyChain, keyChain } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { Secrets } from '../platform/config/secrets.js';
import type { Seeds, ShoeRow } from '#casino';

const CIPHER = 'aes-256-gcm';
const KEY_VERSION = 'v1';

/** Only a test can put another in its place, by injection. No setting or route can. */
@Injectable()
export class SeedSource {
  next(): Uint8Array {
    return randomBytes(KEY_BYTES);
  }
}

/** Keeps seeds encrypted, each bound to its shoe's id, under a key that is not in the database. */
@Injectable()
export class SeedVault implements Seeds {
  /** Walking a chain costs more than the rest of a round. One takes 4 KB. */
  private readonly chains = new LRUCache<string, KeyChain>({ max: 10_000 });

  constructor(
    private readonly secrets: Secrets,
    private readonly source: SeedSource,
  ) {}

  create(shoeId: string): Pick<ShoeRow, 'commitment' | 'sealedSeed'> {
    const seed = this.source.next();
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.secrets.seedKey, nonce).setAAD(Buffer.from(shoeId));
    const parts = [nonce, Buffer.concat([cipher.update(seed), cipher.final()]), cipher.getAuthTag()];

    const chain = keyChain(nodeHashes, seed);
    this.chains.set(shoeId, chain);
    const sealedSeed = [KEY_VERSION, ...parts.map((part) => part.toString('base64url'))].join('.');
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
    let chain = this.chains.get(shoe.id);
    if (!chain) {
      chain = keyChain(nodeHashes, this.unseal(shoe));
      this.chains.set(shoe.id, chain);
    }
    return chain;
  }

  private unseal({ id, sealedSeed }: ShoeRow): Buffer {
    const [version, ...parts] = sealedSeed.split('.');
    const [nonce, encrypted, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    if (version !== KEY_VERSION || !nonce || !encrypted || !tag) {
      throw new Error(`The seed of shoe ${id} is not sealed with a key that this version knows.`);
    }
    const decipher = createDecipheriv(CIPHER, this.secrets.seedKey, nonce, { authTagLength: 16 });
    decipher.setAAD(Buffer.from(id)).setAuthTag(tag);
    return Buffer.concat([decipher.update(encrypted), decipher.final()]);
  }
}
