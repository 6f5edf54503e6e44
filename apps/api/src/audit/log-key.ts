import {
  formatVerifierKey,
  hashFrom,
  isSameHash,
  openCheckpoint,
  parseVerifierKey,
  signCheckpoint,
  type Signer,
  TreeEdge,
} from '#audit-log';
import { nodePrimitives, nodeSigner } from '#audit-log/node-primitives';
import type { Secrets } from '../platform/config/secrets.js';

/** A tree as it is stored. */
export interface SignedTree {
  origin: string;
  size: number;
  edge: string[];
  checkpoint: string;
}

/** The key that signs checkpoints. */
export class LogKey {
  private readonly signer: Signer;

  constructor({ logKey }: Pick<Secrets, 'logKey'>) {
    this.signer = nodeSigner(logKey);
  }

  verifierKeyFor(origin: string): string {
    return formatVerifierKey(nodePrimitives, origin, this.signer.publicKey);
  }

  sign(origin: string, edge: TreeEdge): string {
    return signCheckpoint(nodePrimitives, this.signer, { origin, size: edge.size, root: edge.root() });
  }

  /** Without this check, whoever can write to the database could have another history signed. */
  signedEdgeOf({ origin, size, edge: parts, checkpoint }: SignedTree): TreeEdge {
    const key = parseVerifierKey(nodePrimitives, this.verifierKeyFor(origin));
    const signed = openCheckpoint(nodePrimitives, key, checkpoint, 'The stored checkpoint');
    const edge = new TreeEdge(nodePrimitives, size, parts.map(hashFrom));
    if (signed.size !== size || !isSameHash(signed.root, edge.root())) {
      throw new Error('log_head does not match its signed checkpoint, so nothing more is signed.');
    }
    return edge;
  }
}
