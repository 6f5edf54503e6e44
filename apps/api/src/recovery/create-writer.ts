import { Journal } from '../database/journal.js';
import type { Storage } from '../database/storage.js';
import { tableEventRows } from '../events/table-event-rows.js';
import { SecretCipher } from '../secrets/encryption.js';
import { SeedSource, SeedVault } from '../secrets/seed-vault.js';
import { Writer } from '../writes/writer.js';

/** Returns a writer for a command that runs without the service. */
export function createWriter({ database, secrets }: Storage): Writer {
  const seeds = new SeedVault(new SecretCipher(secrets), new SeedSource());
  return new Writer(database, { seeds, secrets, journal: new Journal(secrets), tableEventRows });
}
