import { type DynamicModule, Module, type Provider } from '@nestjs/common';
import { APP_GUARD, APP_PIPE } from '@nestjs/core';
import { AccountsController } from './accounts/accounts.controller.js';
import { LedgerController } from './accounts/ledger.controller.js';
import { AuditController } from './audit/audit.controller.js';
import { Sequencer } from './audit/sequencer.js';
import { BetsController } from './bets/bets.controller.js';
import { Secrets } from './config/secrets.js';
import { Settings } from './config/settings.js';
import { Database } from './database/database.js';
import { EventHub } from './events/event-hub.js';
import { EventsController } from './events/events.controller.js';
import { AccessGuard } from './http/access.guard.js';
import { Credentials } from './http/credentials.js';
import { InputGuard } from './http/input.guard.js';
import { InputPipe } from './http/input.js';
import { RateLimit } from './http/rate-limit.js';
import { HealthController } from './monitoring/health.controller.js';
import { MetricsController } from './monitoring/metrics.controller.js';
import { SharedController } from './play/shared.controller.js';
import { ShoeSweeper } from './play/shoe-sweeper.js';
import { SoloController } from './play/solo.controller.js';
import { TableChangeController } from './play/table-change.controller.js';
import { ReportsController } from './reports/reports.controller.js';
import { RoundsController } from './rounds/rounds.controller.js';
import { Housekeeper } from './scheduler/housekeeper.js';
import { TableClock } from './scheduler/table-clock.js';
import { SettlementsController } from './settlements/settlements.controller.js';
import { SeedSource, SeedVault } from './shoes/seed-vault.js';
import { ShoesController } from './shoes/shoes.controller.js';
import { TablesController } from './tables/tables.controller.js';
import { Logger } from './telemetry/logger.js';
import { Metrics } from './telemetry/metrics.js';
import { Dispatcher } from './wallet/dispatcher.js';
import { WalletBalances } from './wallet/wallet-balances.js';
import { WalletController } from './wallet/wallet.controller.js';
import { Wallet } from './wallet/wallet.js';
import { Writer } from './writes/writer.js';

/** One module is enough: the linter, not Nest, keeps the folders' imports in order. */
@Module({
  controllers: [
    SoloController,
    SharedController,
    EventsController,
    RoundsController,
    BetsController,
    SettlementsController,
    ShoesController,
    AccountsController,
    LedgerController,
    TablesController,
    TableChangeController,
    WalletController,
    AuditController,
    ReportsController,
    HealthController,
    MetricsController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_GUARD, useClass: InputGuard },
    { provide: APP_PIPE, useClass: InputPipe },
    Credentials,
    RateLimit,
    Writer,
    SeedSource,
    SeedVault,
    Wallet,
    WalletBalances,
    Dispatcher,
    ShoeSweeper,
    TableClock,
    Housekeeper,
    EventHub,
    Sequencer,
  ],
})
export class AppModule {
  /** Adds what exists before Nest does: the settings, the secrets, the database, the logger and the metrics. */
  static with(providers: Provider[]): DynamicModule {
    return { module: AppModule, providers };
  }

  /** For Nest's preview mode, which reads the routes and makes nothing. */
  static forPreview(): DynamicModule {
    const given = [Settings, Secrets, Database, Logger, Metrics];
    return AppModule.with(given.map((provide) => ({ provide, useValue: {} })));
  }
}
