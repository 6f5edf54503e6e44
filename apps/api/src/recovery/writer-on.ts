import { announce } from '../events/announce.js';
import { Metrics } from '../observability/metrics.js';
import { Journal } from '../database/journal.js';
import { Sealer } from '../secrets/encryption.js';
import { SeedSource, SeedVault } from '../secrets/seed-vault.js';
import type { Storage } from '../database/storage.js';
import { Writer } from '../writes/writer.js';

/** Returns a writer for a command that runs without the service. */
export function writerOn({ database, secrets }: Storage): Writer {
  const vault = new SeedVault(new Sealer(secrets), new SeedSource());
  return Object.assign(new Writer(database, secrets, vault, new Journal(secrets), new Metrics()), {
    announce,
  });
}
