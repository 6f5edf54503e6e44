import { ApiProperty } from '@nestjs/swagger';
import { IsChosenId, OptionalOrNull } from '../http/fields.js';
import { COUNT } from '../http/schemas.js';

export class WalletRetry {
  @OptionalOrNull()
  @IsChosenId({
    example: null,
    description: "Leave it out for the house's wallet. A brand's key always means its own brand.",
  })
  brandId?: string;
}

export class RetriedCalls {
  @ApiProperty({ ...COUNT, description: 'How many credits and rollbacks were waiting for another attempt.' })
  retried!: number;
}
