import type { Settings } from '#api/config/settings';
import type { Storage } from '#api/database/storage';

/** A command that works for long beside play waits this long for the database, since a busy machine can stall it. */
const PATIENCE_MS = 30_000;

/** Opens and upgrades the database with the service's settings. The imports are late so that other commands start quickly. */
export async function withStorage<Result>(
  work: (storage: Storage, settings: Settings) => Promise<Result>,
  { isPatient = false } = {},
): Promise<Result> {
  const { readEnvironment } = await import('#api/config/environment');
  const { readSettings } = await import('#api/config/settings');
  const settings = readSettings(readEnvironment());
  const { hasEmbedded } = await import('#api/database/embedded');
  if (!settings.databaseUrl && !hasEmbedded(settings.dataDir)) {
    throw new Error(
      `DATABASE_URL is not set, and ${settings.dataDir} holds no embedded database. ` +
        "Run this command with the service's settings.",
    );
  }
  const { openStorage } = await import('#api/database/storage');
  const { Logger } = await import('#api/observability/logger');
  const storage = await openStorage(
    settings,
    new Logger('error'),
    console.error,
    isPatient ? PATIENCE_MS : 0,
  );
  console.error(`Using ${storage.name}.`);
  return work(storage, settings).finally(storage.close);
}
