import { hashFrom, TreeEdge } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { Query } from '../database/transaction.js';
import type { LogHead } from './log-head.js';
import type { LogKey } from './log-key.js';
import type { Entries } from './make-entries.js';

const SET_ASIDE = `
  INSERT INTO set_aside ("journalId", fact, seal, cause)
  SELECT id, fact, seal, cause FROM json_to_recordset($1) given (id bigint, fact text, seal text, cause text)`;

const EXTEND = `
  WITH entries AS (
    INSERT INTO log_entry (index, "subjectId", type, record)
    SELECT $1::bigint + place - 1, subject::uuid, type, record
    FROM unnest(string_to_array($2, ' ', '-'), string_to_array($3, ' '), string_to_array($4, chr(10)))
      WITH ORDINALITY AS given (subject, type, record, place)
  ), nodes AS (
    INSERT INTO log_node (level, position, hash)
    SELECT level, position, hash FROM json_populate_recordset(null::log_node, $5)
  )
  UPDATE log_head SET size = $6, edge = $7, "loggedAt" = $8, checkpoint = $9 WHERE id`;

/** Stores entries behind a head that the caller has locked, and signs and returns the new head. */
export async function extendLog(
  query: Query,
  key: LogKey,
  head: LogHead,
  loggedAt: Date,
  { refused, tree: { size, edge }, subjects, types, records, nodes }: Entries,
): Promise<LogHead> {
  if (refused.length > 0) await query(SET_ASIDE, [JSON.stringify(refused)]);
  if (size === head.size) return head;
  const checkpoint = key.sign(head.origin, new TreeEdge(nodePrimitives, size, edge.map(hashFrom)));
  const added = [subjects, types, records, JSON.stringify(nodes)];
  await query(EXTEND, [head.size, ...added, size, edge, loggedAt, checkpoint]);
  return { origin: head.origin, size, edge, loggedAt, checkpoint };
}
