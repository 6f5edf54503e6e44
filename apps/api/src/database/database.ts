import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaPg } from '@prisma/adapter-pg';
import { PrismaClient } from '#prisma/client';
import type { Settings } from '../config/settings.js';
import type { EmbeddedDatabase } from './embedded.js';
import { isOutOfSpace } from './errors.js';
import { FORMAT } from './installation.js';
import { openPool, type Pool, type PoolOptions } from './pools.js';
import type { Query } from './query.js';
import type { AskPrimary } from './replication.js';
import { queryOn, transact, type Work } from './transaction.js';

// The sum of these two is under five seconds, within which every request must be answered.
const CONNECT_TIMEOUT_MS = 1500;
const READ_TIMEOUT_MS = 3000;

const REPORT_TIMEOUT_MS = 600_000;

// The server then ends a statement whose client has gone. It is set in each transaction, because PgBouncer would not
// keep it on the connection. Servers on some systems refuse it, and there only the timeout ends the statement.
const END_IF_ABANDONED = `
  SET LOCAL statement_timeout = ${REPORT_TIMEOUT_MS};
  DO $$ BEGIN SET LOCAL client_connection_check_interval = 250; EXCEPTION WHEN invalid_parameter_value THEN END $$`;

/** How long a frozen instance can keep its locks. */
export const IDLE_IN_TRANSACTION_MS = 3000;

/** A transaction that waits longer for a lock gives up, so that one locked row does not hold up a whole batch. */
const LOCK_TIMEOUT_MS = 250;

/** For a command's transaction that play never waits for. It may wait longer for a lock, and for a busy process. */
export const BE_PATIENT =
  'SET LOCAL lock_timeout = 30000; SET LOCAL idle_in_transaction_session_timeout = 30000';

// Writes find every row by its key. A plan made while a table was small must not go on scanning it.
const USE_INDEXES = `
  SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off;
  SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL jit = off;`;

export type Prisma = PrismaClient;

type Pools = Record<'write' | 'background' | 'read' | 'replica' | 'report', Pool>;

/**
 * Each kind of work has its own pool, so that no report or flood of reads can stall play.
 *
 * | Member     | Pool       | Server                     | For                                       |
 * | ---------- | ---------- | -------------------------- | ----------------------------------------- |
 * | `write()`  | write      | primary                    | transactions that change something        |
 * | `prisma`   | read       | primary                    | a request's reads                         |
 * | `read`     | read       | primary                    | the same, in SQL                          |
 * | `query`    | background | primary                    | the service's own loops, reads and writes |
 * | `snapshot()` | read or background | primary        | seats                                     |
 * | `replica`  | replica    | DATABASE_READ_URL, if set  | auditors' reads, CSV and exports          |
 * | `report()` | report     | DATABASE_READ_URL, if set  | long reads of one snapshot                |
 */
export class Database {
  /** A request's reads from the primary, on the `read` pool. */
  readonly prisma: Prisma;
  /** One quick SQL statement for a request, on the `read` pool. */
  readonly read: Query;
  /** One quick SQL statement on the `background` pool, which no flood of requests can hold up. It may write. */
  readonly query: Query;
  /** Reads that may lag, on the `replica` pool. */
  readonly replica: Prisma;
  /** When a write was last refused because the database was out of disk space or memory, by `performance.now()`. */
  lastFullAtMs = -Infinity;

  private constructor(
    readonly pools: Pools,
    readonly isEmbedded: boolean,
    private readonly isPrepared: boolean,
    /** Whether each result is held back until the standby has all the data that it depends on. */
    readonly isSynchronous: boolean,
  ) {
    const prismaOn = (pool: Pool): Prisma =>
      new PrismaClient({ adapter: new PrismaPg(pool, { schema: pool.schema }) });
    this.prisma = prismaOn(pools.read);
    this.replica = pools.replica === pools.read ? this.prisma : prismaOn(pools.replica);
    this.read = queryOn(pools.read, false);
    this.query = queryOn(pools.background, false);
  }

