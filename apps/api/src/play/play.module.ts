import { Module } from '@nestjs/common';
import { WalletModule } from '../wallet/wallet.module.js';
import { SharedController } from './shared.controller.js';
import { ShoeSweeper } from './shoe-sweeper.js';
import { SoloController } from './solo.controller.js';
import { TableChangeController } from './table-change.controller.js';
import { TableClock } from './table-clock.js';

@Module({
  imports: [WalletModule],
  controllers: [SoloController, SharedController, TableChangeController],
  providers: [ShoeSweeper, TableClock],
})
export class PlayModule {}
