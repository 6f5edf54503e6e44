import { randomBytes } from 'node:crypto';
import { TreeEdge } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { Query } from '../database/query.js';
import type { LogKey, SignedTree } from './log-key.js';

export interface LogHead extends SignedTree {
  loggedAt: Date;
}

export const SELECT_HEAD = 'SELECT origin, size::float8, edge, "loggedAt", checkpoint FROM log_head';

export const newOrigin = (): string => `baccarat-server/${randomBytes(12).toString('hex')}`;

/** Creates the empty log, unless a log exists. */
export async function createHead(query: Query, key: LogKey): Promise<void> {
  const origin = newOrigin();
  // ON CONFLICT alone would be correct, but it would wait for a sequencer that is updating the row.
  await query(
    `INSERT INTO log_head (origin, size, edge, "loggedAt", checkpoint)
     SELECT $1, 0, '{}', now(), $2 WHERE NOT EXISTS (SELECT FROM log_head) ON CONFLICT DO NOTHING`,
    [origin, key.sign(origin, new TreeEdge(nodePrimitives))],
  );
}
