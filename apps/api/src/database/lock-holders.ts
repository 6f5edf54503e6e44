import { MIGRATION_LOCK } from './migrate.js';
import type { Pool } from './pools.js';

// The start of another role's transaction is hidden, so such a transaction is listed whatever its age.
const LOCK_HOLDERS = `
  SELECT pid, application_name AS application, bool_or(locktype = 'advisory') AS "isMigrating",
    string_agg(DISTINCT relname, ', ' ORDER BY relname) AS tables
  FROM pg_locks held LEFT JOIN pg_stat_activity USING (pid) LEFT JOIN pg_class class ON class.oid = relation
  WHERE granted AND held.database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND (locktype = 'advisory' AND objid = ${MIGRATION_LOCK}
      OR relkind = 'r' AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = $1)
        AND coalesce(xact_start < now() - interval '1 second', true))
  GROUP BY pid, application_name ORDER BY pid`;

interface LockHolder {
  /** Null for a prepared transaction. */
  pid: number | null;
  application: string | null;
  isMigrating: boolean;
  tables: string | null;
}

function describeHolder({ pid, application, isMigrating, tables }: LockHolder): string {
  const holder = pid === null ? 'A prepared transaction' : `PostgreSQL process ${pid}`;
  const activity = isMigrating ? 'is migrating the database' : `has a lock on ${tables ?? ''}`;
  return `${holder}${application ? ` (${application})` : ''} ${activity}.`;
}

/** Returns a sentence for each migration or long transaction that holds a lock on the service's tables. */
export async function describeLockHolders(pool: Pool): Promise<string[]> {
  const { rows } = await pool.query<LockHolder>(LOCK_HOLDERS, [pool.schema]);
  return rows.map(describeHolder);
}
