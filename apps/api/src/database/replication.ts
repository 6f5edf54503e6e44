// PostgreSQL shows a commit to readers once its wait for the standby is cancelled, or the server restarts. So with
// BACCARAT_FAILOVER=synchronous every transaction, be it only a read, writes to the WAL and waits for the standby.
// The WAL is replicated in order, so the standby then has all that the transaction saw.
import type { ClientBase, QueryResult } from 'pg';
import { NotReplicated } from './errors.js';

// A commit waits only if its transaction wrote. The message is the least that it can write, and locks nothing.
const COMMIT = `
  SET LOCAL synchronous_commit = on; SET LOCAL client_min_messages = warning;
  SELECT CASE WHEN pg_is_in_recovery() THEN (SELECT identity FROM installation) END AS "replicaOf",
    CASE WHEN NOT pg_is_in_recovery() THEN pg_logical_emit_message(true, 'baccarat', '') END;
  COMMIT`;

/** Returns the identity of the server that takes writes, once all that it holds is replicated. */
export type AskPrimary = () => Promise<string | undefined>;

/** Commits, and throws unless all that the transaction wrote and saw will survive a failover. */
export async function commitReplicated(
  client: ClientBase,
  askPrimary: AskPrimary,
  timeoutMs?: number,
): Promise<void> {
  const warnings: unknown[] = [];
  // A wait that is cut short is reported as a warning, and the commit as a success.
  const listen = ({ code }: { code?: string }): unknown => code?.startsWith('00') || warnings.push(code);
  client.on('notice', listen);
  const config = { text: COMMIT, query_timeout: timeoutMs };
  const results = await client.query(config).finally(() => client.off('notice', listen));
  if (warnings.length > 0) throw new NotReplicated();

  // A read replica can be ahead of the standby that would be promoted, or have followed a primary that was replaced.
  const { rows } = (results as unknown as QueryResult[]).at(-2) as QueryResult;
  const [{ replicaOf }] = rows as [{ replicaOf: string | null }];
  if (replicaOf && replicaOf !== (await askPrimary())) throw new NotReplicated();
}
