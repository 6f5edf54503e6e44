import { Global, Module } from '@nestjs/common';
import type { Beacons } from '#casino';
import { BEACONS } from '../writes/writes.module.js';
import { BeaconService } from './beacon.service.js';
import { BeaconController } from './beacon.controller.js';

@Global()
@Module({
  controllers: [BeaconController],
  providers: [
    BeaconService,
    {
      provide: BEACONS,
      inject: [BeaconService],
      useFactory: (follower: BeaconService): Beacons | null => (follower.hasRelays ? follower : null),
    },
  ],
  exports: [BeaconService, BEACONS],
})
export class BeaconModule {}
