import type { Database } from '#api/database/database';
import pg from 'pg';
import { ARCHIVED_TABLES } from '../manifest.js';

/**
 * Lets new rows use the space of the deleted ones now, and not only when autovacuum gets to it. Shortening the files
 * is left out, because it would lock out play.
 */
export async function freeSpace({ pools: { write: pool } }: Database): Promise<void> {
  // VACUUM cannot run in a transaction, so it cannot set a search path either.
  const schema = pg.escapeIdentifier(pool.schema ?? 'public');
  const tables = [...ARCHIVED_TABLES, 'log_entry'].map((table) => `${schema}.${table}`);
  const vacuum = {
    text: `VACUUM (ANALYZE, TRUNCATE false) ${tables.join(', ')}`,
    query_timeout: 2 ** 31 - 1,
  };
  console.error('Vacuuming the tables of history.');
  const client = await pool.connect();
  await client.query(vacuum).finally(() => client.release());
}
