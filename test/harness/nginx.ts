import { spawn } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from './postgres.js';
import { endProcess, eventually, findProgram, freePort, UNPRIVILEGED } from './processes.js';

export const NGINX = findProgram('nginx', ['/usr/sbin']);

interface Nginx {
  url: string;
  /** Returns its access log and its error log. */
  readLogs: () => string;
  stop: () => Promise<void>;
}

/** A real nginx on loopback. It keeps its defaults, but for `locations` and where its files go. */
export async function startNginx(locations: string): Promise<Nginx> {
  if (!NGINX) throw new Error('This needs nginx on the PATH.');
  const [folder, port] = [privateFolder(), await freePort()];
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const file = join(folder, 'nginx.conf');
  writeFileSync(
    file,
    `daemon off; master_process off; pid nginx.pid; error_log all.log; events {}
    http { access_log all.log; ${paths.join(' ')} server { listen 127.0.0.1:${port}; ${locations} } }`,
  );

  const child = spawn(NGINX, ['-p', folder, '-c', file], { ...UNPRIVILEGED, cwd: folder, stdio: 'ignore' });
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(url));
  const stop = async (): Promise<void> => {
    await endProcess(child, 'SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  };
  return { url, readLogs: () => readFileSync(join(folder, 'all.log'), 'utf8'), stop };
}
