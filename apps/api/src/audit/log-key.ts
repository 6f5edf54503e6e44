import {
  type Checkpoint,
  formatVerifierKey,
  hashFrom,
  isSameHash,
  openCheckpoint,
  parseVerifierKey,
  signCheckpoint,
  type Signer,
  TreeEdge,
  Violation,
} from '#audit-log';
import { nodePrimitives, nodeSigner } from '#audit-log/node-primitives';
import type { Secrets } from '../secrets/secrets.js';

/** The log's Merkle tree as it is stored in `log_head`. */
export interface SignedTree {
  origin: string;
  size: number;
  edge: string[];
  checkpoint: string;
}

function openWithAnyKey([key = '', ...others]: string[], note: string): Checkpoint {
  try {
    return openCheckpoint(
      nodePrimitives,
      parseVerifierKey(nodePrimitives, key),
      note,
      'The stored checkpoint',
    );
  } catch (error) {
    if (!(error instanceof Violation) || others.length === 0) throw error;
    return openWithAnyKey(others, note);
  }
}

/** Signs checkpoints. While the master key is being changed it signs with both keys, the newest first. */
export class LogKey {
  private readonly signers: Signer[];

  constructor({ masterKeys }: Pick<Secrets, 'masterKeys'>) {
    this.signers = masterKeys.map(({ logKey }) => nodeSigner(logKey));
  }

  verifierKeyFor(origin: string): string {
    return this.verifierKeysFor(origin)[0] as string;
  }

  verifierKeysFor(origin: string): string[] {
    return this.signers.map(({ publicKey }) => formatVerifierKey(nodePrimitives, origin, publicKey));
  }

  sign(origin: string, edge: TreeEdge): string {
    const notes = this.signers.map((signer) =>
      signCheckpoint(nodePrimitives, signer, { origin, size: edge.size, root: edge.root() }),
    );
    // A signed note has one blank line, and its signatures come after that.
    return notes.reduce((note, other) => note + other.slice(other.indexOf('\n\n') + 2));
  }

  /** Returns each key's signature. The message must start with words that no checkpoint can start with. */
  signMessage(message: Uint8Array): Uint8Array[] {
    return this.signers.map((signer) => signer.sign(message));
  }

  /** Only while the master key is being changed can an older key alone have signed the checkpoint. */
  isSignedByNewest({ origin, checkpoint }: SignedTree): boolean {
    try {
      openWithAnyKey([this.verifierKeyFor(origin)], checkpoint);
      return true;
    } catch (error) {
      if (error instanceof Violation) return false;
      throw error;
    }
  }

  /**
   * Throws unless the tree matches its checkpoint. Otherwise anyone who can write to the database could get
   * a forged history signed.
   */
  checkSigned({ origin, size, edge: parts, checkpoint }: SignedTree): TreeEdge {
    const signed = openWithAnyKey(this.verifierKeysFor(origin), checkpoint);
    const edge = new TreeEdge(nodePrimitives, size, parts.map(hashFrom));
    if (signed.size !== size || !isSameHash(signed.root, edge.root())) {
      throw new Error('log_head does not match its signed checkpoint, so nothing more is signed.');
    }
    return edge;
  }
}
