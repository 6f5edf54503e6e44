import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { type MasterKey, Secrets } from './secrets.js';

const CIPHER = 'aes-256-gcm';
const VERSION = 'v1';

/** Encrypts what is secret at rest under a key that is not in the database. It opens only for the same `owner`. */
export class Sealer {
  constructor(private readonly secrets: Secrets) {}

  seal(secret: Uint8Array | string, owner: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.secrets.inForce.seedKey, nonce).setAAD(Buffer.from(owner));
    const parts = [nonce, Buffer.concat([cipher.update(secret), cipher.final()]), cipher.getAuthTag()];
    return [VERSION, ...parts.map((part) => part.toString('base64url'))].join('.');
  }

  open(sealed: string, owner: string): Buffer {
    for (const key of this.secrets.masterKeys) {
      const secret = openUnder(key, sealed, owner);
      if (secret) return secret;
    }
    throw new Error(`The secret of ${owner} is damaged, or is sealed under another master key.`);
  }
}

export function openUnder({ seedKey }: MasterKey, sealed: string, owner: string): Buffer | undefined {
  const [version, ...parts] = sealed.split('.');
  const [nonce, encrypted, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
  if (version !== VERSION || !nonce || !encrypted || !tag) return undefined;
  try {
    const decipher = createDecipheriv(CIPHER, seedKey, nonce, { authTagLength: 16 });
    decipher.setAAD(Buffer.from(owner)).setAuthTag(tag);
    return Buffer.concat([decipher.update(encrypted), decipher.final()]);
  } catch {
    return undefined;
  }
}

/** The owners of secrets. A seed's is its shoe's id. */
export const ownerOfWalletSecrets = (brandId: string): string => `brand ${brandId}`;
export const ownerOfWalletToken = (accountId: string): string => `account ${accountId}`;
