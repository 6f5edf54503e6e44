import { ApiProperty } from '@nestjs/swagger';
import { BEACON_SCHEME, type Chain } from '#beacon';
import { COUNT, HEX_KEY, TEXT } from '../http/schemas.js';

class BeaconChainMetadata {
  @ApiProperty(TEXT) beaconID!: string;
}

export class BeaconChain implements Chain {
  @ApiProperty({ ...TEXT, pattern: '^[0-9a-f]{192}$' }) public_key!: string;
  @ApiProperty({ ...COUNT, description: 'In seconds.' }) period!: number;
  @ApiProperty({ ...COUNT, description: 'When round 1 was due, in Unix seconds.' }) genesis_time!: number;
  @ApiProperty(HEX_KEY) hash!: string;
  @ApiProperty(HEX_KEY) groupHash!: string;
  @ApiProperty({ enum: [BEACON_SCHEME] }) schemeID!: typeof BEACON_SCHEME;
  @ApiProperty({ type: BeaconChainMetadata }) metadata!: BeaconChainMetadata;
}
