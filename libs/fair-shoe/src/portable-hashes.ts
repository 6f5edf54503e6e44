import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import type { Hashes } from './hashes.js';

/** Web Crypto is asynchronous, and missing from pages that are not served over HTTPS. */
export const portableHashes: Hashes = {
  sha256: (data) => sha256(data),
  hmacSha256: (key, text) => hmac(sha256, key, new TextEncoder().encode(text)),
};
