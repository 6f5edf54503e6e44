import { type DynamicModule, Module, type ValueProvider } from '@nestjs/common';
import { AccountsModule } from './accounts/accounts.module.js';
import { AuditModule } from './audit/audit.module.js';
import { CasinosModule } from './casinos/casinos.module.js';
import { HistoryModule } from './history/history.module.js';
import { LiveModule } from './live/live.module.js';
import { AccessModule } from './platform/access/access.module.js';
import { Secrets } from './platform/config/secrets.js';
import { Settings } from './platform/config/settings.js';
import { HttpModule } from './platform/http/http.module.js';
import { Logger } from './platform/telemetry/logger.js';
import { Metrics } from './platform/telemetry/metrics.js';
import { PlayModule } from './play/play.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { Database } from './store/database.js';
import { SeedSource } from './store/seed-vault.js';
import { StoreModule } from './store/store.module.js';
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
