import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import type { Hashes } from './hashes.js';

/** Web Crypto is not used, because it is asynchronous and pages without HTTPS do not have it. */
export const portableHashes: Hashes = {
  sha256: (data) => sha256(data),
  hmacSha256: (key, text) => hmac(sha256, key, new TextEncoder().encode(text)),
};
