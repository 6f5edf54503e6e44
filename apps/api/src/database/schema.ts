import pg from 'pg';
import type { Query } from './query.js';

const INSTALLATIONS = `
  SELECT nspname AS schema, pg_table_is_visible(class.oid) AS "isOnPath"
  FROM pg_class class JOIN pg_namespace space ON space.oid = relnamespace JOIN pg_attribute ON attrelid = class.oid
  WHERE relname = 'installation' AND attname = 'masterKeyCheck' AND has_table_privilege(class.oid, 'SELECT')`;

// current_schema() is null while no schema on the search path exists.
const FIRST_ON_PATH = `
  SELECT coalesce(current_schema(), (
    SELECT (parse_ident(name))[1] FROM unnest(string_to_array(current_setting('search_path'), ',')) name
    WHERE btrim(name, ' "') NOT IN ('$user', '') LIMIT 1), 'public') AS schema`;

/** Returns the schema that holds the service's tables, or that is to hold them. */
export async function findSchema(query: Query, named: string | undefined): Promise<string> {
  const found = await query<{ schema: string; isOnPath: boolean }>(INSTALLATIONS);
  const onPath = found.find(({ isOnPath }) => isOnPath)?.schema;
  if (!named) return onPath ?? (await query<{ schema: string }>(FIRST_ON_PATH))[0]?.schema ?? 'public';

  // `prisma migrate deploy` makes the tables, but only a start fills the table `installation`.
  const isInUse = async (name: string): Promise<boolean> =>
    found.some(({ schema }) => schema === name) &&
    (await query(`SELECT FROM ${pg.escapeIdentifier(name)}.installation`)).length > 0;
  if (onPath && !(await isInUse(named)) && (await isInUse(onPath))) {
    throw new Error(
      `DATABASE_URL names the schema "${named}", but this database's accounts and rounds are in "${onPath}". ` +
        `Starting in "${named}" would leave them behind. Set schema=${onPath} in DATABASE_URL.`,
    );
  }
  return named;
}

export const setSearchPath = (schema: string): string =>
  `SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`;

/** Not `IF NOT EXISTS`, which needs the right to make schemas even when there is nothing to make. */
export async function createSchemaIfMissing(query: Query, schema: string): Promise<void> {
  const found = await query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  if (found.length > 0) return;
  await query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`).catch((cause: unknown) => {
    throw new Error(`The schema "${schema}" is missing, and cannot be made: ${(cause as Error).message}.`, {
      cause,
    });
  });
}
