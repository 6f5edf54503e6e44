import { execFile, spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import type { S3Server } from './s3.js';

const HAS_MODULES = `import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, ['duckdb', 's3fs'])))`;

/** The first Python on the PATH that has DuckDB's client and s3fs. It can come after the system's, which Patroni needs. */
export const DUCKDB = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'python3'))
  .find((python) => spawnSync(python, ['-I', '-c', HAS_MODULES]).status === 0);

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

const START = `
import duckdb, sys
duckdb.execute('SET autoinstall_known_extensions = false')
`;

const PRINT_ROWS = `
result = duckdb.sql(sys.argv[1])
columns = [
    f'"{name}"::VARCHAR AS "{name}"' if kind.id in ('hugeint', 'decimal') else f'"{name}"'
    for name, kind in zip(result.columns, result.types)
]
rows = duckdb.sql(f'SELECT to_json(found) FROM (SELECT {", ".join(columns)} FROM result) found').fetchall()
sys.stdout.buffer.write(f'[{",".join(row for (row,) in rows)}]'.encode())
`;

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export interface DuckDbOptions {
  /** Relative paths start here. */
  folder?: string;
  /** The `AWS_…` settings lead to this server. */
  s3?: S3Server;
  /** Python that runs before the SQL. */
  python?: string;
}

/**
 * Runs SQL in a new DuckDB, and returns the rows of its last statement. Decimals and sums of integers come as text, so
 * that no digit is lost.
 */
export async function duckdb<Row = Record<string, unknown>>(
  sql: string,
  { folder, s3, python = '' }: DuckDbOptions = {},
): Promise<Row[]> {
  if (!DUCKDB) throw new Error('This needs a python3 on the PATH that has duckdb and s3fs.');
  // Python's AWS client takes an empty setting for a name.
  const settings = Object.fromEntries(Object.entries(s3?.env ?? {}).filter(([, value]) => value !== ''));
  const { stdout } = await promisify(execFile)(DUCKDB, ['-I', '-c', START + python + PRINT_ROWS, sql], {
    cwd: folder,
    env: { ...settings, HOME: process.env.HOME, TZ: 'UTC', AWS_EC2_METADATA_DISABLED: 'true' },
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  return JSON.parse(stdout) as Row[];
}
