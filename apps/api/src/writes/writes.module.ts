import { Global, Module, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Housekeeper } from './expired-row-sweeper.js';
import { isNew } from '../database/installation.js';
import { Journal } from '../database/journal.js';
import { Sealer } from '../secrets/encryption.js';
import { SeedVault } from '../secrets/seed-vault.js';
import { upgrade } from '../database/upgrade.js';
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
