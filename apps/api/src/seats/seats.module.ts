import { Module } from '@nestjs/common';
import { WalletModule } from '../wallet/wallet.module.js';
import { BalanceQueue } from './balance-queue.js';
import { SeatHub } from './seat-hub.js';
import { SeatsController } from './seats.controller.js';
import { SeatsService } from './seats.service.js';

@Module({
  imports: [WalletModule],
  controllers: [SeatsController],
  providers: [SeatsService, SeatHub, BalanceQueue],
})
export class SeatsModule {}
