import pg from 'pg';
import type { SignedTree } from '#api/audit/log-key';
import { SELECT_HEAD } from '#api/audit/log-head';
import { type Environment, readEnvironment } from '#api/config/environment';
import { nameServer } from '#api/database/database-name';
import { openPool } from '#api/database/pools';
import type { Query } from '#api/database/query';
import { transact } from '#api/database/transaction';
import { CannotCheck, LogCheck, type Summary, type TrustAnchors, Violation } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { ArchiveReader } from '../archive/verify/archive-reader.js';
import { showProgress } from '../terminal/progress.js';
import { readCut, type StoredCut } from './cut-check.js';
import { DatabaseCheck } from './database-check.js';
import { Retention } from './retention.js';
import { seedCheckOf } from './unlogged-check.js';

// Rows are found by key, a page at a time. With row security off, a policy that hides rows is an error.
const SNAPSHOT = {
  begin: `
    BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL statement_timeout = 0; SET LOCAL row_security = off;
    SET LOCAL jit = off; SET LOCAL random_page_cost = 1; SET LOCAL max_parallel_workers_per_gather = 0;
    SET LOCAL idle_in_transaction_session_timeout = 0`,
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

/** With `archiveUrl`, the archived records are replayed too, and the archive's files are checked. */
export async function verifyDatabase(
  trust: TrustAnchors,
  archiveUrl?: string,
  environment: Environment = readEnvironment(),
): Promise<Summary> {
  const check = new LogCheck(nodePrimitives, trust, { givesAllRows: true });
  const connectionString = environment.DATABASE_URL?.trim();
  if (!connectionString) {
    throw new CannotCheck('Set DATABASE_URL. To check the embedded database, verify an export of it.');
  }
  const masterKey = environment.BACCARAT_MASTER_KEY?.replace(/\s/g, '');
  const pool = openPool({ connectionString, max: 1, connectionTimeoutMillis: 10_000, types });
  let archive: ArchiveReader | undefined;
  try {
    return await transact(pool, SNAPSHOT, async (query) => {
      console.error(`Using ${nameServer(pool)}.`);
      const [head] = await query<SignedTree>(SELECT_HEAD);
      if (!head)
        throw new CannotCheck('log_head is empty. The service never ran here, or the row was removed.');
      const tables = new Set((await query<{ name: string }>(TABLES)).map(({ name }) => name));
      const cut = await readCut(query, tables, head.size);
      // The manifest is read after the snapshot was taken, so it lists every part that the snapshot names.
      if (archiveUrl !== undefined) archive = await openArchive(archiveUrl, trust);
      const retention = await retentionOf(query, cut, archive);
      const isSeedIntact = await seedCheckOf(query, masterKey, check.key);
      const snapshot = { query, head, tables, cut, retention, isSeedIntact };
      const progress = showProgress('Verifying', head.size);
      return new DatabaseCheck(snapshot, check, archive, (done) => progress.update(done))
        .run()
        .finally(() => progress.stop());
    });
  } catch (cause) {
    if (cause instanceof CannotCheck) throw cause;
    if (cause instanceof Violation) {
      check.fail(cause.message);
      return { ...(await check.finish()), kind: 'database', isSigned: false };
    }
    const { message, code } = cause as NodeJS.ErrnoException;
    const source = `the database at DATABASE_URL${archiveUrl === undefined ? '' : ', or the archive'}`;
    throw new CannotCheck(`Cannot read ${source}: ${message || String(code)}`, { cause });
  } finally {
    archive?.close();
    await pool.end();
  }
}

/** The code for Parquet and S3 is loaded only if an archive is given. */
async function openArchive(url: string, trust: TrustAnchors): Promise<ArchiveReader> {
  return (await import('../archive/verify/archive-reader.js')).ArchiveReader.open(url, trust);
}

async function retentionOf(
  query: Query,
  { before, firstIndex, parts }: StoredCut,
  archive: ArchiveReader | undefined,
): Promise<Retention | undefined> {
  if (before === null) return undefined;
  const archivedEnd = archive ? (archive.manifest.parts[parts - 1]?.end ?? 0) : Infinity;
  return Retention.read(query, { before, firstIndex, archivedEnd });
}
