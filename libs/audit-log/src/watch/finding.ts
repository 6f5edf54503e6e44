import type { Checkpoint } from '../checkpoint.js';

export interface SignedCheckpoint extends Checkpoint {
  note: string;
}

export type FindingKind =
  'fork' | 'wrong-record' | 'unsigned-records' | 'smaller-log' | 'new-origin' | 'bad-signature';

export interface Evidence {
  /** The checkpoint that the service gave. */
  served: string;
  /** The earlier checkpoint that it is held against. */
  kept?: SignedCheckpoint;
  /** The place of the record at fault. */
  index?: number;
  /** Records from `start` on, the hashes of `subtreesOf(0, start)`, and the proof from their end to `served`. */
  page?: { start: number; before: string[]; records: unknown[]; consistency: string[] };
}

/** What ends a watch: the service has shown something that an honest one never does. */
export class Finding extends Error {
  constructor(
    readonly kind: FindingKind,
    message: string,
    readonly evidence: Evidence,
  ) {
    super(message);
  }
}
