import { hash } from 'node:crypto';
import type { Pool, PoolClient, QueryResultRow } from 'pg';
import { DatabaseTimeout, UnknownCommit } from './errors.js';

export type Query = <Row extends QueryResultRow>(text: string, values?: unknown[]) => Promise<Row[]>;

export interface TransactionOptions {
  /** `BEGIN` and any `SET LOCAL`s. Settings on the connection would not survive PgBouncer. */
  begin: string;
  timeoutMs: number;
  isPrepared: boolean;
}

const statementNames = new Map<string, string>();

function nameOf(text: string): string {
  const name = statementNames.get(text) ?? hash('sha1', text);
  statementNames.set(text, name);
  return name;
}

export function queryOn(client: Pool | PoolClient, isPrepared: boolean): Query {
  return async <Row extends QueryResultRow>(text: string, values?: unknown[]) => {
    const name = isPrepared && values ? nameOf(text) : undefined;
    return (await client.query<Row>({ name, text, values })).rows;
  };
}

/** Any error but `UnknownCommit` means that nothing was written. */
export async function transact<Result>(
  pool: Pool,
  { begin, timeoutMs, isPrepared }: TransactionOptions,
  work: (query: Query) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  const state = { isReleased: false, isCommitting: false, hasTimedOut: false };
  const release = (isBroken: boolean): void => {
    if (!state.isReleased) client.release(isBroken);
    state.isReleased = true;
  };
  // Dropping the connection fails the statement in hand, and the server then rolls back.
  const deadline = setTimeout(() => {
    state.hasTimedOut = true;
    release(true);
  }, timeoutMs);

  try {
    await client.query(begin);
    const result = await work(queryOn(client, isPrepared));
    state.isCommitting = true;
    await client.query('COMMIT');
    return result;
  } catch (error) {
    if (!state.isReleased) await client.query('ROLLBACK').catch(() => release(true));
    if (state.isCommitting) throw new UnknownCommit(error);
    throw state.hasTimedOut ? new DatabaseTimeout() : error;
  } finally {
    clearTimeout(deadline);
    release(false);
  }
}