  /**
   * The replica is read in the primary's schema, whatever its own URL or role says. A process that answers no requests
   * can give `patienceMs`, and then waits at least that long for a connection or a statement.
   */
  static connect(
    url: string,
    schema: string,
    { databaseReadUrl, preparedStatements, failover }: Settings,
    patienceMs = 0,
  ): Database {
    const isSynchronous = failover === 'synchronous';
    const askPrimary: AskPrimary | undefined = isSynchronous
      ? async () =>
          (await database.read<{ identity: string }>('SELECT current_identity() AS identity'))[0]?.identity
      : undefined;
    const primary = { connectionString: url, needsPrimary: true };
    const replica = databaseReadUrl ? { connectionString: databaseReadUrl } : primary;
    const pool = (server: PoolOptions, max: number, timeoutMs: number, waitMs = CONNECT_TIMEOUT_MS): Pool =>
      openPool({
        ...server,
        schema,
        askPrimary,
        max,
        query_timeout: Math.max(timeoutMs, patienceMs),
        connectionTimeoutMillis: Math.max(waitMs, patienceMs),
      });
    const pools = {
      write: pool(primary, 11, 30_000),
      background: pool(primary, 3, READ_TIMEOUT_MS),
      read: pool(primary, 5, READ_TIMEOUT_MS),
      replica: pool(replica, 3, READ_TIMEOUT_MS),
      report: pool(replica, 2, REPORT_TIMEOUT_MS, 60_000),
    };
    const database = new Database(pools, false, preparedStatements, isSynchronous);
    return database;
  }

  /** The embedded database has only one session, so all five pools are the same single connection. */
  static connectEmbedded({ openStream }: EmbeddedDatabase): Database {
    // Every option is given, so that PGSSLMODE and the other PG variables do not apply.
    const server = {
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      sslnegotiation: 'postgres',
    } as const;
    const pool = openPool({ ...server, stream: openStream, schema: 'public', max: 1, idleTimeoutMillis: 0 });
    return new Database(
      { write: pool, background: pool, read: pool, replica: pool, report: pool },
      true,
      false,
      false,
    );
  }

  write<Result>(timeoutMs: number, work: Work<Result>): Promise<Result> {
    const timeouts = `
      SET LOCAL lock_timeout = ${LOCK_TIMEOUT_MS}; SET LOCAL statement_timeout = ${timeoutMs};
      SET LOCAL idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS};`;
    const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL baccarat.format = ${FORMAT}; ${USE_INDEXES} ${this.isEmbedded ? '' : timeouts}`;
    return transact(this.pools.write, { begin, timeoutMs, isPrepared: this.isPrepared }, work).catch(
      (error: unknown) => {
        if (isOutOfSpace(error)) this.lastFullAtMs = performance.now();
        throw error;
      },
    );
  }

  /** Runs a few quick reads on one snapshot of the primary. Each must find its rows by an index. */
  snapshot<Result>(
    pool: 'read' | 'background',
    timeoutMs: number,
    work: (query: Query) => Promise<Result>,
  ): Promise<Result> {
    const timeout = `SET LOCAL idle_in_transaction_session_timeout = ${timeoutMs};`;
    const begin = `BEGIN ISOLATION LEVEL REPEATABLE READ; ${USE_INDEXES} ${this.isEmbedded ? '' : timeout}`;
    return transact(this.pools[pool], { begin, timeoutMs, isPrepared: this.isPrepared }, work);
  }

  /**
   * Reads one snapshot, which may take minutes. It is cancelled when `signal` is aborted, and within seconds if the
   * database stops answering.
   */
  async report<Result>(signal: AbortSignal, work: (query: Query) => Promise<Result>): Promise<Result> {
    const done = new AbortController();
    const cancelled = AbortSignal.any([signal, done.signal]);
    const begin =
      'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL max_parallel_workers_per_gather = 0';
    // The embedded database's only connection must not be dropped, so there a report stops between statements.
    const options = this.isEmbedded
      ? { begin }
      : { begin: `${begin}; ${END_IF_ABANDONED}`, signal: cancelled };
    const result = transact(
      this.pools.report,
      { ...options, timeoutMs: REPORT_TIMEOUT_MS, isPrepared: false },
      (query) =>
        work((text, values) => {
          cancelled.throwIfAborted();
          return query(text, values);
        }),
    );
    const watch = async (): Promise<never> => {
      for (;;) {
        await sleep(400, undefined, { signal: done.signal });
        signal.throwIfAborted();
        await this.pools.replica.query('SELECT 1');
      }
    };
    try {
      return await Promise.race([result, watch()]);
    } finally {
      done.abort();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.prisma.$disconnect(), this.replica.$disconnect()]);
    const ended = Promise.all([...new Set(Object.values(this.pools))].map((pool) => pool.end()));
    // A database that hangs must not hold up the exit.
    await Promise.race([ended, sleep(2000, undefined, { ref: false })]);
  }
}
