import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { endProcess, eventually, findProgram, freePort, isRunning, UNPRIVILEGED } from './processes.js';

const DEBIAN_FOLDER = '/usr/lib/postgresql';

/** The folder of PostgreSQL's programs, if they are on this machine. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_FOLDER)
    ? readdirSync(DEBIAN_FOLDER).filter((name) => Number(name) >= 15)
    : [];
  const initdb = findProgram(
    'initdb',
    versions.map((version) => join(DEBIAN_FOLDER, version, 'bin')),
  );
  return initdb && dirname(realpathSync(initdb));
}

export function postgresProgram(name: string): string {
  const folder = findPostgres();
  if (!folder) throw new Error("This needs PostgreSQL's programs, version 15 or later, on the PATH.");
  return join(folder, name);
}

/** One statement on a connection of its own. */
export async function sql<Row extends pg.QueryResultRow>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  client.on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Returns the URL of a new, empty database on the same server. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const url = new URL(serverUrl);
  url.pathname = `baccarat_${randomUUID().replaceAll('-', '')}`;
  await sql(serverUrl, `CREATE DATABASE ${url.pathname.slice(1)}`);
  return url.href;
}

export function privateFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  if (UNPRIVILEGED) chownSync(folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
  return folder;
}

const run = (name: string, args: string[], cwd: string): Promise<unknown> =>
  promisify(execFile)(postgresProgram(name), args, { ...UNPRIVILEGED, cwd });

/** A PostgreSQL server of our own, on loopback, in a temporary folder. */
export class Postgres {
  readonly url: string;
  private server?: ChildProcess;
  private readonly backups: string[] = [];

  private constructor(
    readonly folder: string,
    readonly port: number,
    private readonly settings: Record<string, string>,
  ) {
    this.url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  }

  static async create(settings: Record<string, string> = {}): Promise<Postgres> {
    const folder = privateFolder();
    await run(
      'initdb',
      ['-D', '.', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
      folder,
    );
    return new Postgres(folder, await freePort(), settings).start();
  }

  /** A streaming replica. */
  async replicate(settings: Record<string, string> = {}): Promise<Postgres> {
    const folder = privateFolder();
    await run('pg_basebackup', ['-D', '.', '-d', this.url, '-R', '--checkpoint=fast', '--no-sync'], folder);
    return new Postgres(folder, await freePort(), { ...this.settings, ...settings }).start();
  }

  /** Returns the folder of a base backup, for `restore`. */
  async takeBaseBackup(): Promise<string> {
    const folder = privateFolder();
    this.backups.push(folder);
    await run('pg_basebackup', ['-D', '.', '-d', this.url, '--checkpoint=fast', '--no-sync'], folder);
    return folder;
  }

  /** Crashes the server, and starts the backup in its place. The backup is used up. */
  async restore(backup: string): Promise<void> {
    await this.crash();
    rmSync(this.folder, { recursive: true, force: true });
    renameSync(backup, this.folder);
    await this.start();
  }

  get pid(): number {
    return this.server?.pid ?? NaN;
  }

  async start(): Promise<this> {
    const settings = {
      port: this.port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
      ...this.settings,
    };
    const args = [
      '-D',
      this.folder,
      ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
    ];
    await eventually(() => {
      // After a crash, a start fails until the last of the old processes is gone.
      if (!this.server || !isRunning(this.server)) {
        this.server = spawn(postgresProgram('postgres'), args, {
          ...UNPRIVILEGED,
          cwd: this.folder,
          stdio: 'ignore',
        });
      }
      return sql(this.url, 'SELECT 1');
    });
    return this;
  }

  /** Stops at once, with no checkpoint, so that the next start must recover from the WAL. */
  async crash(): Promise<void> {
    if (this.server) await endProcess(this.server, 'SIGQUIT');
  }

  async destroy(): Promise<void> {
    await this.crash();
    for (const folder of [this.folder, ...this.backups]) rmSync(folder, { recursive: true, force: true });
  }
}
