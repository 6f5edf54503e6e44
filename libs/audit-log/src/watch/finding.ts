import type { Checkpoint } from '../checkpoint.js';

export interface SignedCheckpoint extends Checkpoint {
  note: string;
}

export type FindingKind =
  'fork' | 'wrong-record' | 'unsigned-records' | 'smaller-log' | 'new-origin' | 'bad-signature';

export interface FindingEvidence {
  /** The checkpoint that the service gave. */
  served: string;
  /** The earlier checkpoint that the served one was compared with. */
  kept?: SignedCheckpoint;
  /** The index of the wrong record. */
  index?: number;
  /** Records from `start` on, the hashes of `subtreesOf(0, start)`, and the proof from their end to `served`. */
  page?: { start: number; before: string[]; records: unknown[]; consistency: string[] };
}

/** The service has served something that an honest service never does. A finding stops the watcher. */
export class Finding extends Error {
  constructor(
    readonly kind: FindingKind,
    message: string,
    readonly evidence: FindingEvidence,
  ) {
    super(message);
  }
}
