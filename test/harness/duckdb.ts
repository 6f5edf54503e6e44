import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';
import { findProgram } from './processes.js';
import type { S3Server } from './s3.js';

export const DUCKDB = findProgram('duckdb');

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const secretFor = ({ endpoint, env }: S3Server): string =>
  `LOAD httpfs; CREATE SECRET (TYPE s3, KEY_ID ${sqlText(env.AWS_ACCESS_KEY_ID)},
    SECRET ${sqlText(env.AWS_SECRET_ACCESS_KEY)}, REGION 'us-east-1',
    ENDPOINT ${sqlText(new URL(endpoint).host)}, URL_STYLE 'path', USE_SSL false)`;

/**
 * Runs SQL in a new DuckDB, and returns the rows of its one query. Statements that print nothing, such as `SET` and
 * `CREATE VIEW`, may come before it. Relative paths start in `folder`, and `s3://` leads to `s3`. DuckDB prints
 * decimals and sums of integers as text.
 */
export async function duckdb<Row = Record<string, unknown>>(
  sql: string,
  { folder, s3 }: { folder?: string; s3?: S3Server } = {},
): Promise<Row[]> {
  if (!DUCKDB) throw new Error('This needs duckdb on the PATH.');
  const setup = [
    'SET autoinstall_known_extensions = false',
    `.output ${devNull}`,
    ...(s3 ? [secretFor(s3)] : []),
    '.output',
  ];
  const { stdout } = await promisify(execFile)(
    DUCKDB,
    ['-no-init', '-batch', '-bail', '-json', ...[...setup, sql].flatMap((command) => ['-c', command])],
    {
      cwd: folder,
      env: { HOME: process.env.HOME, TZ: 'UTC', AWS_EC2_METADATA_DISABLED: 'true' },
      maxBuffer: MAX_OUTPUT_BYTES,
    },
  );
  // DuckDB 1.5.1 prints a result without rows as `[{]`.
  return /^(\[\{\])?\s*$/.test(stdout) ? [] : (JSON.parse(stdout) as Row[]);
}
