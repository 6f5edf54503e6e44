import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { lockFolder } from './embedded-lock.js';
import { realFsync, syncPath, syncTree } from './embedded-sync.js';
import { EmbeddedWire } from './embedded-wire.js';

export interface EmbeddedDatabase {
  /** Returns a stream that `pg` uses in place of a socket. */
  openStream: () => Duplex;
  stop: () => Promise<void>;
}

const SERVER_SETTINGS = [
  'fsync=on',
  // PGlite's `fdatasync`, the default method, does nothing.
  'wal_sync_method=fsync',
  'min_wal_size=32MB',
  'max_wal_size=64MB',
  // Only errors that end the server are printed, with no statement or row that could hold a user's text.
  'log_min_messages=fatal',
  'log_min_error_statement=panic',
  'log_error_verbosity=terse',
];

const databaseFolderOf = (dataDir: string): string => join(dataDir, 'postgres');

export const hasEmbedded = (dataDir: string): boolean => existsSync(databaseFolderOf(dataDir));

/**
 * PostgreSQL gives up when it cannot write its log, as on a full disk. PGlite would then loop for ever on this
 * thread, and it swallows exceptions, so the process has to end here. The next start recovers as after a crash.
 */
function exitIfFatal(dataDir: string, line: string): boolean {
  const cause = /\b(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
  if (cause === undefined) return false;
  console.error(`The embedded database in ${dataDir} has stopped: ${cause}`);
  process.exit(2);
}

/** The database is made in a temporary folder, so that an interrupted first start leaves no half-made one. */
async function create(dataDir: string): Promise<void> {
  const { PGlite } = await import('@electric-sql/pglite');
  const draft = `${databaseFolderOf(dataDir)}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft, { onStderr: (line) => exitIfFatal(dataDir, line) })).close();
  syncTree(draft);
  await rename(draft, databaseFolderOf(dataDir));
  syncPath(dataDir);
}

/** Runs PGlite in this process. Two processes on one folder would silently lose data, hence the lock. */
export async function startEmbedded(dataDir: string): Promise<EmbeddedDatabase> {
  const unusable = (cause: unknown): never => {
    throw new Error(`BACCARAT_DATA_DIR cannot be used: ${(cause as Error).message}`, { cause });
  };
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch(unusable);
  const unlock = await lockFolder(dataDir).catch(unusable);
  if (!unlock)
    throw new Error(
      `Another process is using ${dataDir}. Stop it, or set BACCARAT_DATA_DIR to another folder.`,
    );
  if (!hasEmbedded(dataDir)) await create(dataDir).catch(unusable);

  const { PGlite } = await import('@electric-sql/pglite');
  const db = await PGlite.create(databaseFolderOf(dataDir), {
    startParams: [...PGlite.defaultStartParams, ...SERVER_SETTINGS.flatMap((setting) => ['-c', setting])],
    extensions: { realFsync },
    onStderr: (line) => exitIfFatal(dataDir, line),
  });
  const wire = new EmbeddedWire(db);

  const stop = async (): Promise<void> => {
    await wire.close();
    await db.close();
    await unlock();
  };
  return { openStream: () => wire.openStream(), stop };
}
