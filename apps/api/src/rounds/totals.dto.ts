import { ApiProperty } from '@nestjs/swagger';
import type { BetType } from '#baccarat';
import { COUNT, CURRENCY, MONEY } from '../http/schemas.js';

export class CurrencyTotals {
  @ApiProperty({ ...CURRENCY, example: 'EUR' }) currency!: string;
  @ApiProperty({ ...COUNT, description: 'The accounts with a standing bet.' }) bettors!: number;
  @ApiProperty({
    type: 'object',
    additionalProperties: MONEY,
    example: { player: 1000, banker: 2500 },
    description: 'By bet type.',
  })
  stakes!: Partial<Record<BetType, number>>;

  @ApiProperty({
    ...MONEY,
    description: 'The most that the winning bets could gain on one deal, beyond their stakes.',
  })
  greatestWin!: number;
}

export class RoundTotals {
  @ApiProperty({ type: [CurrencyTotals] }) data!: CurrencyTotals[];
}
