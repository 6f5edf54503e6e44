import pg from 'pg';
import type { Pool } from './pools.js';

/** Names the database that a pool has reached, without its password. `pg` fills in what the URL leaves out. */
export function nameServer({ options, schema = 'public' }: Pool): string {
  const { host, port, database = '' } = new pg.Client(options);
  return `the PostgreSQL database ${database} at ${host}, port ${port}, schema ${schema}`;
}

export const nameEmbedded = (dataDir: string): string => `the embedded database in ${dataDir}`;
