import { ApiProperty } from '@nestjs/swagger';
import { MONEY } from '../http/schemas.js';

/** What a casino's wallet has yet to confirm for an account. Both sums are 0 for an internal balance. */
export class Pending {
  @ApiProperty({ ...MONEY, example: 0, description: 'Payouts and refunds that are owed to the account.' })
  credits!: number;

  @ApiProperty({
    ...MONEY,
    example: 0,
    description: 'Stakes that the wallet may have taken for bets that were not placed, and must then return.',
  })
  rollbacks!: number;
}
