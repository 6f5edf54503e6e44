import type { Hashes } from '#fair-shoe';

/** The cryptographic functions are injected, so that a server can use native ones and a browser portable ones. */
export interface Primitives extends Hashes {
  isSignedBy: (publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array) => boolean;
}

/** An Ed25519 private key. */
export interface Signer {
  publicKey: Uint8Array;
  sign: (message: Uint8Array) => Uint8Array;
}
