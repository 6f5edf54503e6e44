import { completeKeys } from '../platform/config/generated-keys.js';
import { Secrets } from '../platform/config/secrets.js';
import type { Settings } from '../platform/config/settings.js';
import type { Logger } from '../platform/telemetry/logger.js';
import { Database } from './database.js';
import { type EmbeddedDatabase, startEmbedded } from './embedded.js';
import { isOutage } from './errors.js';
import { claimInstallation } from './installation.js';
import { migrate } from './migrate.js';
import { openPool } from './pools.js';

export interface Storage {
  database: Database;
  secrets: Secrets;
  close: () => Promise<void>;
}

/** A database that is migrated and known to belong to the master key. */
export async function openStorage(settings: Settings, logger: Logger): Promise<Storage> {
  const { databaseUrl } = settings;
  let embedded: EmbeddedDatabase | undefined;
  let database: Database;
  if (databaseUrl) {
    database = Database.connect(databaseUrl, settings);
  } else {
    embedded = await startEmbedded(settings.dataDir);
    database = Database.connectEmbedded(embedded.socketFolder);
  }
  const close = async (): Promise<void> => {
    await database.close();
    await embedded?.stop();
  };

  try {
    const secrets = new Secrets(completeKeys(settings));
    const applied = await (databaseUrl ? migrateWithoutDeadline(databaseUrl) : migrate(database.pools.write));
    if (applied.length > 0) logger.info('Migrated the database', { migrations: applied });
    await claimInstallation(database.query, secrets.masterKeyCheck);
    if (databaseUrl) await warnUnlessDurable(database, logger);
    return { database, secrets, close };
  } catch (cause) {
    await close();
    if (!databaseUrl || !isOutage(cause)) throw cause;
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new Error(`The database at DATABASE_URL cannot be used: ${message || String(code)}`, { cause });
  }
}

async function migrateWithoutDeadline(connectionString: string): Promise<string[]> {
  const pool = openPool({ connectionString, max: 1, connectionTimeoutMillis: 10_000 });
  try {
    return await migrate(pool);
  } finally {
    await pool.end();
  }
}

async function warnUnlessDurable({ query }: Database, logger: Logger): Promise<void> {
  const unsafe = await query<{ name: string }>(
    "SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'",
  );
  for (const { name } of unsafe)
    logger.warn(`PostgreSQL has ${name} off. A crash can lose acknowledged bets.`);
}
