import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { SECRETS } from '../audit/sealed-facts.js';
import { sql } from '../harness/postgres.js';

/** Gives an empty database the first format's tables, and ties it to the tests' master key. */
export async function createFirstFormat(url) {
  await sql(
    url,
    `CREATE TABLE _prisma_migrations (id text, checksum text, migration_name text, finished_at timestamptz,
       rolled_back_at timestamptz, applied_steps_count integer)`,
  );
  await addMigrations(url, ['0001_play', '0002_audit_log']);
  await sql(url, 'INSERT INTO installation ("masterKeyCheck", identity) VALUES ($1, database_identity())', [
    SECRETS.masterKeys[0].check,
  ]);
}

/** Applies migrations and does nothing else, as `prisma migrate deploy` does. */
export async function addMigrations(url, names) {
  for (const name of names) {
    const text = readFileSync(`prisma/migrations/${name}/migration.sql`, 'utf8');
    await sql(url, text);
    await sql(url, "INSERT INTO _prisma_migrations VALUES ('', $1, $2, now())", [hash('sha256', text), name]);
  }
}
