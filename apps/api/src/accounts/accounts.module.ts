import { Module } from '@nestjs/common';
import { LedgerController } from '../ledger/ledger.controller.js';
import { SessionSweeper } from '../sessions/session-sweeper.js';
import { SessionsController } from '../sessions/sessions.controller.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { WalletModule } from '../wallet/wallet.module.js';
import { AccountsController } from './accounts.controller.js';
import { AccountsService } from './accounts.service.js';

@Module({
  imports: [WalletModule],
  controllers: [AccountsController, LedgerController, SessionsController],
  providers: [AccountsService, SessionsService, SessionSweeper],
})
export class AccountsModule {}
