import { Module } from '@nestjs/common';
import { BeaconModule } from '../beacon/beacon.module.js';
import { WalletModule } from '../wallet/wallet.module.js';
import { PlayService } from './play.service.js';
import { SharedController } from './shared.controller.js';
import { SoloController } from './solo.controller.js';
import { TableClock } from './table-clock.js';

@Module({
  imports: [BeaconModule, WalletModule],
  controllers: [SoloController, SharedController],
  providers: [PlayService, TableClock],
})
export class PlayModule {}
