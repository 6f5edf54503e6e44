import { Global, Module } from '@nestjs/common';
import type { Beacons } from '#casino';
import { BEACONS } from '../writes/writes.module.js';
import { BeaconFollower } from './beacon-follower.js';
import { BeaconController } from './beacon.controller.js';

@Global()
@Module({
  controllers: [BeaconController],
  providers: [
    BeaconFollower,
    {
      provide: BEACONS,
      inject: [BeaconFollower],
      useFactory: (follower: BeaconFollower): Beacons | null => (follower.hasRelays ? follower : null),
    },
  ],
  exports: [BeaconFollower, BEACONS],
})
export class BeaconModule {}
