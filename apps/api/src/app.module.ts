import { type DynamicModule, Module, type ValueProvider } from '@nestjs/common';
import { AccountsModule } from './accounts/accounts.module.js';
import { AuditModule } from './audit/audit.module.js';
import { AccessModule } from './auth/auth.module.js';
import { Loops } from './background/loops.js';
import { BeaconModule } from './beacon/beacon.module.js';
import { BetsModule } from './bets/bets.module.js';
import { CasinosModule } from './brands/casinos.module.js';
import { Settings } from './config/settings.js';
import { Database } from './database/database.js';
import { EventsModule } from './events/events.module.js';
import { HttpModule } from './http/http.module.js';
import { Logger } from './observability/logger.js';
import { Metrics } from './observability/metrics.js';
import { RecoveryModule } from './recovery/recovery.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { RoundsModule } from './rounds/rounds.module.js';
import { Secrets } from './secrets/secrets.js';
import { SeedSource } from './secrets/seed-vault.js';
import { SettlementsModule } from './settlements/settlements.module.js';
import { ShoesModule } from './shoes/shoes.module.js';
import { TablesModule } from './tables/tables.module.js';
import { WalletModule } from './wallet/wallet.module.js';
import { WritesModule } from './writes/writes.module.js';

@Module({
  imports: [
    WritesModule,
    AccessModule,
    BeaconModule,
    RoundsModule,
    BetsModule,
    SettlementsModule,
    ShoesModule,
    EventsModule,
    AccountsModule,
    TablesModule,
    CasinosModule,
    WalletModule,
    AuditModule,
    RecoveryModule,
    ReportsModule,
    HttpModule,
  ],
})
export class AppModule {
  /** Adds what exists before Nest does: the settings, the secrets, the database, the telemetry and the seeds. */
  static with(providers: ValueProvider[]): DynamicModule {
    return { module: AppModule, global: true, providers, exports: providers };
  }

  /** For Nest's preview mode, which reads the routes and makes nothing. */
  static forPreview(): DynamicModule {
    const given = [Settings, Secrets, Database, Logger, Metrics, Loops, SeedSource];
    return AppModule.with(given.map((provide) => ({ provide, useValue: {} })));
  }
}
