import type { Fact } from '#audit-log';
import type { Query } from './transaction.js';

// No cursor is kept: transactions commit out of id order, so a lower id may still appear.
const TAKE = `
  WITH taken AS (
    DELETE FROM journal WHERE id = ANY (ARRAY(SELECT id FROM journal ORDER BY id LIMIT $1)) RETURNING id, fact
  )
  SELECT concat('[', string_agg(fact, ',' ORDER BY id), ']')::json AS facts, clock_timestamp() AS "takenAt"
  FROM taken`;

export interface TakenFacts {
  facts: Fact[];
  takenAt: Date;
}

/** Removes the oldest facts. The caller holds the log's lock, and logs them in the same transaction. */
export async function takeFacts(query: Query, limit: number): Promise<TakenFacts> {
  const [taken] = await query<TakenFacts>(TAKE, [limit]);
  return taken as TakenFacts;
}
