// A brand's signing secrets are encrypted together with the user and password of its wallet's URL, one line each.
// The column `walletUrl` holds the rest of the URL.
import type { BrandSecrets } from '#casino';
import { ownerOfWalletSecrets, type SecretCipher } from './encryption.js';

export interface BrandWallet {
  url: string | null;
  /** One secret, or two with a comma between them. */
  secrets: string;
}

export function encryptBrandWallet(
  cipher: SecretCipher,
  brandId: string,
  { url, secrets }: BrandWallet,
): BrandSecrets {
  const encrypt = (...lines: string[]): string =>
    cipher.encrypt(lines.join('\n'), ownerOfWalletSecrets(brandId));
  const parsed = url === null ? undefined : new URL(url);
  if (!parsed?.username && !parsed?.password)
    return { walletUrl: url, sealedWalletSecrets: encrypt(secrets) };

  const sealedWalletSecrets = encrypt(secrets, parsed.username, parsed.password);
  return { walletUrl: Object.assign(parsed, { username: '', password: '' }).href, sealedWalletSecrets };
}

/** Returns undefined if the brand has no secrets, or if they are damaged. */
export function decryptBrandWallet(
  cipher: SecretCipher,
  { id, walletUrl, sealedWalletSecrets }: BrandSecrets & { id: string },
): BrandWallet | undefined {
  if (!sealedWalletSecrets) return undefined;
  let text: string;
  try {
    text = cipher.decrypt(sealedWalletSecrets, ownerOfWalletSecrets(id)).toString();
  } catch {
    return undefined;
  }
  const [secrets = '', username, password] = text.split('\n');
  if (walletUrl === null || username === undefined) return { url: walletUrl, secrets };
  return { url: Object.assign(new URL(walletUrl), { username, password }).href, secrets };
}
