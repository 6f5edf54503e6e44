// This is the Merkle tree of RFC 6962. Sizes may exceed 2³², so this file uses no bitwise operators.
import type { Hashes } from '#fair-shoe';
import { canonicalize } from 'json-canonicalize';

export type Hash = Uint8Array;

/** A subtree covers 2^level leaves, starting at leaf number position × 2^level. */
export interface Subtree {
  level: number;
  position: number;
}

export interface TreeNode extends Subtree {
  hash: Hash;
}

export const HASH_BYTES = 32;
const encoder = new TextEncoder();

// These buffers are reused, because allocating one costs more than hashing it.
const leafBytes = new Uint8Array(16_384);
const recordBytes = leafBytes.subarray(1);
const nodeBytes = new Uint8Array(1 + 2 * HASH_BYTES).fill(1);

/** Serializes as in RFC 8785. `JSON.stringify` is much faster, and gives the same text once the keys are sorted. */
export function canonicalJson(value: unknown): string {
  if (hasSortedKeys(value)) return JSON.stringify(value);
  // JavaScript always lists integer-like keys first, so the sorted copy can still be out of order.
  const sorted = withSortedKeys(value);
  return hasSortedKeys(sorted) ? JSON.stringify(sorted) : canonicalize(value);
}

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Object.hasOwn(value, '__proto__')) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const sorted: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) sorted[key] = withSortedKeys((value as typeof sorted)[key]);
  return sorted;
}

function hasSortedKeys(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(hasSortedKeys);
  let previous = '';
  for (const name in value) {
    if (name < previous || !hasSortedKeys(value[name as keyof object])) return false;
    previous = name;
  }
  return true;
}

export function leafHash({ sha256 }: Hashes, canonicalRecord: string): Hash {
  const { read, written } = encoder.encodeInto(canonicalRecord, recordBytes);
  const fits = read === canonicalRecord.length;
  return sha256(fits ? leafBytes.subarray(0, 1 + written) : encoder.encode(`\0${canonicalRecord}`));
}

export function nodeHash({ sha256 }: Hashes, left: Hash, right: Hash): Hash {
  if (left.length !== HASH_BYTES || right.length !== HASH_BYTES) throw new RangeError('A hash has 32 bytes.');
  nodeBytes.set(left, 1);
  nodeBytes.set(right, 1 + HASH_BYTES);
  return sha256(nodeBytes);
}

export const isHash = (bytes: Uint8Array): boolean => bytes.length === HASH_BYTES;

export const isSameHash = (a: Hash, b: Hash): boolean =>
  a.length === b.length && a.every((byte, place) => byte === b[place]);

/** Returns the fewest complete subtrees that cover the leaves from `start` up to `end`, from left to right. */
export function subtreesOf(start: number, end: number): Subtree[] {
  const subtrees: Subtree[] = [];
  for (let next = start; next < end;) {
    let level = 0;
    while (next % 2 ** (level + 1) === 0 && next + 2 ** (level + 1) <= end) level++;
    subtrees.push({ level, position: next / 2 ** level });
    next += 2 ** level;
  }
  return subtrees;
}

/** Returns the combined hash of adjacent subtrees, each of which is smaller than the one before. */
export function joinHashes(hashes: Hashes, parts: readonly Hash[]): Hash {
  if (parts.length === 0) return hashes.sha256(new Uint8Array());
  return parts.reduceRight((right, left) => nodeHash(hashes, left, right));
}

/**
 * The right edge of a tree is the hashes of `subtreesOf(0, size)`. They suffice to extend it and to compute its root.
 */
export class TreeEdge {
  constructor(
    private readonly hashes: Hashes,
    public size = 0,
    readonly parts: Hash[] = [],
  ) {
    if (parts.length !== subtreesOf(0, size).length) throw new RangeError('The edge does not fit the size.');
  }

  /** Adds a leaf, or a subtree that starts at the present size, and returns the nodes that this completes. */
  append(added: Hash, addedLevel = 0): TreeNode[] {
    const completed: TreeNode[] = [];
    let node = { level: addedLevel, position: this.size / 2 ** addedLevel, hash: added };
    while (node.position % 2 === 1) {
      const hash = nodeHash(this.hashes, this.parts.pop() as Hash, node.hash);
      node = { level: node.level + 1, position: (node.position - 1) / 2, hash };
      completed.push(node);
    }
    this.parts.push(node.hash);
    this.size += 2 ** addedLevel;
    return completed;
  }

  root(): Hash {
    return joinHashes(this.hashes, this.parts);
  }
}
