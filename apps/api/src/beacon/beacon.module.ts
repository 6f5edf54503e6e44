import { Module } from '@nestjs/common';
import { BeaconFollower } from './beacon-follower.js';
import { BeaconController } from './beacon.controller.js';

@Module({ controllers: [BeaconController], providers: [BeaconFollower], exports: [BeaconFollower] })
export class BeaconModule {}
