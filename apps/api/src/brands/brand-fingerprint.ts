// How a repeat of `POST /brands` is recognised, without storing the wallet's secrets.

import { createHmac, scrypt } from 'node:crypto';
import { isDeepStrictEqual, promisify } from 'node:util';
import type { BrandRow } from '#casino';
import { decryptBrandWallet } from '../secrets/brand-wallet.js';
import type { SecretCipher } from '../secrets/encryption.js';
import type { Secrets } from '../secrets/secrets.js';
import type { EarlierRequest } from '../writes/job.js';
import type { Brand, NewBrand } from './brand.dto.js';

const hashSlowly = promisify<string, string, number, Buffer>(scrypt);

const hrefOf = (url?: string | null): string | undefined => (url ? new URL(url).href : undefined);

const walletOf = ({ walletUrl, walletSecrets }: NewBrand): string =>
  JSON.stringify([walletUrl, walletSecrets]);

const fingerprintWith = ({ id, name, origins }: NewBrand, walletDigest: Buffer): unknown[] => [
  'make-brand',
  id,
  name,
  origins,
  walletDigest.toString('hex'),
];

/** The digest must outlast the master key, so it has no key. It is slow instead, to hinder guessing a weak secret. */
export async function brandFingerprint(body: NewBrand): Promise<unknown[]> {
  return fingerprintWith(body, await hashSlowly(walletOf(body), `brand ${body.id}`, 32));
}

/**
 * Release 0.2.0 keyed the digest with the master key. Once that key has left the settings, the request is compared with
 * the stored response and the brand's wallet instead.
 */
export function repeatsKeyedRequest(
  body: NewBrand,
  earlier: EarlierRequest,
  brand: BrandRow | undefined,
  { masterKeys }: Secrets,
  cipher: SecretCipher,
): boolean {
  const digests = masterKeys.map(({ tokenKey }) =>
    createHmac('sha256', tokenKey).update(walletOf(body)).digest(),
  );
  if (digests.some((digest) => earlier.hasFingerprint(fingerprintWith(body, digest)))) return true;
  if (!brand) return false;

  const { id, createdAt } = brand;
  const wallet = decryptBrandWallet(cipher, brand);
  // Only that release stored a `walletUrl` of null. Later ones leave the field out.
  const response: Omit<Brand, 'status'> = {
    id,
    name: body.name ?? id,
    walletUrl: null,
    origins: body.origins ?? [],
    createdAt,
  };
  return (
    isDeepStrictEqual(earlier.response, response) &&
    hrefOf(wallet?.url) === hrefOf(body.walletUrl) &&
    wallet?.secrets === body.walletSecrets?.join()
  );
}
