import { Module } from '@nestjs/common';
import { HttpModule } from '../http/http.module.js';
import { WalletModule } from '../wallet/wallet.module.js';
import { SessionSweeper } from './session-sweeper.js';
import { SessionsController } from './sessions.controller.js';
import { SessionsService } from './sessions.service.js';
import { WalletTokenSweeper } from './wallet-token-sweeper.js';

@Module({
  imports: [HttpModule, WalletModule],
  controllers: [SessionsController],
  providers: [SessionsService, SessionSweeper, WalletTokenSweeper],
})
export class SessionsModule {}
