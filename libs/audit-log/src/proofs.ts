import type { Hashes } from '#fair-shoe';
import { type Hash, isHash, isSameHash, nodeHash } from './tree.js';

/** A span is the leaves from `start` up to `end`. A proof is a list of the hashes of spans. */
export interface Span {
  start: number;
  end: number;
}

export interface TreeHead {
  size: number;
  root: Hash;
}

/**
 * Walks from the root towards a leaf until `isTarget` accepts a span. Returns that span, and the sibling spans along
 * the way, lowest first.
 */
function descend(size: number, leaf: number, isTarget: (span: Span) => boolean): [Span, Span[]] {
  const siblings: Span[] = [];
  let span = { start: 0, end: size };
  while (!isTarget(span)) {
    let leftSize = 1;
    while (2 * leftSize < span.end - span.start) leftSize *= 2;
    const left = { start: span.start, end: span.start + leftSize };
    const right = { start: left.end, end: span.end };
    siblings.push(leaf < left.end ? right : left);
    span = leaf < left.end ? left : right;
  }
  return [span, siblings.reverse()];
}

const isAscending = (low: number, high: number): boolean =>
  Number.isSafeInteger(low) && Number.isSafeInteger(high) && low >= 0 && low <= high;

export function inclusionSpans(index: number, size: number): Span[] {
  if (!isAscending(index, size - 1)) throw new RangeError(`A tree of ${size} has no leaf ${index}.`);
  return descend(size, index, ({ start, end }) => end - start === 1)[1];
}

export function consistencySpans(oldSize: number, newSize: number): Span[] {
  if (!isAscending(oldSize, newSize))
    throw new RangeError(`A tree cannot grow from ${oldSize} to ${newSize}.`);
  if (oldSize === 0) return [];
  const [last, siblings] = descend(newSize, oldSize - 1, ({ end }) => end === oldSize);
  // A span that starts at 0 is the old tree. The verifier already has its root, so the proof omits it.
  return last.start === 0 ? siblings : [last, ...siblings];
}

export function provesInclusion(
  hashes: Hashes,
  proof: readonly Hash[],
  { index, hash: leaf }: { index: number; hash: Hash },
  { size, root }: TreeHead,
): boolean {
  if (!isAscending(index, size - 1) || ![leaf, ...proof].every(isHash)) return false;
  const spans = inclusionSpans(index, size);
  if (spans.length !== proof.length) return false;
  const climb = (hash: Hash, { start }: Span, step: number): Hash => {
    const sibling = proof[step] as Hash;
    return start > index ? nodeHash(hashes, hash, sibling) : nodeHash(hashes, sibling, hash);
  };
  return isSameHash(spans.reduce(climb, leaf), root);
}

/** Verifies a consistency proof. It returns false for an empty older tree, for which there is nothing to prove. */
export function provesConsistency(
  hashes: Hashes,
  proof: readonly Hash[],
  older: TreeHead,
  newer: TreeHead,
): boolean {
  if (older.size === 0 || !isAscending(older.size, newer.size)) return false;
  const spans = consistencySpans(older.size, newer.size);
  if (spans.length !== proof.length) return false;
  if (spans.length > 0 && ![older.root, ...proof].every(isHash)) return false;

  let [oldHash, newHash] = [older.root, older.root];
  for (const [step, { end }] of spans.entries()) {
    const hash = proof[step] as Hash;
    if (end === older.size) [oldHash, newHash] = [hash, hash];
    else if (end > older.size) newHash = nodeHash(hashes, newHash, hash);
    else [oldHash, newHash] = [nodeHash(hashes, hash, oldHash), nodeHash(hashes, hash, newHash)];
  }
  return isSameHash(oldHash, older.root) && isSameHash(newHash, newer.root);
}
