import { hash } from 'node:crypto';
import pg, { type Client, type PoolClient, type QueryResultRow } from 'pg';
import { DatabaseTimeout, isReadOnly, UnknownCommit } from './errors.js';
import type { Pool } from './pools.js';
import type { Query } from './query.js';

export interface TransactionOptions {
  /** `BEGIN` and any `SET LOCAL`s. Settings on the connection would not survive PgBouncer. */
  begin: string;
  timeoutMs: number;
  isPrepared: boolean;
  /** Only for reads. Aborting it drops the connection, and the transaction fails with the signal's reason. */
  signal?: AbortSignal;
}

/** Turns off the pool's timeout for each statement, because a transaction has its own deadline. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

const statementNames = new Map<string, string>();

function nameOf(text: string): string {
  const name = statementNames.get(text) ?? hash('sha1', text);
  statementNames.set(text, name);
  return name;
}

export function queryOn(client: Pool | PoolClient, isPrepared: boolean, timeoutMs?: number): Query {
  return async <Row extends QueryResultRow>(text: string, values?: unknown[]) => {
    const name = isPrepared && values ? nameOf(text) : undefined;
    const config = { name, text, values, query_timeout: timeoutMs };
    return (await client.query<Row>(config)).rows;
  };
}

export interface Transaction {
  /** Takes a statement whose result is not needed, to be sent along with the COMMIT. */
  sendWithCommit: (text: string, values: unknown[]) => void;
  /** Moves the deadline to this long from now, for work that has turned out to be large. */
  extendDeadline: (timeoutMs: number) => void;
}

export type Work<Result> = (query: Query, transaction: Transaction) => Promise<Result>;

/** Statements that are sent in one turn of the event loop leave in one packet. */
function sendInOnePacket({ connection: { stream } }: Client): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/**
 * Any error but `UnknownCommit` means that nothing was written. The pool's connections are pipelined: a
 * statement is sent without waiting for the one before, and fails if that one did.
 */
export async function transact<Result>(
  pool: Pool,
  { begin, timeoutMs, isPrepared, signal }: TransactionOptions,
  work: Work<Result>,
): Promise<Result> {
  const client = (await pool.connect()) as PoolClient & Client;
  // Only the first failure tells the cause. Later ones say only that the transaction is aborted.
  const failures: unknown[] = [];
  const fail = (error: unknown): never => {
    failures.push(error);
    throw error;
  };
  const run = queryOn(client, isPrepared, NO_TIMEOUT_MS);
  const send: Query = <Row extends QueryResultRow>(text: string, values?: unknown[]) =>
    run<Row>(text, values).catch(fail);
  const state = { isBroken: false, mayHaveCommitted: false, hasTimedOut: false };
  // Dropping the connection fails the statements under way, and the server then rolls back.
  const giveUp = (): void => {
    state.hasTimedOut = true;
    client.connection.stream.destroy();
  };
  let deadline = setTimeout(giveUp, timeoutMs);
  const extendDeadline = (newTimeoutMs: number): void => {
    clearTimeout(deadline);
    deadline = setTimeout(giveUp, newTimeoutMs);
  };

  signal?.addEventListener('abort', giveUp);

  try {
    signal?.throwIfAborted();
    sendInOnePacket(client);
    const begun = send(pool.enterSchema ? `${begin}; ${pool.enterSchema}` : begin);
    const query: Query = async <Row extends QueryResultRow>(text: string, values?: unknown[]) =>
      (await Promise.all([begun, send<Row>(text, values)]))[1];
    let last: Parameters<Query> | undefined;
    const [, result] = await Promise.all([
      begun,
      work(query, { sendWithCommit: (...statement) => (last = statement), extendDeadline: extendDeadline }),
    ]);

    sendInOnePacket(client);
    const [written] = await Promise.allSettled([
      last && send(...last),
      pool.commit(client, NO_TIMEOUT_MS).catch(fail),
    ]);
    // If the server refused the statement, the COMMIT behind it cannot have succeeded.
    state.mayHaveCommitted = !(written.status === 'rejected' && written.reason instanceof pg.DatabaseError);
    if (failures.length > 0) throw failures[0];
    return result;
  } catch (error) {
    const [cause = error] = failures;
    // A connection can stay read-only after the database has stopped being so.
    state.isBroken = isReadOnly(cause);
    await send('ROLLBACK').catch(() => (state.isBroken = true));
    signal?.throwIfAborted();
    if (state.mayHaveCommitted) throw new UnknownCommit(cause);
    if (state.hasTimedOut) throw new DatabaseTimeout();
    // `work` may have wrapped the cause in an error with a clearer message.
    throw error instanceof Error && error.cause === cause ? error : cause;
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', giveUp);
    client.release(state.isBroken);
  }
}
