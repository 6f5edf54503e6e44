import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../config/package-root.js';
import type { Query } from './query.js';
import { createSchemaIfMissing, setSearchPath } from './schema.js';

// The lock and the table are Prisma's own, so `prisma migrate deploy` and this code can be used on one database.
// Prisma's migration engine is not used because it is a download that many networks block.
export const MIGRATION_LOCK = 72707369;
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

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

function readMigrations(): Migration[] {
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
  const rows = await query<{ name: string; checksum: string; hasFailed: boolean }>(
    `SELECT migration_name AS name, checksum, finished_at IS NULL AS "hasFailed" FROM _prisma_migrations
     WHERE rolled_back_at IS NULL`,
  );
  // Only Prisma records a failure. It may have run part of the SQL, so running that again is not safe.
  const failed = rows.find(({ hasFailed }) => hasFailed)?.name;
  if (failed !== undefined) {
    throw new Error(
      `Migration ${failed} is recorded as failed in _prisma_migrations. Undo or complete its changes, ` +
        `and then run \`prisma migrate resolve\` with --rolled-back ${failed} or --applied ${failed}.`,
    );
  }
  return new Map(rows.map(({ name, checksum }) => [name, checksum]));
}

/** Keeps other migrations out until the transaction ends, and makes it work in `schema`. */
export async function lockMigrations(query: Query, schema: string): Promise<void> {
  await query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  await createSchemaIfMissing(query, schema);
  // Another application may keep its own history further along the role's search path.
  await query(setSearchPath(schema));
}

/** Throws if the database has a failed migration, or one that this version does not have. */
export async function findMissingMigrations(query: Query): Promise<Migration[]> {
  const applied = await readApplied(query);
  const migrations = readMigrations();
  for (const [name, checksum] of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known)
      throw new Error(`The database has migration ${name}, from a newer version. Run that version.`);
    if (known.checksum !== checksum) throw new Error(`Migration ${name} was changed after it was applied.`);
  }
  return migrations.filter(({ name }) => !applied.has(name));
}

export async function applyMigrations(query: Query, migrations: Migration[]): Promise<void> {
  for (const { name, sql, checksum } of migrations) {
    await query(sql);
    await query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
}
