import { createHmac, hash } from 'node:crypto';
import type { Hashes } from './hashes.js';

export const nodeHashes: Hashes = {
  sha256: (data) => hash('sha256', data, 'buffer'),
  hmacSha256: (key, text) => createHmac('sha256', key).update(text).digest(),
};
