import type { Query } from './query.js';

/** One segment of the write-ahead log. */
const CHECKPOINT_AFTER_BYTES = 16 * 1024 * 1024;

// These are the thresholds of PostgreSQL's autovacuum.
const TABLES_TO_VACUUM = `
  SELECT relid::regclass::text AS name FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid
  WHERE relkind IN ('r', 't') AND (
    n_dead_tup > 50 + 0.2 * reltuples OR n_ins_since_vacuum > 1000 + 0.2 * reltuples OR age(relfrozenxid) > 200000000)`;

const IS_CHECKPOINT_DUE = `
  SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > ${CHECKPOINT_AFTER_BYTES}`;

/** Does the work of PostgreSQL's autovacuum and checkpointer, which the embedded database lacks. */
export async function vacuumAndCheckpoint(query: Query): Promise<void> {
  // PostgreSQL has quoted the names.
  for (const { name } of await query<{ name: string }>(TABLES_TO_VACUUM))
    await query(`VACUUM (ANALYZE) ${name}`);
  if ((await query(IS_CHECKPOINT_DUE)).length > 0) await query('CHECKPOINT');
}
