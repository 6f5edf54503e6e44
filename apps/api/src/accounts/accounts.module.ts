import { Module } from '@nestjs/common';
import { WalletModule } from '../wallet/wallet.module.js';
import { AccountsController } from './accounts.controller.js';
import { AccountsService } from './accounts.service.js';
import { StoredSuspensions } from './stored-suspensions.js';
import { TokensController } from './tokens.controller.js';
import { TokensService } from './tokens.service.js';

@Module({
  imports: [WalletModule],
  controllers: [AccountsController, TokensController],
  providers: [AccountsService, StoredSuspensions, TokensService],
})
export class AccountsModule {}
