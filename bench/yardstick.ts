import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '#api/config/package-root';
import { createDatabase, postgresProgram, sql } from '../test/harness/postgres.js';

const fileOf = (name: string): string => join(PACKAGE_ROOT, 'bench', 'yardstick', name);

/** Returns how many rounds a second PostgreSQL commits with no service in front of it. */
export async function measureYardstick(serverUrl: string, seconds: number): Promise<number> {
  const url = await createDatabase(serverUrl);
  await sql(url, readFileSync(fileOf('tables.sql'), 'utf8'));
  const args = [
    '--no-vacuum',
    '--protocol=prepared',
    '--client=10',
    `--time=${Math.ceil(seconds)}`,
    `--file=${fileOf('hand.sql')}`,
    url,
  ];
  const { stdout } = await promisify(execFile)(postgresProgram('pgbench'), args);
  await sql(serverUrl, `DROP DATABASE ${new URL(url).pathname.slice(1)}`);
  return Number(/^tps = ([\d.]+)/m.exec(stdout)?.[1]);
}
