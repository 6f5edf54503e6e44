import pg from 'pg';
import type { Query } from './query.js';

/** Throws the reason if the service cannot work on this server. */
export async function checkServer(query: Query): Promise<void> {
  const [server] = await query<{ version: string; encoding: string }>(
    "SELECT current_setting('server_version_num') AS version, current_setting('server_encoding') AS encoding",
  );
  if (Number(server?.version) < 150_000) throw new Error('DATABASE_URL must name PostgreSQL 15 or later.');
  if (!['UTF8', 'SQL_ASCII'].includes(server?.encoding ?? '')) {
    throw new Error("DATABASE_URL must name a database made with ENCODING 'UTF8'.");
  }
  await query('SELECT pg_control_system(), pg_walfile_name(pg_current_wal_lsn())').catch((cause: unknown) => {
    if (!(cause instanceof pg.DatabaseError)) throw cause;
    throw new Error(
      `A restore of this database could not be noticed (${cause.message}). The service must be able to call ` +
        'pg_control_system, pg_current_wal_lsn and pg_walfile_name, which rules out Amazon Aurora.',
      { cause },
    );
  });
}

const NOT_DURABLE =
  "SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'";

// Superusers and those who act as the owner can always write. So can PostgreSQL's own pg_write_all_data.
const OTHER_WRITERS = `
  SELECT DISTINCT rolname AS name FROM pg_roles role, pg_class class
  WHERE relkind = 'r' AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'installation'::regclass)
    AND rolname <> current_user AND rolname !~ '^pg_'
    AND NOT pg_has_role(role.oid, relowner, 'USAGE')
    AND has_table_privilege(role.oid, class.oid, 'INSERT, UPDATE, DELETE, TRUNCATE')
  ORDER BY 1`;

/** Returns a warning for each setting or grant that could lose money. The database must be migrated. */
export async function findRisks(query: Query): Promise<string[]> {
  const warnings = (await query<{ name: string }>(NOT_DURABLE)).map(
    ({ name }) => `PostgreSQL has ${name} off. A crash can lose acknowledged bets.`,
  );
  const writers = (await query<{ name: string }>(OTHER_WRITERS)).map(({ name }) => name);
  if (writers.length > 0) {
    warnings.push(
      `Other roles can write to the service's tables, and so change balances: ${writers.join(', ')}.`,
    );
  }
  return warnings;
}
