import { randomBytes } from 'node:crypto';
import { canonicalJson, leafHash, toBase64, type TreeNode } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { LoggedFact } from '#casino';
import type { Query } from '../store/transaction.js';
import type { LogHead } from './log-head.js';
import type { LogKey } from './log-key.js';
import { LOWEST_STORED_LEVEL, subjectOf } from './log-layout.js';

const SALT_DIGITS = 32;

// Canonical JSON has no line breaks. Joining by them is far cheaper than quoting an array.
const EXTEND = `
  WITH entries AS (
    INSERT INTO log_entry (index, "subjectId", type, record)
    SELECT $1::bigint + place - 1, subject::uuid, type, record
    FROM unnest(string_to_array($2, ' ', '-'), string_to_array($3, ' '), string_to_array($4, chr(10)))
      WITH ORDINALITY AS given (subject, type, record, place)
  ), nodes AS (
    INSERT INTO log_node (level, position, hash) SELECT * FROM unnest($5::integer[], $6::bigint[], $7::text[])
  )
  UPDATE log_head SET size = $8, edge = $9, "loggedAt" = $10, checkpoint = $11 WHERE id`;

/** Appends the facts to a head that the caller has locked, and returns the new head. */
export async function extendLog(
  query: Query,
  key: LogKey,
  head: LogHead,
  facts: LoggedFact[],
): Promise<LogHead> {
  const tree = key.signedEdgeOf(head);
  const [{ now }] = (await query('SELECT clock_timestamp() AS now')) as [{ now: Date }];
  // The database's clock can be set back.
  const time = now > head.loggedAt ? now : head.loggedAt;
  const loggedAt = time.toISOString();
  const salts = randomBytes((facts.length * SALT_DIGITS) / 2).toString('hex');

  const nodes: TreeNode[] = [];
  const records = facts.map((fact, place) => {
    const salt = salts.slice(place * SALT_DIGITS, (place + 1) * SALT_DIGITS);
    const record = canonicalJson(Object.assign(fact, { salt, loggedAt }));
    const completed = tree.append(leafHash(nodePrimitives, record));
    nodes.push(...completed.filter(({ level }) => level >= LOWEST_STORED_LEVEL));
    return record;
  });

  const edge = tree.parts.map(toBase64);
  const checkpoint = key.sign(head.origin, tree);
  await query(EXTEND, [
    head.size,
    facts.map((fact) => subjectOf(fact) ?? '-').join(' '),
    facts.map(({ type }) => type).join(' '),
    records.join('\n'),
    nodes.map(({ level }) => level),
    nodes.map(({ position }) => position),
    nodes.map(({ hash }) => toBase64(hash)),
    tree.size,
    edge,
    loggedAt,
    checkpoint,
  ]);
  return { origin: head.origin, size: tree.size, edge, loggedAt: time, checkpoint };
}
