import { Module } from '@nestjs/common';
import { CallOrder } from './call-order.js';
import { DebitsService } from './debits.service.js';
import { Dispatcher } from './dispatcher.js';
import { WalletBalances } from './wallet-balances.js';
import { WalletClients } from './wallet-clients.js';
import { WalletTransactionsController } from './wallet-transactions.controller.js';
import { WalletTransactionsService } from './wallet-transactions.service.js';
import { WalletService } from './wallet.service.js';

@Module({
  controllers: [WalletTransactionsController],
  providers: [
    WalletTransactionsService,
    WalletService,
    DebitsService,
    CallOrder,
    WalletBalances,
    WalletClients,
    Dispatcher,
  ],
  exports: [WalletService, DebitsService, WalletBalances],
})
export class WalletModule {}
