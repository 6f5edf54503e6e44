import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../config/settings.js';
import type { Logger } from '../observability/logger.js';
import { loadOrGenerateKeys } from '../secrets/generated-keys.js';
import { Secrets } from '../secrets/secrets.js';
import { nameEmbedded, nameServer } from './database-name.js';
import { adviceOn, readDatabaseUrl } from './database-url.js';
import { Database } from './database.js';
import { syncPath } from './embedded-sync.js';
import { startEmbedded } from './embedded.js';
import { isLockConflict, isOutage } from './errors.js';
import { describeLockHolders } from './lock-holders.js';
import { openPool } from './pools.js';
import { findRisks } from './server-checks.js';
import { type Upgrade, upgrade } from './upgrade.js';

const RETRY_PAUSE_MS = 2000;

export interface Storage {
  database: Database;
  secrets: Secrets;
  /** Says which database this is, without its password. */
  name: string;
  /** Whether opening the database changed it. */
  wasUpgraded: boolean;
  close: () => Promise<void>;
}

/** Checks the master key and upgrades the database. While a lock holds that up, `onWait` is told whose it is. */
export async function openStorage(
  settings: Settings,
  logger: Logger,
  onWait = (message: string): void => logger.warn(message),
  patienceMs?: number,
): Promise<Storage> {
  const { databaseUrl, databaseReadUrl } = settings;
  if (databaseUrl) checkUrl('DATABASE_URL', databaseUrl);
  if (databaseReadUrl) checkUrl('DATABASE_READ_URL', databaseReadUrl);
  const embedded = databaseUrl ? undefined : await startEmbedded(settings.dataDir);
  let database = embedded && Database.connectEmbedded(embedded);
  const close = async (): Promise<void> => {
    await database?.close();
    await embedded?.stop();
  };

  try {
    const secrets = new Secrets(loadOrGenerateKeys(settings));
    // A generated master key must be on disk before the database depends on it.
    if (embedded) syncPath(settings.dataDir);
    const url = databaseUrl ?? '';
    const { schema, migrations, hasChanged } = await (database
      ? upgrade(database.pools.write, secrets)
      : upgradeServer(url, secrets, onWait));
    if (migrations.length > 0) logger.info('Migrated the database', { migrations });
    database ??= Database.connect(url, schema, settings, patienceMs);

    if (databaseUrl) for (const risk of await findRisks(database.query)) logger.warn(risk);
    if (databaseReadUrl) await checkReplica(database, logger);
    const name = embedded ? nameEmbedded(settings.dataDir) : nameServer(database.pools.write);
    return { database, secrets, name, wasUpgraded: hasChanged, close };
  } catch (error) {
    await close();
    const cause = error as Error;
    throw databaseUrl && (isOutage(cause) || adviceOn(cause)) ? unusable('DATABASE_URL', cause) : cause;
  }
}

function unusable(setting: string, cause: NodeJS.ErrnoException): Error {
  const reason = [cause.message || cause.code, adviceOn(cause)].filter(Boolean).join('. ');
  return new Error(`The database at ${setting} cannot be used: ${reason}`, { cause });
}

function checkUrl(setting: string, url: string): void {
  try {
    readDatabaseUrl(url);
  } catch (cause) {
    throw unusable(setting, cause as Error);
  }
}

/** Uses a connection of its own, because the service's connections have short deadlines. */
async function upgradeServer(
  connectionString: string,
  secrets: Secrets,
  onWait: (message: string) => void,
): Promise<Upgrade> {
  const pool = openPool({ connectionString, needsPrimary: true, max: 1, connectionTimeoutMillis: 10_000 });
  let lastMessage = '';
  try {
    for (;;) {
      try {
        return await upgrade(pool, secrets);
      } catch (error) {
        if (!isLockConflict(error)) throw error;
      }
      const holders = await describeLockHolders(pool);
      const message = ['Waiting for a lock in the database, and trying again.', ...holders].join(' ');
      if (message !== lastMessage) onWait(message);
      lastMessage = message;
      await sleep(RETRY_PAUSE_MS);
    }
  } finally {
    await pool.end();
  }
}

/** Play does not need the replica, so only a URL that can never work stops the start. */
async function checkReplica({ pools }: Database, logger: Logger): Promise<void> {
  await pools.replica.query('SELECT 1').catch((cause: unknown) => {
    const error = unusable('DATABASE_READ_URL', cause as Error);
    if (adviceOn(cause as Error)) throw error;
    logger.warn(error.message);
  });
}
