import { hashFrom, toBase64 } from '../base64.js';
import { type Checkpoint, looksLikeCheckpoint, openCheckpoint, type VerifierKey } from '../checkpoint.js';
import type { ExportHeader, Header } from '../export-format.js';
import { CannotCheck, expectSame, MissingConsistencyProof, throwViolation } from '../errors.js';
import type { Primitives } from '../primitives.js';
import { provesConsistency, provesInclusion } from '../proofs.js';
import { type Hash, isSameHash, subtreesOf, TreeEdge, type TreeNode } from '../tree.js';

type Range = Pick<ExportHeader, 'start' | 'end' | 'before' | 'after'>;

/**
 * Checks that the records belong to the signed checkpoint, and that this extends the checkpoint that the auditor
 * kept.
 */
export class TreeCheck {
  readonly checkpoint: Checkpoint;
  readonly kept: Checkpoint | undefined;
  readonly edge: TreeEdge;
  /** The exported range, or null for a receipt. */
  private readonly range: Range | null;
  private extendsKept: boolean | undefined;

  constructor(
    private readonly primitives: Primitives,
    key: VerifierKey,
    header: Header,
    keptNote: string | undefined,
    olderKeys: readonly VerifierKey[] = [],
  ) {
    if (keptNote !== undefined && !looksLikeCheckpoint(keptNote)) {
      throw new CannotCheck(
        'The kept checkpoint is not a checkpoint, as GET /v1/audit/checkpoint gives one.',
      );
    }
    this.checkpoint = openCheckpoint(primitives, key, header.checkpoint);
    if (keptNote !== undefined)
      this.kept = openCheckpoint(primitives, key, keptNote, 'The kept checkpoint', olderKeys);
    this.range = header.kind === 'export' ? header : null;
    if (this.range) this.expectValidRange(this.range);
    this.edge = new TreeEdge(primitives, this.range?.start, this.range?.before.map(hashFrom));
    if (this.kept) this.extendsKept = this.compareFromHeader(this.kept, header);
    this.compareEdge();
  }

  /** Takes the next record of the range, and returns the nodes that it completes. */
  append(index: number, leaf: Hash): TreeNode[] {
    if (!this.range) throwViolation('A receipt needs a proof for each of its records.');
    if (this.edge.size === this.range.end) throwViolation(`The range ends before record ${this.range.end}.`);
    if (index !== this.edge.size) {
      throwViolation(`Expected record ${this.edge.size} here. Records were removed, added or reordered.`);
    }
    const completed = this.edge.append(leaf);
    this.compareEdge();
    return completed;
  }

  include(index: number, leaf: Hash, proof: readonly string[]): void {
    if (this.range && index >= this.range.start)
      throwViolation('Only a record before the range may come with a proof.');
    if (!provesInclusion(this.primitives, proof.map(hashFrom), { index, hash: leaf }, this.checkpoint)) {
      throwViolation('Its proof does not lead to the signed root. The record or the proof was changed.');
    }
  }

  finish(): void {
    const { range, edge, checkpoint, kept } = this;
    if (range) {
      if (edge.size < range.end)
        throwViolation(`Records ${edge.size} to ${range.end - 1} are missing from the end.`);
      const whole = new TreeEdge(this.primitives, edge.size, [...edge.parts]);
      for (const [place, { level }] of subtreesOf(range.end, checkpoint.size).entries()) {
        whole.append(hashFrom(range.after[place] as string), level);
      }
      if (!isSameHash(whole.root(), checkpoint.root)) {
        throwViolation(
          `These are not the records that were signed: they hash to ${toBase64(whole.root())}; ` +
            `expected ${toBase64(checkpoint.root)}.`,
        );
      }
    }
    if (kept && !this.extendsKept) {
      throwViolation(
        `The log does not extend the kept checkpoint: its first ${kept.size} records were rewritten.`,
      );
    }
  }

  private expectValidRange({ start, end, before, after }: Range): void {
    const { size } = this.checkpoint;
    if (end > size || (size > 0 ? start >= end : start > 0)) {
      throwViolation(`A log of ${size} records has no range from ${start} to ${end}.`);
    }
    expectSame('The number of hashes before the range', before.length, subtreesOf(0, start).length);
    expectSame('The number of hashes after the range', after.length, subtreesOf(end, size).length);
  }

  /**
   * Returns whether the log extends the kept checkpoint. Returns undefined if the kept size lies inside the range,
   * because `compareEdge` then compares the roots on reaching it.
   */
  private compareFromHeader(kept: Checkpoint, { consistency }: Header): boolean | undefined {
    const { range, checkpoint } = this;
    if (kept.size > checkpoint.size) {
      throwViolation(
        `The kept checkpoint has ${kept.size} records and this log only ${checkpoint.size}. ` +
          'Either records were removed, or the checkpoint was fetched later than the file.',
      );
    }
    if (kept.size === 0) return true;
    if (kept.size === checkpoint.size) return isSameHash(kept.root, checkpoint.root);
    if (range && kept.size >= range.start && kept.size <= range.end) return undefined;
    if (consistency?.oldSize === kept.size) {
      return provesConsistency(this.primitives, consistency.hashes.map(hashFrom), kept, checkpoint);
    }
    throw new MissingConsistencyProof(kept.size, checkpoint.size);
  }

  private compareEdge(): void {
    if (this.edge.size === this.kept?.size) this.extendsKept ??= isSameHash(this.edge.root(), this.kept.root);
  }
}
