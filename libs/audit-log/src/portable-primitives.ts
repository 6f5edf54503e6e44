import { ed25519 } from '@noble/curves/ed25519.js';
import { portableHashes } from '#fair-shoe/portable-hashes';
import type { Primitives } from './primitives.js';

export const portablePrimitives: Primitives = {
  ...portableHashes,
  // The library defaults to the looser rule of ZIP 215, which accepts signatures that Node and Go reject.
  isSignedBy: (publicKey, message, signature) =>
    ed25519.verify(signature, message, publicKey, { zip215: false }),
};
