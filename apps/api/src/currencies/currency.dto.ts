import { ApiProperty } from '@nestjs/swagger';
import { type CurrencyRow, MAX_EXPONENT } from '#casino';
import { IsCurrencyCode, IsFlag, IsWholeNumber, OptionalOrNull } from '../http/fields.js';
import { COUNT, CURRENCY, FLAG, INSTANT } from '../http/schemas.js';

const EXPONENT = { example: 8, description: 'The number of decimals: 8 means that 100000000 is 1.00000000.' };
const PLAY = { description: 'Play money. Reports leave it out unless `currency` names it.' };

export class Currency {
  @ApiProperty({ ...CURRENCY, example: 'BTC' }) code!: string;
  @ApiProperty({ ...COUNT, ...EXPONENT }) exponent!: number;
  @ApiProperty({ ...FLAG, ...PLAY }) play!: boolean;
  @ApiProperty(INSTANT) createdAt!: string;
}

export const toCurrency = ({ id: code, exponent, play, createdAt }: CurrencyRow): Currency => ({
  code,
  exponent,
  play,
  createdAt,
});

export class NewCurrency {
  @IsCurrencyCode({ example: 'BTC', description: 'A code that ISO 4217 does not use.' }) code!: string;
  @IsWholeNumber(0, MAX_EXPONENT, EXPONENT) exponent!: number;
  @OptionalOrNull() @IsFlag({ ...PLAY, default: false }) play?: boolean;
}

export class CurrencyPath {
  @IsCurrencyCode({ example: 'BTC' }) code!: string;
}
