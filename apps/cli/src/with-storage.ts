import type { Storage } from '#api/database/storage';

/** Opens and upgrades the database with the service's settings. The imports are late so that other commands start quickly. */
export async function withStorage<Result>(work: (storage: Storage) => Promise<Result>): Promise<Result> {
  const { readEnvironment } = await import('#api/config/environment');
  const { readSettings } = await import('#api/config/settings');
  const settings = readSettings(readEnvironment());
  const { openStorage } = await import('#api/database/storage');
  const { Logger } = await import('#api/observability/logger');
  const storage = await openStorage(settings, new Logger('error'), console.error);
  return work(storage).finally(storage.close);
}
