// The sequencer's work on each record. It needs no database, so that it can run on another thread.
import { randomBytes } from 'node:crypto';
import { canonicalJson, hashFrom, leafHash, toBase64, TreeEdge } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { SealKey } from '../secrets/journal-mac.js';
import { LOWEST_STORED_LEVEL, subjectOf } from './log-layout.js';
import { screenRows, type SetAsideRow } from './screen-rows.js';
import type { JournalRow } from './take-facts.js';

const SALT_DIGITS = 32;

interface Tree {
  size: number;
  edge: string[];
}

export interface Taken {
  rows: JournalRow[];
  sealKeys: SealKey[];
  isUpgraded: boolean;
  tree: Tree;
  loggedAt: string;
}

export interface Entries {
  refused: SetAsideRow[];
  tree: Tree;
  /** Joined by spaces, with `-` for none. That is far cheaper than quoting an array. */
  subjects: string;
  types: string;
  /** A line for each, since canonical JSON has no line breaks. */
  records: string;
  nodes: { level: number; position: number; hash: string }[];
}

export function makeEntries({ rows, sealKeys, isUpgraded, tree: before, loggedAt }: Taken): Entries {
  const { facts, refused } = screenRows(sealKeys, rows, isUpgraded);
  const tree = new TreeEdge(nodePrimitives, before.size, before.edge.map(hashFrom));
  const salts = randomBytes((facts.length * SALT_DIGITS) / 2).toString('hex');
  const nodes: Entries['nodes'] = [];
  const records = facts.map((fact, place) => {
    const salt = salts.slice(place * SALT_DIGITS, (place + 1) * SALT_DIGITS);
    const record = canonicalJson(Object.assign(fact, { salt, loggedAt }));
    for (const { level, position, hash } of tree.append(leafHash(nodePrimitives, record)))
      if (level >= LOWEST_STORED_LEVEL) nodes.push({ level, position, hash: toBase64(hash) });
    return record;
  });
  return {
    refused,
    tree: { size: tree.size, edge: tree.parts.map(toBase64) },
    subjects: facts.map((fact) => subjectOf(fact) ?? '-').join(' '),
    types: facts.map(({ type }) => type).join(' '),
    records: records.join('\n'),
    nodes,
  };
}
