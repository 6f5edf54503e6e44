import { ApiProperty } from '@nestjs/swagger';
import { IsWholeNumber, OptionalOrNull } from '../http/fields.js';
import { INSTANT, TEXT } from '../http/schemas.js';

export class NewToken {
  @OptionalOrNull() @IsWholeNumber(1, 86_400, { default: 3600 }) ttlSeconds?: number;
}

export class Token {
  @ApiProperty(TEXT) token!: string;
  @ApiProperty(INSTANT) expiresAt!: string;
}
