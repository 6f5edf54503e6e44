import { Global, Module } from '@nestjs/common';
import type { Beacons } from '#casino';
import { Database } from '../database/database.js';
import { Journal } from '../database/journal.js';
import { Metrics } from '../observability/metrics.js';
import { SecretCipher } from '../secrets/encryption.js';
import { Secrets } from '../secrets/secrets.js';
import { SeedSource, SeedVault } from '../secrets/seed-vault.js';
import type { TableEventRows } from './batch.js';
import { ExpiredRowSweeper } from './expired-row-sweeper.js';
import { Writer } from './writer.js';

/** Tokens for what the writer needs from modules that depend on it. `EventsModule` and `BeaconModule` provide them. */
export const TABLE_EVENT_ROWS = Symbol('TableEventRows');
export const BEACONS = Symbol('Beacons');

// These classes have no decorators, so that the commands that use them need not load Nest.
@Global()
@Module({
  providers: [
    { provide: SecretCipher, inject: [Secrets], useFactory: (secrets: Secrets) => new SecretCipher(secrets) },
    { provide: Journal, inject: [Secrets], useFactory: (secrets: Secrets) => new Journal(secrets) },
    {
      provide: SeedVault,
      inject: [SecretCipher, SeedSource],
      useFactory: (cipher: SecretCipher, source: SeedSource) => new SeedVault(cipher, source),
    },
    {
      provide: Writer,
      inject: [Database, SeedVault, Secrets, Journal, TABLE_EVENT_ROWS, BEACONS, Metrics],
      useFactory: (
        database: Database,
        seeds: SeedVault,
        secrets: Secrets,
        journal: Journal,
        tableEventRows: TableEventRows,
        beacons: Beacons | null,
        metrics: Metrics,
      ) =>
        new Writer(
          database,
          { seeds, secrets, journal, tableEventRows, beacons: beacons ?? undefined },
          metrics,
        ),
    },
    ExpiredRowSweeper,
  ],
  exports: [SecretCipher, Writer, Journal],
})
export class WritesModule {}
