import { ApiProperty } from '@nestjs/swagger';
import { type KeyRow, type KeyScope, SCOPES } from '#casino';
import { IsChosenId, OptionalOrNull } from '../http/fields.js';
import { BrandFilter } from '../http/history-query.js';
import { PageQuery } from '../http/paging.js';
import { CHOSEN_ID, COUNT, INSTANT, TEXT } from '../http/schemas.js';
import { IsTextList } from '../http/text-list.js';

/** What the audit log records of a key. */
export class KeyRecord {
  @ApiProperty({ ...CHOSEN_ID, example: 'dealer-console' }) name!: string;
  @ApiProperty({ enum: SCOPES, isArray: true }) scopes!: KeyScope[];
  @ApiProperty({ ...CHOSEN_ID, nullable: true, description: 'Null for a key of the house.' })
  brandId!: string | null;

  @ApiProperty(INSTANT) createdAt!: string;
  @ApiProperty({ ...INSTANT, nullable: true }) revokedAt!: string | null;
}

export class Key extends KeyRecord {
  @ApiProperty({
    ...INSTANT,
    nullable: true,
    description: 'When a request last came with this key. It can be ten seconds behind.',
  })
  lastUsedAt!: string | null;

  @ApiProperty({
    ...INSTANT,
    nullable: true,
    description: 'When a request last came with a token that ends with this key, with or without a session.',
  })
  tokenLastUsedAt!: string | null;

  @ApiProperty({ ...COUNT, description: 'How many sessions would end if this key were revoked now.' })
  liveSessions!: number;
}

export const toKeyRecord = ({ id: name, scopes, brandId, createdAt, revokedAt }: KeyRow): KeyRecord => ({
  name,
  scopes,
  brandId,
  createdAt,
  revokedAt,
});

export class MadeKey extends KeyRecord {
  @ApiProperty({
    ...TEXT,
    nullable: true,
    description: 'The key is shown only once. A repeated request gets null.',
  })
  key!: string | null;
}

const readScope = (text: string): KeyScope | undefined =>
  SCOPES.find((scope) => scope === text.toLowerCase());

export class NewKey {
  @IsChosenId({
    example: 'dealer-console',
    description: 'Records refer to a key by its name, so a name cannot be reused.',
  })
  name!: string;

  @IsTextList(1, SCOPES.length, readScope, `of ${SCOPES.join(', ')}`, {
    items: { ...TEXT, enum: [...SCOPES] },
    example: ['tables'],
  })
  scopes!: KeyScope[];

  @OptionalOrNull()
  @IsChosenId({
    example: null,
    description: "A brand's key may have only the scopes `read`, `play` and `cashier`.",
  })
  brandId?: string;
}

export class KeyPath {
  @IsChosenId({ example: 'dealer-console' }) name!: string;
}

export class KeyQuery extends PageQuery {
  @BrandFilter() brandId?: string;
}
