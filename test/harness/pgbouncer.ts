import { spawn } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder, sql } from './postgres.js';
import { endProcess, eventually, findProgram, freePort, UNPRIVILEGED } from './processes.js';

/** A real PgBouncer in transaction mode, in front of one database. */
export async function startPgBouncer(
  databaseUrl: string,
): Promise<{ url: string; stop: () => Promise<void> }> {
  const program = findProgram('pgbouncer', ['/usr/sbin']);
  if (!program) throw new Error('This needs pgbouncer on the PATH.');
  const url = new URL(databaseUrl);
  const password = url.password && `password=${decodeURIComponent(url.password)}`;
  const target = `host=${url.hostname} port=${url.port || '5432'} user=${url.username} ${password}`;
  url.host = `127.0.0.1:${await freePort()}`;

  const folder = privateFolder();
  const settings = [
    'listen_addr = 127.0.0.1',
    `listen_port = ${url.port}`,
    'unix_socket_dir =',
    'auth_type = any',
  ];
  const pooling = ['pool_mode = transaction', 'default_pool_size = 12', 'max_client_conn = 200'];
  const file = join(folder, 'pgbouncer.ini');
  writeFileSync(
    file,
    ['[databases]', `* = ${target}`, '[pgbouncer]', ...settings, ...pooling, ''].join('\n'),
  );

  const child = spawn(program, [file], { ...UNPRIVILEGED, cwd: folder, stdio: 'ignore' });
  await eventually(() => sql(url.href, 'SELECT 1'));
  const stop = async (): Promise<void> => {
    await endProcess(child, 'SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: url.href, stop };
}
