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

/** A tree as it is stored. */
export interface SignedTree {
  origin: string;
  size: number;
  edge: string[];
  checkpoint: string;
}

function openByAny([key = '', ...others]: string[], note: string): Checkpoint {
  try {
    return openCheckpoint(
      nodePrimitives,
      parseVerifierKey(nodePrimitives, key),
      note,
      'The stored checkpoint',
    );
  } catch (error) {
    if (!(error instanceof Violation) || others.length === 0) throw error;
    return openByAny(others, note);
  }
}

/** Signs checkpoints: with both master keys while there are two, the newest first. */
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
    // A note's signatures follow its one blank line.
    return notes.reduce((note, other) => note + other.slice(other.indexOf('\n\n') + 2));
  }

  /** Without this check, whoever can write to the database could have another history signed. */
  checkSigned({ origin, size, edge: parts, checkpoint }: SignedTree): TreeEdge {
    const signed = openByAny(this.verifierKeysFor(origin), checkpoint);
    const edge = new TreeEdge(nodePrimitives, size, parts.map(hashFrom));
    if (signed.size !== size || !isSameHash(signed.root, edge.root())) {
      throw new Error('log_head does not match its signed checkpoint, so nothing more is signed.');
    }
    return edge;
  }
}
