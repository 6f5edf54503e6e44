import { Module } from '@nestjs/common';
import { WalletModule } from '../wallet/wallet.module.js';
import { BetsController } from './bets.controller.js';
import { BetsService } from './bets.service.js';

@Module({
  imports: [WalletModule],
  controllers: [BetsController],
  providers: [BetsService],
  exports: [BetsService],
})
export class BetsModule {}
