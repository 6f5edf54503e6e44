import pg from 'pg';
import type { SignedTree } from '#api/audit/log-key';
import { SELECT_HEAD } from '#api/audit/log-head';
import { readEnvironment } from '#api/config/environment';
import { nameServer } from '#api/database/database-name';
import { openPool } from '#api/database/pools';
import { transact } from '#api/database/transaction';
import { CannotCheck, LogCheck, type Summary, type TrustAnchors } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { showProgress } from '../terminal/progress.js';
import { DatabaseCheck } from './database-check.js';
import { seedCheckOf } from './unlogged-check.js';

// Rows are found by key, a page at a time. With row security off, a policy that hides rows is an error.
const SNAPSHOT = {
  begin: `
    BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL statement_timeout = 0; SET LOCAL row_security = off;
    SET LOCAL jit = off; SET LOCAL random_page_cost = 1; SET LOCAL max_parallel_workers_per_gather = 0`,
  timeoutMs: 2 ** 31 - 1,
  isPrepared: false,
};

const TABLES = 'SELECT relname AS name FROM pg_class WHERE pg_table_is_visible(oid)';

const { INT8, TIMESTAMPTZ } = pg.types.builtins;

/**
 * Amounts are read as numbers and times as ISO text, as in the log. A time in any other form is left as it is, and
 * so fails the comparison.
 */
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(TIMESTAMPTZ, (text) => {
  const [, date, time, fraction = ''] = /^(\S+) ([\d:]+)(?:\.(\d+))?\+00$/.exec(text) ?? [];
  return date && time ? `${date}T${time}.${fraction.padEnd(3, '0')}Z` : text;
});

export async function verifyDatabase(trust: TrustAnchors): Promise<Summary> {
  const check = new LogCheck(nodePrimitives, trust, { givesAllRows: true });
  const environment = readEnvironment();
  const connectionString = environment.DATABASE_URL?.trim();
  if (!connectionString) {
    throw new CannotCheck('Set DATABASE_URL. To check the embedded database, verify an export of it.');
  }
  const pool = openPool({ connectionString, max: 1, connectionTimeoutMillis: 10_000, types });
  try {
    return await transact(pool, SNAPSHOT, async (query) => {
      console.error(`Using ${nameServer(pool)}.`);
      const [head] = await query<SignedTree>(SELECT_HEAD);
      if (!head)
        throw new CannotCheck('log_head is empty. The service never ran here, or the row was removed.');
      const tables = new Set((await query<{ name: string }>(TABLES)).map(({ name }) => name));
      const progress = showProgress('Verifying', head.size);
      const checkSeed = await seedCheckOf(
        query,
        environment.BACCARAT_MASTER_KEY?.replace(/\s/g, ''),
        check.key,
      );
      return new DatabaseCheck(query, check, checkSeed, tables)
        .run(head, (done) => progress.update(done))
        .finally(() => progress.stop());
    });
  } catch (cause) {
    if (cause instanceof CannotCheck) throw cause;
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new CannotCheck(`Cannot read the database at DATABASE_URL: ${message || String(code)}`, { cause });
  } finally {
    await pool.end();
  }
}
