import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { nodeHashes } from '#fair-shoe/node-hashes';
import type { Primitives, Signer } from './primitives.js';

// DER encoding puts these prefixes before the 32 bytes of an Ed25519 key (RFC 8410).
const PRIVATE_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const PUBLIC_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');

export const nodePrimitives: Primitives = {
  ...nodeHashes,
  isSignedBy: (publicKey, message, signature) => {
    const key = Buffer.concat([PUBLIC_PREFIX, publicKey]);
    return verify(null, message, { key, format: 'der', type: 'spki' }, signature);
  },
};

export function nodeSigner(seed: Uint8Array): Signer {
  const key = createPrivateKey({ key: Buffer.concat([PRIVATE_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  return {
    publicKey: createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(PUBLIC_PREFIX.length),
    sign: (message) => sign(null, message, key),
  };
}
