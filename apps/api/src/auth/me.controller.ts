import { Controller, Get } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { type KeyScope, SCOPES } from '#casino';
import { Database } from '../database/database.js';
import { CurrentCaller } from './caller.decorator.js';
import { brandOf, type Caller } from './caller.js';
import { ALL_ROLES, Route } from './route.js';

const SCOPES_OF_ROLE: Record<'operator' | 'auditor', KeyScope[]> = {
  operator: [...SCOPES],
  auditor: ['read', 'audit', 'metrics'],
};

const TEXT_OR_NULL = { type: 'string', nullable: true } as const;

class Me {
  @ApiProperty({
    enum: ['operator', 'auditor', 'key', 'account'],
    description: '`key` is a key that was made through the API, and `account` is a token.',
  })
  role!: Caller['role'];

  @ApiProperty({ ...TEXT_OR_NULL, description: "The key's name. Null for a token." })
  name!: string | null;

  @ApiProperty({
    enum: SCOPES,
    isArray: true,
    nullable: true,
    description:
      'An operator key has every scope. An auditor key has `read`, `audit` and `metrics`, but makes no links. ' +
      'Null for a token.',
  })
  scopes!: KeyScope[] | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'The brand of the key or the account. Null for the house.' })
  brandId!: string | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: "The token's account. Null for a key." })
  accountId!: string | null;
}

@ApiTags('Casinos')
@Controller('v1/me')
export class MeController {
  constructor(private readonly database: Database) {}

  @Get()
  @Route({ access: ALL_ROLES, scopes: [...SCOPES], summary: 'Say who is calling', response: Me })
  async getMe(@CurrentCaller() caller: Caller): Promise<Me> {
    if (caller.role === 'account') {
      const { role, accountId } = caller;
      const { brandId } = await this.database.prisma.account.findUniqueOrThrow({
        where: { id: accountId },
        select: { brandId: true },
      });
      return { role, name: null, scopes: null, brandId, accountId };
    }
    const scopes = caller.role === 'key' ? caller.scopes : SCOPES_OF_ROLE[caller.role];
    return {
      role: caller.role,
      name: caller.name,
      scopes,
      brandId: brandOf(caller) ?? null,
      accountId: null,
    };
  }
}
