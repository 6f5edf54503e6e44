// Proofs need the leaf hashes of archived records, because the tree's lowest levels are not stored.
import type { Hash } from '#audit-log';
import type { Prisma } from '../database/database.js';
import type { Query } from '../database/query.js';

export const HASH_BYTES = 32;

/** Four such rows fill one of PostgreSQL's pages. */
export const LEAVES_PER_ROW = 62;

const PACKED_COUNT = `
  SELECT ("firstIndex" + length(hashes) / ${HASH_BYTES})::float8 AS count FROM log_leaves ORDER BY "firstIndex" DESC LIMIT 1`;

const PACK = `
  INSERT INTO log_leaves
  SELECT $1::bigint + place, substring($2::bytea FROM place * ${HASH_BYTES} + 1 FOR ${LEAVES_PER_ROW * HASH_BYTES})
  FROM generate_series(0, length($2::bytea) / ${HASH_BYTES} - 1, ${LEAVES_PER_ROW}) place`;

const LEAVES_AT = `
  SELECT index::float8, substring(hashes FROM (index - "firstIndex")::integer * ${HASH_BYTES} + 1 FOR ${HASH_BYTES}) AS hash
  FROM unnest($1::bigint[]) index, LATERAL (
    SELECT * FROM log_leaves WHERE "firstIndex" <= index ORDER BY "firstIndex" DESC LIMIT 1
  ) packed WHERE index < "firstIndex" + length(hashes) / ${HASH_BYTES}`;

/** Returns how many of the log's first records have their leaf hash packed. */
export async function countPackedLeaves(query: Query): Promise<number> {
  return (await query<{ count: number }>(PACKED_COUNT))[0]?.count ?? 0;
}

/** `firstIndex` must be the number of leaves that are packed already. */
export async function packLeaves(query: Query, firstIndex: number, hashes: Buffer): Promise<void> {
  await query(PACK, [firstIndex, hashes]);
}

/** Leaves out the indexes that are not packed. */
export async function readPackedLeaves(prisma: Prisma, indexes: number[]): Promise<Map<number, Hash>> {
  const rows = await prisma.$queryRawUnsafe<{ index: number; hash: Hash }[]>(LEAVES_AT, indexes);
  return new Map(rows.map(({ index, hash }) => [index, hash]));
}
