import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { type MasterKey, Secrets } from './secrets.js';

const CIPHER = 'aes-256-gcm';
const VERSION = 'v1';

/** Encrypts stored secrets with a key that is not in the database. Decrypting needs the same `owner` as encrypting. */
export class SecretCipher {
  constructor(private readonly secrets: Secrets) {}

  encrypt(secret: Uint8Array | string, owner: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.secrets.activeKey.seedKey, nonce).setAAD(Buffer.from(owner));
    const parts = [nonce, Buffer.concat([cipher.update(secret), cipher.final()]), cipher.getAuthTag()];
    return [VERSION, ...parts.map((part) => part.toString('base64url'))].join('.');
  }

  decrypt(stored: string, owner: string): Buffer {
    for (const key of this.secrets.masterKeys) {
      const secret = decryptWithKey(key, stored, owner);
      if (secret) return secret;
    }
    throw new Error(`The secret of ${owner} is damaged, or is sealed under another master key.`);
  }
}

export function decryptWithKey({ seedKey }: MasterKey, stored: string, owner: string): Buffer | undefined {
  const [version, ...parts] = stored.split('.');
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

/** These name the owner of a secret. The owner of a seed is its shoe's id. */
export const ownerOfWalletSecrets = (brandId: string): string => `brand ${brandId}`;
export const ownerOfWalletToken = (accountId: string): string => `account ${accountId}`;
