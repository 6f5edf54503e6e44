import type { Rules } from '#baccarat';
import type { RoundRow, ShoeRow, TableEventRow, TableRow } from '#casino';
import { withIsoTimes } from '../database/plain-rows.js';
import type { Query } from '../database/query.js';
import { toRound } from '../rounds/to-round.js';
import { toShoe } from '../shoes/to-shoe.js';
import { toTable } from '../tables/to-table.js';
import type { Snapshot } from './event.dto.js';

export type TableEvent = Omit<TableEventRow, 'createdAt'>;

/** The most events that are read for a table at once, and that a subscriber can catch up on. */
export const MAX_BACKLOG = 1000;

// This is one statement, so that the state and the event number are from the same moment.
const SNAPSHOT = `
  SELECT clock_timestamp() AS now, to_json(game_table) AS table, rules, to_json(shoe) AS shoe, to_json(round) AS round
  FROM game_table
  JOIN rule_version ON rule_version."tableId" = game_table.id AND version = game_table."rulesVersion"
  LEFT JOIN shoe ON shoe.id = "currentShoeId"
  LEFT JOIN round ON round.id = "currentRoundId"
  WHERE game_table.id = $1`;

const EVENTS_AFTER = `
  SELECT event.* FROM unnest($1::text[], $2::bigint[]) seen (id, sequence), LATERAL (
    SELECT "tableId", sequence::float8, type, data FROM table_event
    WHERE "tableId" = seen.id AND sequence > seen.sequence ORDER BY table_event.sequence LIMIT ${MAX_BACKLOG}
  ) event`;

interface SnapshotRow {
  now: Date;
  table: TableRow;
  rules: Rules;
  shoe: ShoeRow | null;
  round: RoundRow | null;
}

export async function readSnapshot(
  query: Query,
  tableId: string,
): Promise<{ snapshot: Snapshot; sequence: number } | undefined> {
  const [row] = await query<SnapshotRow>(SNAPSHOT, [tableId]);
  if (!row) return undefined;
  const { now, table, rules, shoe, round } = row;
  const snapshot = {
    serverTime: now.toISOString(),
    table: toTable(withIsoTimes(table), rules),
    shoe: shoe && toShoe(withIsoTimes(shoe)),
    round: round && toRound(withIsoTimes(round)),
  };
  return { snapshot, sequence: table.eventSequence };
}

/** Returns each table's events after the given number, in order. */
export function readEventsAfter(query: Query, sequences: Map<string, number>): Promise<TableEvent[]> {
  return query<TableEvent>(EVENTS_AFTER, [[...sequences.keys()], [...sequences.values()]]);
}
