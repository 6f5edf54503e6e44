import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../config/settings.js';
import type { Logger } from '../observability/logger.js';
import { completeKeys } from '../secrets/generated-keys.js';
import { Secrets } from '../secrets/secrets.js';
import { adviceOn, readDatabaseUrl } from './database-url.js';
import { Database } from './database.js';
import { startEmbedded } from './embedded.js';
import { isLockConflict, isOutage } from './errors.js';
import { makeIndexChanges } from './index-changes.js';
import { awaitsUpgrade, claimInstallation } from './installation.js';
import { migrate } from './migrate.js';
import { openPool, type Pool } from './pools.js';
import { findRisks } from './server-checks.js';

const MIGRATION_PAUSE_MS = 5000;

export interface Storage {
  database: Database;
  secrets: Secrets;
  close: () => Promise<void>;
}

/** Returns a database that is migrated and known to belong to the master key. */
export async function openStorage(settings: Settings, logger: Logger): Promise<Storage> {
  const { databaseUrl, databaseReadUrl } = settings;
  const named = databaseUrl && schemaNamedBy('DATABASE_URL', databaseUrl);
  if (databaseReadUrl) schemaNamedBy('DATABASE_READ_URL', databaseReadUrl);
  const embedded = databaseUrl ? undefined : await startEmbedded(settings.dataDir);
  let database = embedded && Database.connectEmbedded(embedded);
  const close = async (): Promise<void> => {
    await database?.close();
    await embedded?.stop();
  };

  try {
    const secrets = new Secrets(completeKeys(settings));
    const url = databaseUrl ?? '';
    const { schema, migrations } = await (database
      ? migrate(database.pools.write)
      : migrateServer(url, logger));
    if (migrations.length > 0) logger.info('Migrated the database', { migrations });
    database ??= Database.connect(url, schema, settings);

    if (named && named !== schema) {
      logger.warn(
        `DATABASE_URL names the schema "${named}", but the installation in "${schema}" stays in use. ` +
          `Say schema=${schema}, so that Prisma's own commands find it too.`,
      );
    }
    await claimInstallation(database.query, secrets);
    if (databaseUrl) for (const risk of await findRisks(database.query)) logger.warn(risk);
    if (database.isSynchronous && (await awaitsUpgrade(database.query)))
      logger.warn('Until `baccarat upgrade` has run, a failover stops play in spite of BACCARAT_FAILOVER.');
    if (databaseReadUrl) await checkReplica(database, logger);
    return { database, secrets, close };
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

/** Also checks the URL, and names its setting if it is bad. */
function schemaNamedBy(setting: string, url: string): string | undefined {
  try {
    return readDatabaseUrl(url).schema;
  } catch (cause) {
    throw unusable(setting, cause as Error);
  }
}

async function migrateWhenFree(pool: Pool, logger: Logger): ReturnType<typeof migrate> {
  for (;;) {
    try {
      return await migrate(pool, { isShared: true });
    } catch (error) {
      if (!isLockConflict(error)) throw error;
      logger.warn('The migration waits for a long transaction, such as a backup, to end');
      await sleep(MIGRATION_PAUSE_MS);
    }
  }
}

/** On connections of its own, which have no deadline. */
async function migrateServer(connectionString: string, logger: Logger): ReturnType<typeof migrate> {
  const pool = openPool({ connectionString, needsPrimary: true, max: 2, connectionTimeoutMillis: 10_000 });
  try {
    const migrated = await migrateWhenFree(pool, logger);
    await makeIndexChanges(pool, logger);
    return migrated;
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
