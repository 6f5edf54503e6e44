import { announce } from '../live/announce.js';
import { Metrics } from '../platform/telemetry/metrics.js';
import { Journal } from '../store/journal.js';
import { Sealer } from '../store/sealer.js';
import { SeedSource, SeedVault } from '../store/seed-vault.js';
import type { Storage } from '../store/storage.js';
import { Writer } from '../store/writer.js';

/** Returns a writer for a command that runs without the service. */
export function writerOn({ database, secrets }: Storage): Writer {
  const vault = new SeedVault(new Sealer(secrets), new SeedSource());
  return Object.assign(new Writer(database, secrets, vault, new Journal(secrets), new Metrics()), {
    announce,
  });
}
