import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../config/package-root.js';
import { IndexChanges } from './index-changes.js';
import type { Pool } from './pools.js';
import { createSchemaIfMissing, setSearchPath } from './schema.js';
import { checkServer } from './server-checks.js';
import { type Query, transact } from './transaction.js';

// Prisma's own lock and table, so that `prisma migrate deploy` and this code can follow each other.
// Prisma's migration engine is not used because it is a download that many networks block.
const PRISMA_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

const FOLDER = join(PACKAGE_ROOT, 'prisma', 'migrations');

function readMigrations(): { name: string; sql: string; checksum: string }[] {
  const folders = readdirSync(FOLDER, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const sql = readFileSync(join(FOLDER, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n');
      return { name, sql, checksum: hash('sha256', sql) };
    });
}

async function readApplied(query: Query): Promise<Map<string, string>> {
  const [history] = await query<{ name: string | null }>("SELECT to_regclass('_prisma_migrations') AS name");
  if (!history?.name) await query(CREATE_HISTORY);
  const rows = await query<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`,
  );
  return new Map(rows.map(({ name, checksum }) => [name, checksum]));
}

/**
 * Applies all that are missing, or none. Returns their names, and the schema that they are in.
 * With `isShared` other instances may be playing: it fails if a table is in long use, and `makeIndexChanges` must follow.
 */
export function migrate(
  pool: Pool,
  { isShared = false } = {},
): Promise<{ schema: string; migrations: string[] }> {
  const options = { begin: 'BEGIN ISOLATION LEVEL READ COMMITTED', timeoutMs: 3_600_000, isPrepared: false };
  return transact(pool, options, async (query) => {
    await checkServer(query);
    await query(`SELECT pg_advisory_xact_lock(${PRISMA_LOCK})`);
    // While a migration waits for a table, all play waits behind it.
    if (isShared) await query('SET LOCAL lock_timeout = 1000');
    const { schema = 'public' } = pool;
    await createSchemaIfMissing(query, schema);
    // Another application's history, further along the role's search path, is not ours.
    await query(setSearchPath(schema));
    const applied = await readApplied(query);
    const migrations = readMigrations();

    for (const [name, checksum] of applied) {
      const known = migrations.find((migration) => migration.name === name);
      if (!known)
        throw new Error(`The database has migration ${name}, from a newer version. Run that version.`);
      if (known.checksum !== checksum) throw new Error(`Migration ${name} was changed after it was applied.`);
    }

    const missing = migrations.filter(({ name }) => !applied.has(name));
    const indexChanges = isShared ? await IndexChanges.begin(query, schema) : undefined;
    for (const { name, sql, checksum } of missing) {
      await query(indexChanges?.takeFrom(sql) ?? sql);
      await query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, clock_timestamp(), 1)`,
        [randomUUID(), checksum, name],
      );
    }
    await indexChanges?.save(query);
    return { schema, migrations: missing.map(({ name }) => name) };
  });
}
