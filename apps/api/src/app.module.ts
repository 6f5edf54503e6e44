import { type DynamicModule, Module, type ValueProvider } from '@nestjs/common';
import { AccountsModule } from './accounts/accounts.module.js';
import { AuditModule } from './audit/audit.module.js';
import { CasinosModule } from './brands/casinos.module.js';
import { HistoryModule } from './rounds/history.module.js';
import { LiveModule } from './events/events.module.js';
import { AccessModule } from './auth/auth.module.js';
import { Secrets } from './secrets/secrets.js';
import { Settings } from './config/settings.js';
import { HttpModule } from './http/http.module.js';
import { Logger } from './observability/logger.js';
import { Metrics } from './observability/metrics.js';
import { PlayModule } from './rounds/play.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { Database } from './database/database.js';
import { SeedSource } from './secrets/seed-vault.js';
import { StoreModule } from './writes/writes.module.js';
import { TablesModule } from './tables/tables.module.js';
import { WalletModule } from './wallet/wallet.module.js';

@Module({
  imports: [
    StoreModule,
    AccessModule,
    PlayModule,
    LiveModule,
    HistoryModule,
    AccountsModule,
    TablesModule,
    CasinosModule,
    WalletModule,
    AuditModule,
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
    const given = [Settings, Secrets, Database, Logger, Metrics, SeedSource];
    return AppModule.with(given.map((provide) => ({ provide, useValue: {} })));
  }
}
