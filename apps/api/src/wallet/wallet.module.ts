import { Module } from '@nestjs/common';
import { Dispatcher } from './dispatcher.js';
import { WalletBalances } from './wallet-balances.js';
import { WalletClients } from './wallet-clients.js';
import { WalletController } from './wallet-transactions.controller.js';
import { Wallet } from './wallet.js';

@Module({
  controllers: [WalletController],
  providers: [Wallet, WalletBalances, WalletClients, Dispatcher],
  exports: [Wallet, WalletBalances],
})
export class WalletModule {}
