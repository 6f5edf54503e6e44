import { createHash } from 'node:crypto';
import { nodePrimitives as hashes } from './node-primitives.js';
import { consistencySpans, inclusionSpans, provesConsistency, provesInclusion } from './proofs.js';
import { canonicalJson, leafHash, subtreesOf, TreeEdge } from './tree.js';

// The definitions of RFC 6962, section 2.1, word for word.
const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const split = (count) => 2 ** Math.ceil(Math.log2(count) - 1);

function rootOf(leaves) {
  if (leaves.length <= 1) return leaves[0] ?? sha256();
  const k = split(leaves.length);
  return sha256(Buffer.of(1), rootOf(leaves.slice(0, k)), rootOf(leaves.slice(k)));
}

function pathOf(m, leaves) {
  if (leaves.length === 1) return [];
  const k = split(leaves.length);
  const [left, right] = [leaves.slice(0, k), leaves.slice(k)];
  return m < k ? [...pathOf(m, left), rootOf(right)] : [...pathOf(m - k, right), rootOf(left)];
}

function subproofOf(m, leaves, isWhole = true) {
  if (m === leaves.length) return isWhole ? [] : [rootOf(leaves)];
  const k = split(leaves.length);
  const [left, right] = [leaves.slice(0, k), leaves.slice(k)];
  return m <= k
    ? [...subproofOf(m, left, isWhole), rootOf(right)]
    : [...subproofOf(m - k, right, false), rootOf(left)];
}

const LEAVES = Array.from({ length: 35 }, (_, index) => sha256(Buffer.of(0, index)));
const PAIRS = LEAVES.flatMap((_, last) => LEAVES.slice(0, last + 1).map((__, index) => [index, last + 1]));
const headOf = (size) => ({ size, root: rootOf(LEAVES.slice(0, size)) });
const hashesOf = (spans) => spans.map(({ start, end }) => rootOf(LEAVES.slice(start, end)));
const spoilt = (proof) => [
  [...proof, sha256()],
  ...proof.flatMap((_, place) => [proof.with(place, sha256()), proof.toSpliced(place, 1)]),
];

test('a record is hashed as RFC 8785 text after a zero byte, however long it is', () => {
  expect(canonicalJson({ b: [1.5, null], a: 'é\n', B: 1e3 })).toBe('{"B":1000,"a":"é\\n","b":[1.5,null]}');
  expect(canonicalJson({ a: [{ 9: 1, 10: 2 }] })).toBe('{"a":[{"10":2,"9":1}]}');
  for (const text of ['{}', '€'.repeat(20_000)]) {
    expect(leafHash(hashes, text)).toEqual(sha256(Buffer.of(0), Buffer.from(text)));
  }
});

test('the edge gives the root at every size, and the nodes that each leaf completes', () => {
  const edge = new TreeEdge(hashes);
  for (const leaf of LEAVES) {
    expect(edge.root()).toEqual(headOf(edge.size).root);
    for (const { level, position, hash } of edge.append(leaf)) {
      expect(hash).toEqual(rootOf(LEAVES.slice(position * 2 ** level, edge.size)));
    }
  }
});

test('subtrees are aligned, beyond 32 bits too', () => {
  expect(subtreesOf(2 ** 40 - 1, 2 ** 40 + 5)).toEqual([
    { level: 0, position: 2 ** 40 - 1 },
    { level: 2, position: 2 ** 38 },
    { level: 0, position: 2 ** 40 + 4 },
  ]);
});

test('inclusion proofs are those of the RFC, and no other passes', () => {
  for (const [index, size] of PAIRS) {
    const proof = pathOf(index, LEAVES.slice(0, size));
    const passes = (tried, at = index) =>
      provesInclusion(hashes, tried, { index: at, hash: LEAVES[index] }, headOf(size));
    expect(hashesOf(inclusionSpans(index, size))).toEqual(proof);
    expect(passes(proof)).toBe(true);
    expect(passes(proof, index + 1)).toBe(false);
    expect(spoilt(proof).filter((tried) => passes(tried))).toEqual([]);
  }
});

test('consistency proofs are those of the RFC, and no other passes', () => {
  for (const [index, size] of PAIRS) {
    const proof = subproofOf(index + 1, LEAVES.slice(0, size));
    const older = headOf(index + 1);
    const passes = (tried, from = older) => provesConsistency(hashes, tried, from, headOf(size));
    expect(hashesOf(consistencySpans(older.size, size))).toEqual(proof);
    expect(passes(proof)).toBe(true);
    expect(passes(proof, { ...older, root: sha256() })).toBe(false);
    expect(spoilt(proof).filter((tried) => passes(tried))).toEqual([]);
  }
});
