// Turns journal rows into entries of the audit log, and stores them.
import { randomBytes } from 'node:crypto';
import { canonicalJson, hashFrom, leafHash, toBase64, TreeEdge } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { Query } from '../database/query.js';
import type { JournalMacKey } from '../secrets/journal-mac.js';
import type { LogHead } from './log-head.js';
import type { LogKey } from './log-key.js';
import { LOWEST_STORED_LEVEL, subjectOf } from './log-layout.js';
import { type JournalRow, type RejectedRow, verifyJournalRows } from './journal-rows.js';

const SALT_DIGITS = 32;

interface Tree {
  size: number;
  edge: string[];
}

export interface JournalBatch {
  rows: JournalRow[];
  macKeys: JournalMacKey[];
  isMacRequired: boolean;
  tree: Tree;
  loggedAt: string;
}

export interface EntryBatch {
  rejected: RejectedRow[];
  tree: Tree;
  /**
   * Subjects and types are joined by spaces, which is far cheaper than quoting an array. `-` means no
   * subject.
   */
  subjects: string;
  types: string;
  /** Each record is one line, since canonical JSON has no line breaks. */
  records: string;
  nodes: { level: number; position: number; hash: string }[];
}

/** Verifies the rows, stamps each fact with a salt and the time, and hashes it. It can run on a worker thread. */
export function makeEntries({
  rows,
  macKeys,
  isMacRequired,
  tree: before,
  loggedAt,
}: JournalBatch): EntryBatch {
  const { facts, rejected } = verifyJournalRows(macKeys, rows, isMacRequired);
  const tree = new TreeEdge(nodePrimitives, before.size, before.edge.map(hashFrom));
  const salts = randomBytes((facts.length * SALT_DIGITS) / 2).toString('hex');
  const nodes: EntryBatch['nodes'] = [];
  const records = facts.map((fact, offset) => {
    const salt = salts.slice(offset * SALT_DIGITS, (offset + 1) * SALT_DIGITS);
    const record = canonicalJson(Object.assign(fact, { salt, loggedAt }));
    for (const { level, position, hash } of tree.append(leafHash(nodePrimitives, record)))
      if (level >= LOWEST_STORED_LEVEL) nodes.push({ level, position, hash: toBase64(hash) });
    return record;
  });
  return {
    rejected,
    tree: { size: tree.size, edge: tree.parts.map(toBase64) },
    subjects: facts.map((fact) => subjectOf(fact) ?? '-').join(' '),
    types: facts.map(({ type }) => type).join(' '),
    records: records.join('\n'),
    nodes,
  };
}

const STORE_REJECTED_ROWS = `
  INSERT INTO set_aside ("journalId", fact, seal, cause)
  SELECT id, fact, seal, cause FROM json_to_recordset($1) given (id bigint, fact text, seal text, cause text)`;

const APPEND_ENTRIES = `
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

/** Appends the entries, then signs and returns the new head. The caller has locked the head. */
export async function appendEntries(
  query: Query,
  key: LogKey,
  head: LogHead,
  loggedAt: Date,
  { rejected, tree: { size, edge }, subjects, types, records, nodes }: EntryBatch,
): Promise<LogHead> {
  if (rejected.length > 0) await query(STORE_REJECTED_ROWS, [JSON.stringify(rejected)]);
  if (size === head.size) return head;
  const checkpoint = key.sign(head.origin, new TreeEdge(nodePrimitives, size, edge.map(hashFrom)));
  const added = [subjects, types, records, JSON.stringify(nodes)];
  await query(APPEND_ENTRIES, [head.size, ...added, size, edge, loggedAt, checkpoint]);
  return { origin: head.origin, size, edge, loggedAt, checkpoint };
}
