import { type DynamicModule, Module, type ValueProvider } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccountsModule } from './accounts/accounts.module.js';
import { AuditModule } from './audit/audit.module.js';
import { AccessGuard } from './auth/access.guard.js';
import { AuthModule } from './auth/auth.module.js';
import { ReadGuard } from './auth/read.guard.js';
import { Loops } from './background/loops.js';
import { BeaconModule } from './beacon/beacon.module.js';
import { BetsModule } from './bets/bets.module.js';
import { BrandsModule } from './brands/brands.module.js';
import { Settings } from './config/settings.js';
import { CurrenciesModule } from './currencies/currencies.module.js';
import { Database } from './database/database.js';
import { EventsModule } from './events/events.module.js';
import { BodyGuard } from './http/body.guard.js';
import { HttpModule } from './http/http.module.js';
import { KeysModule } from './keys/keys.module.js';
import { LedgerModule } from './ledger/ledger.module.js';
import { LinksModule } from './links/links.module.js';
import { MonitoringModule } from './monitoring/monitoring.module.js';
import { Logger } from './observability/logger.js';
import { Metrics } from './observability/metrics.js';
import { RecoveryModule } from './recovery/recovery.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { RoundsModule } from './rounds/rounds.module.js';
import { SeatsModule } from './seats/seats.module.js';
import { Secrets } from './secrets/secrets.js';
import { SeedSource } from './secrets/seed-vault.js';
import { SessionsModule } from './sessions/sessions.module.js';
import { SettlementsModule } from './settlements/settlements.module.js';
import { ShoesModule } from './shoes/shoes.module.js';
import { TablesModule } from './tables/tables.module.js';
import { WalletModule } from './wallet/wallet.module.js';
import { WritesModule } from './writes/writes.module.js';

@Module({
  imports: [
    WritesModule,
    AuthModule,
    BeaconModule,
    RoundsModule,
    LinksModule,
    BetsModule,
    SettlementsModule,
    ShoesModule,
    EventsModule,
    SeatsModule,
    AccountsModule,
    LedgerModule,
    SessionsModule,
    TablesModule,
    KeysModule,
    BrandsModule,
    CurrenciesModule,
    WalletModule,
    AuditModule,
    RecoveryModule,
    ReportsModule,
    MonitoringModule,
    HttpModule,
  ],
  // Nest runs the guards in this order. The last two need the caller, whom `AccessGuard` identifies.
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_GUARD, useClass: ReadGuard },
    { provide: APP_GUARD, useClass: BodyGuard },
  ],
})
export class AppModule {
  /** Adds the providers that are created before Nest starts, such as the settings and the database. */
  static with(providers: ValueProvider[]): DynamicModule {
    return { module: AppModule, global: true, providers, exports: providers };
  }

  /** Returns the module for Nest's preview mode, which reads the routes and creates no providers. */
  static forPreview(): DynamicModule {
    const given = [Settings, Secrets, Database, Logger, Metrics, Loops, SeedSource];
    return AppModule.with(given.map((provide) => ({ provide, useValue: {} })));
  }
}
