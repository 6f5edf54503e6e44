import { Module } from '@nestjs/common';
import { CallOrder } from './call-order.js';
import { DebitsService } from './debits.service.js';
import { Dispatcher } from './dispatcher.js';
import { WalletBalances } from './wallet-balances.js';
import { WalletChecksController } from './wallet-checks.controller.js';
import { WalletChecksService } from './wallet-checks.service.js';
import { WalletClients } from './wallet-clients.js';
import { WalletMonitor } from './wallet-monitor.js';
import { WalletRetriesService } from './wallet-retries.service.js';
import { WalletTransactionsController } from './wallet-transactions.controller.js';
import { WalletTransactionsService } from './wallet-transactions.service.js';
import { WalletService } from './wallet.service.js';

@Module({
  controllers: [WalletTransactionsController, WalletChecksController],
  providers: [
    WalletTransactionsService,
    WalletChecksService,
    WalletRetriesService,
    WalletService,
    WalletMonitor,
    DebitsService,
    CallOrder,
    WalletBalances,
    WalletClients,
    Dispatcher,
  ],
  exports: [WalletService, DebitsService, WalletBalances],
})
export class WalletModule {}
