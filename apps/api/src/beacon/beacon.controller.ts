import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Refusal } from '#casino';
import { PUBLIC, Route } from '../auth/route.js';
import { BeaconService } from './beacon.service.js';
import { BeaconChain } from './chain.dto.js';

@ApiTags('Shared tables')
@Controller('v1/beacon')
export class BeaconController {
  constructor(private readonly follower: BeaconService) {}

  @Get('chain')
  @Route({
    access: PUBLIC,
    summary: 'Read the drand chain that beacon tables use',
    description:
      'It is as a relay serves it. Believe it only if it hashes to a chain that you chose yourself: anybody can run one.',
    response: BeaconChain,
    refusals: ['not-found'],
  })
  getBeaconChain(): BeaconChain {
    if (this.follower.chain) return this.follower.chain;
    throw new Refusal('not-found', 'This instance follows no beacon, or no relay has answered it yet.');
  }
}
