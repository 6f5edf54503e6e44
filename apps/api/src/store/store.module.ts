import { Global, Module, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../platform/config/settings.js';
import { Database } from './database.js';
import { Housekeeper } from './housekeeper.js';
import { isNew } from './installation.js';
import { Journal } from './journal.js';
import { Sealer } from './sealer.js';
import { SeedVault } from './seed-vault.js';
import { upgrade } from './upgrade.js';
import { Writer } from './writer.js';

@Global()
@Module({ providers: [Writer, Sealer, SeedVault, Journal, Housekeeper], exports: [Sealer, Writer, Journal] })
export class StoreModule implements OnModuleInit {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly journal: Journal,
  ) {}

  /** No older instance can be playing on a new database, or on the embedded one. */
  async onModuleInit(): Promise<void> {
    if (!this.settings.databaseUrl || (await isNew(this.database.query)))
      await upgrade(this.database, this.journal);
  }
}
