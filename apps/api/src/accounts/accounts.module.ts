import { Module } from '@nestjs/common';
import { WalletModule } from '../wallet/wallet.module.js';
import { AccountsController } from './accounts.controller.js';
import { AccountsService } from './accounts.service.js';
import { LedgerController } from './ledger.controller.js';

@Module({
  imports: [WalletModule],
  controllers: [AccountsController, LedgerController],
  providers: [AccountsService],
})
export class AccountsModule {}
