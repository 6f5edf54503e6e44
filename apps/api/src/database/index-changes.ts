// Building an index in a migration's transaction would keep the instances that are running from writing to its table
// for as long as that takes. So for a large table it is put off until after the commit, and done concurrently.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Logger } from '../observability/logger.js';
import type { Pool } from './pools.js';
import { type Query, transact } from './transaction.js';

const LARGE_TABLES = `
  SELECT relname AS name FROM pg_class
  WHERE relkind = 'r' AND pg_table_is_visible(oid) AND pg_relation_size(oid) > 8 * 1024 * 1024`;

// A unique index guards something, so it is never put off.
const INDEX_CHANGE = /^CREATE INDEX (?:(\w+) )?ON (\w+) (\([^;]+);|^DROP INDEX ([^;]+);/gm;

/** PostgreSQL's own name for an index on plain columns. */
const usualName = (table: string, definition: string): string =>
  [table, ...(definition.split(')')[0]?.match(/\w+/g) ?? []), 'idx'].join('_');

export class IndexChanges {
  /** Each can be repeated, since a build that was cut off leaves an invalid index. */
  private readonly changes: string[][] = [];

  private constructor(
    private readonly schema: string,
    private readonly largeTables: string[],
  ) {}

  static async begin(query: Query, schema: string): Promise<IndexChanges> {
    const tables = await query<{ name: string }>(LARGE_TABLES);
    return new IndexChanges(
      pg.escapeIdentifier(schema),
      tables.map(({ name }) => name),
    );
  }

  /** Returns a migration without what is put off. An index that is replaced stays until its successors are built. */
  takeFrom(sql: string): string {
    const { schema, changes } = this;
    const drop = (name: string): string => `DROP INDEX CONCURRENTLY IF EXISTS ${schema}."${name}"`;
    const earlier = changes.length;
    return sql.replace(INDEX_CHANGE, (statement, ...parts: (string | undefined)[]) => {
      const [given, table = '', definition = '', dropped] = parts;
      if (dropped ? changes.length === earlier : !this.largeTables.includes(table)) return statement;
      const name = given ?? usualName(table, definition);
      const create = `CREATE INDEX CONCURRENTLY "${name}" ON ${schema}.${table} ${definition}`;
      changes.push(dropped?.match(/\w+/g)?.map(drop) ?? [drop(name), create]);
      return '';
    });
  }

  async save(query: Query): Promise<void> {
    for (const statements of this.changes)
      await query('INSERT INTO index_change (statements) VALUES ($1)', [statements]);
  }
}

const HOLD = {
  begin: 'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0',
  timeoutMs: 7 * 86_400_000,
  isPrepared: false,
};

/** Returns once no change waits. It needs two connections: one holds a change's row, while the other makes it. */
export async function makeIndexChanges(pool: Pool, logger: Logger): Promise<void> {
  const makeNext: (query: Query) => Promise<void> = async (query) => {
    // Waiting for the row would deadlock, since a concurrent build waits for every statement under way.
    const [change] = await query<{ statements: string[] }>(`
      DELETE FROM index_change WHERE id = (
        SELECT id FROM index_change WHERE id = (SELECT min(id) FROM index_change) FOR UPDATE SKIP LOCKED)
      RETURNING statements`);
    if (!change) return sleep(500);
    logger.info('Changing an index', { statement: change.statements.at(-1) });
    const builder = await pool.connect();
    try {
      for (const statement of change.statements) await builder.query(statement);
    } finally {
      builder.release();
    }
  };
  const isWaiting = async (): Promise<boolean> =>
    (await pool.query('SELECT FROM index_change LIMIT 1')).rows.length > 0;
  if (await isWaiting()) logger.info('Waiting until the new indexes are built');
  while (await isWaiting()) await transact(pool, HOLD, makeNext);
}
