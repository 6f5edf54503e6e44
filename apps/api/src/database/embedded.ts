import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import lockfile from 'proper-lockfile';
import { EmbeddedWire } from './embedded-wire.js';

export interface EmbeddedDatabase {
  /** Returns a stream that `pg` uses in place of a socket. */
  openStream: () => Duplex;
  stop: () => Promise<void>;
}

/** After this long, the lock of a killed process is taken over. */
const STALE_LOCK_MS = 8000;

async function lockFolder(dataDir: string): Promise<() => Promise<void>> {
  const retries = { retries: STALE_LOCK_MS / 250 + 6, minTimeout: 250, maxTimeout: 250 };
  const options = { lockfilePath: join(dataDir, 'lock'), stale: STALE_LOCK_MS, update: 1000, retries };
  try {
    return await lockfile.lock(dataDir, options);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ELOCKED') throw cause;
    const message = `Another process is using ${dataDir}. Stop it, or set BACCARAT_DATA_DIR to another folder.`;
    throw new Error(message, { cause });
  }
}

/** Runs PGlite in this process. Two processes on one folder would silently lose data, hence the lock. */
export async function startEmbedded(dataDir: string): Promise<EmbeddedDatabase> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch((cause: unknown) => {
    throw new Error(`BACCARAT_DATA_DIR cannot be used: ${(cause as Error).message}`, { cause });
  });
  const unlock = await lockFolder(dataDir);
  const { PGlite } = await import('@electric-sql/pglite');

  const folder = join(dataDir, 'postgres');
  if (!existsSync(folder)) {
    // The database is made in a temporary folder, so that an interrupted first start leaves no half-made one.
    await rm(`${folder}.new`, { recursive: true, force: true });
    await (await PGlite.create(`${folder}.new`)).close();
    await rename(`${folder}.new`, folder);
  }
  const db = await PGlite.create(folder);
  const wire = new EmbeddedWire(db);

  const stop = async (): Promise<void> => {
    await wire.close();
    await db.close();
    await unlock();
  };
  return { openStream: () => wire.openStream(), stop };
}
