import { ApiProperty } from '@nestjs/swagger';
import { type KeyRow, type Scope, SCOPES } from '#casino';
import { IsCallerId, OptionalOrNull } from '../http/fields.js';
import { BrandFilter } from '../http/history-query.js';
import { PageQuery } from '../http/paging.js';
import { CALLER_ID, INSTANT, TEXT } from '../http/schemas.js';
import { IsTextList } from '../http/text-list.js';

export class Key {
  @ApiProperty({ ...CALLER_ID, example: 'dealer-console' }) name!: string;
  @ApiProperty({ enum: SCOPES, isArray: true }) scopes!: Scope[];
  @ApiProperty({ ...CALLER_ID, nullable: true, description: 'Null for a key of the house.' })
  brandId!: string | null;

  @ApiProperty(INSTANT) createdAt!: string;
  @ApiProperty({ ...INSTANT, nullable: true }) revokedAt!: string | null;
}

export const toKey = ({ id: name, scopes, brandId, createdAt, revokedAt }: KeyRow): Key => ({
  name,
  scopes,
  brandId,
  createdAt,
  revokedAt,
});

export class MadeKey extends Key {
  @ApiProperty({
    ...TEXT,
    nullable: true,
    description: 'The key is shown only once. A repeated request gets null.',
  })
  key!: string | null;
}

const readScope = (text: string): Scope | undefined => SCOPES.find((scope) => scope === text.toLowerCase());

export class NewKey {
  @IsCallerId({
    example: 'dealer-console',
    description: 'Records refer to a key by its name, so a name cannot be reused.',
  })
  name!: string;

  @IsTextList(1, SCOPES.length, readScope, `of ${SCOPES.join(', ')}`, {
    items: { ...TEXT, enum: [...SCOPES] },
    example: ['tables'],
  })
  scopes!: Scope[];

  @OptionalOrNull()
  @IsCallerId({
    example: null,
    description: "A brand's key may have only the scopes `read`, `play` and `cashier`.",
  })
  brandId?: string;
}

export class KeyPath {
  @IsCallerId({ example: 'dealer-console' }) name!: string;
}

export class KeyQuery extends PageQuery {
  @BrandFilter() brandId?: string;
}
