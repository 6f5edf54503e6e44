import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Secrets } from '../platform/config/secrets.js';

const CIPHER = 'aes-256-gcm';
const VERSION = 'v1';

/** Encrypts what is secret at rest under a key that is not in the database. It opens only for the same `owner`. */
@Injectable()
export class Sealer {
  constructor(private readonly secrets: Secrets) {}

  seal(secret: Uint8Array | string, owner: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.secrets.seedKey, nonce).setAAD(Buffer.from(owner));
    const parts = [nonce, Buffer.concat([cipher.update(secret), cipher.final()]), cipher.getAuthTag()];
    return [VERSION, ...parts.map((part) => part.toString('base64url'))].join('.');
  }

  open(sealed: string, owner: string): Buffer {
    const [version, ...parts] = sealed.split('.');
    const [nonce, encrypted, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    if (version !== VERSION || !nonce || !encrypted || !tag) {
      throw new Error(`The secret of ${owner} is not sealed in a way that this version knows.`);
    }
    const decipher = createDecipheriv(CIPHER, this.secrets.seedKey, nonce, { authTagLength: 16 });
    decipher.setAAD(Buffer.from(owner)).setAuthTag(tag);
    return Buffer.concat([decipher.update(encrypted), decipher.final()]);
  }
}

/** The owners of secrets. A seed's is its shoe's id. */
export const ownerOfWalletSecrets = (brandId: string): string => `brand ${brandId}`;
export const ownerOfWalletToken = (accountId: string): string => `account ${accountId}`;
