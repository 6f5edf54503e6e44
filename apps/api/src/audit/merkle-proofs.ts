import {
  type Hash,
  hashFrom,
  joinHashes,
  leafHash,
  type Span,
  type Subtree,
  subtreesOf,
  toBase64,
  TreeEdge,
} from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { LOWEST_STORED_LEVEL } from './log-layout.js';
import type { LogReader } from './log-reader.js';
import { readPackedLeaves } from './packed-leaves.js';

const nameOf = ({ level, position }: Subtree): string => `${level}/${position}`;

const leavesOf = ({ level, position }: Subtree): number[] =>
  Array.from({ length: 2 ** level }, (_, offset) => position * 2 ** level + offset);

export const spanOf = ({ level, position }: Subtree): Span => ({
  start: position * 2 ** level,
  end: (position + 1) * 2 ** level,
});

/**
 * Returns the Merkle hashes, in base64, of each list of spans. It runs two statements, however many there
 * are.
 */
export async function readHashes(reader: LogReader, lists: readonly Span[][]): Promise<string[][]> {
  const parts = lists.map((spans) => spans.map(({ start, end }) => subtreesOf(start, end)));
  const wanted = [...new Map(parts.flat(2).map((subtree) => [nameOf(subtree), subtree])).values()];
  const high = wanted.filter(({ level }) => level >= LOWEST_STORED_LEVEL);
  const low = wanted.filter(({ level }) => level < LOWEST_STORED_LEVEL);
  const known = new Map([...(await readStoredNodes(reader, high)), ...(await computeLowNodes(reader, low))]);

  const hashOf = (subtree: Subtree): Hash =>
    known.get(nameOf(subtree)) ?? throwMissing(`node ${nameOf(subtree)}`);
  return parts.map((spans) => spans.map((span) => toBase64(joinHashes(nodePrimitives, span.map(hashOf)))));
}

async function readStoredNodes({ prisma }: LogReader, subtrees: Subtree[]): Promise<[string, Hash][]> {
  const levels = subtrees.map(({ level }) => level);
  const positions = subtrees.map(({ position }) => position);
  const rows = await prisma.$queryRaw<{ name: string; hash: string }[]>`
    SELECT level || '/' || position AS name, hash
    FROM unnest(${levels}::integer[], ${positions}::bigint[]) AS wanted (level, position)
    JOIN log_node USING (level, position)`;
  return rows.map(({ name, hash }) => [name, hashFrom(hash)]);
}

async function computeLowNodes(reader: LogReader, subtrees: Subtree[]): Promise<[string, Hash][]> {
  const leaves = await readLeaves(reader, [...new Set(subtrees.flatMap(leavesOf))]);
  return subtrees.map((subtree) => {
    const tree = new TreeEdge(nodePrimitives);
    for (const index of leavesOf(subtree)) tree.append(leaves.get(index) ?? throwMissing(`record ${index}`));
    return [nameOf(subtree), tree.root()];
  });
}

/** A leaf is packed before its record is deleted. So reading in this order cannot miss one. */
async function readLeaves(reader: LogReader, indexes: number[]): Promise<Map<number, Hash>> {
  const entries = await reader.entries({ index: { in: indexes } });
  const leaves = new Map(entries.map(({ index, text }) => [index, leafHash(nodePrimitives, text)]));
  const archived = indexes.filter((index) => !leaves.has(index));
  return archived.length > 0
    ? new Map([...leaves, ...(await readPackedLeaves(reader.prisma, archived))])
    : leaves;
}

function throwMissing(what: string): never {
  throw new Error(`The audit log has lost ${what}. Run \`baccarat verify --database\`.`);
}
