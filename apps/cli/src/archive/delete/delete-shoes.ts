import type { Query } from '#api/database/query';
import { deleteCounting, deleteRecords } from './delete-rows.js';
import type { DeletingScope } from './deleting-scope.js';

/** The record that ends a shoe. It happened before the cut, and its index is below `firstIndex`. */
export interface ShoeEnd {
  shoeId: string;
  index: number;
}

// A round that no longer needs anything has no bets left, and no record but its deal or the shoe's end. A round that
// stays has a bet if it is a solo round, and its `round-opened` if it is a shared one.
const REMAINS_OF_SHOES = `
  SELECT ended.id AS "shoeId", coalesce(rounds.ids, '{}') AS "roundIds",
    rounds.indexes || ARRAY(SELECT index::float8 FROM log_entry WHERE "subjectId" = ended.id) AS indexes
  FROM unnest($1::uuid[]) ended (id), LATERAL (
    SELECT array_agg(DISTINCT round.id::text) AS ids, array_remove(array_agg(entry.index::float8), NULL) AS indexes,
      bool_or(
        ("finishedAt" < $2) IS NOT TRUE
        OR (SELECT true FROM bet WHERE "roundId" = round.id LIMIT 1)
        OR entry.index >= $3 OR entry.type NOT IN ('solo-round', 'round-finished', 'shoe-abandoned')
      ) AS "hasStayingRound"
    FROM (SELECT id, "finishedAt" FROM round WHERE "shoeId" = ended.id OFFSET 0) round
      LEFT JOIN LATERAL (SELECT index, type FROM log_entry WHERE "subjectId" = round.id OFFSET 0) entry ON true
  ) rounds
  WHERE "hasStayingRound" IS NOT TRUE`;

/**
 * Deletes what was kept as the context of these shoes' rounds: the rows of all their rounds, their deals, and the
 * records of their start and end. All of that comes before a shoe's end in the log, so it is in the archive. A shoe
 * with a round that stays is left alone. The shoe's own row always stays.
 */
export async function deleteShoeContexts(
  query: Query,
  ends: ShoeEnd[],
  { before, firstIndex }: DeletingScope,
): Promise<{ rounds: number; records: number; staying: ShoeEnd[] }> {
  const remains = await query<{ shoeId: string; roundIds: string[]; indexes: number[] }>(REMAINS_OF_SHOES, [
    ends.map(({ shoeId }) => shoeId),
    before,
    firstIndex,
  ]);
  const goingIds = new Set(remains.map(({ shoeId }) => shoeId));
  const indexes = [
    ...remains.flatMap((shoe) => shoe.indexes),
    ...ends.filter(({ shoeId }) => goingIds.has(shoeId)).map(({ index }) => index),
  ];
  const roundIds = remains.flatMap((shoe) => shoe.roundIds);
  return {
    rounds: await deleteCounting(query, 'DELETE FROM round WHERE id = ANY($1::uuid[])', [roundIds]),
    records: await deleteRecords(query, indexes),
    staying: ends.filter(({ shoeId }) => !goingIds.has(shoeId)),
  };
}
