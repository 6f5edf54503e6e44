import { ApiProperty } from '@nestjs/swagger';
import { BRAND_STATUSES, type BrandRow, type BrandStatus } from '#casino';
import { parseHttpUrl, parseOrigin } from '#io/http-url';
import type { Caller } from '../auth/caller.js';
import { walletSecret } from '../config/secret-settings.js';
import {
  IsChosenId,
  IsLine,
  IsOneOf,
  IsTextThat,
  OptionalKeepingNull,
  OptionalOrNull,
} from '../http/fields.js';
import { CHOSEN_ID, INSTANT, TEXT } from '../http/schemas.js';
import { IsTextList } from '../http/text-list.js';

const MAX_URL_LENGTH = 2048;
const MAX_ORIGINS = 20;

const STATUS_DESCRIPTION =
  'While a brand is suspended, its launches and bets get 422 `account-suspended`. Its open bets are paid, and its keys can still read.';

export class Brand {
  @ApiProperty({ ...CHOSEN_ID, example: 'north' }) id!: string;
  @ApiProperty(TEXT) name!: string;
  @ApiProperty({ enum: BRAND_STATUSES, description: STATUS_DESCRIPTION }) status!: BrandStatus;
  @ApiProperty({
    ...TEXT,
    nullable: true,
    description:
      'It may hold a secret, so it is shown without user and password, and an auditor gets only its origin.',
  })
  walletUrl!: string | null;

  @ApiProperty({ type: [String] }) origins!: string[];
  @ApiProperty(INSTANT) createdAt!: string;
}

export function redactWalletUrl(walletUrl: string | null, caller: Caller | null): string | null {
  if (walletUrl === null) return null;
  const url = new URL(walletUrl);
  if (caller?.role !== 'operator') return url.origin;
  return url.username || url.password ? url.origin + url.pathname + url.search : walletUrl;
}

export const toBrand = (
  { id, name, status, walletUrl, origins, createdAt }: BrandRow,
  caller: Caller | null,
): Brand => ({
  id,
  name,
  status,
  walletUrl: redactWalletUrl(walletUrl, caller),
  origins,
  createdAt,
});

const isWalletUrl = (text: string): boolean =>
  text.length <= MAX_URL_LENGTH && !/[\s\p{C}]/u.test(text) && parseHttpUrl(text) !== undefined;

function readSecret(text: string): string | undefined {
  try {
    return walletSecret(text.trim());
  } catch {
    return undefined;
  }
}

export class BrandTerms {
  @OptionalOrNull() @IsLine(1, 100, { example: 'North Casino' }) name?: string;

  @OptionalKeepingNull()
  @ApiProperty({
    ...TEXT,
    maxLength: MAX_URL_LENGTH,
    example: null,
    description: "The URL of the brand's wallet. It needs `walletSecrets`.",
  })
  @IsTextThat(isWalletUrl, `must be an http or https URL of up to ${MAX_URL_LENGTH} characters`)
  walletUrl?: string | null;

  @OptionalKeepingNull()
  @IsTextList(
    1,
    2,
    readSecret,
    'secrets, each whsec_ and then 24 to 64 bytes in base64, with the right padding of = signs',
    {
      example: null,
      description: 'Give two secrets while you replace one. No response shows them.',
    },
  )
  walletSecrets?: string[] | null;

  @OptionalKeepingNull()
  @IsTextList(0, MAX_ORIGINS, (text) => parseOrigin(text.trim()), 'origins such as https://casino.example', {
    example: ['https://north.example'],
    description: 'These origins may call the API from a browser, and frame the table page.',
  })
  origins?: string[] | null;
}

export class BrandChange extends BrandTerms {
  @OptionalOrNull()
  @IsOneOf(BRAND_STATUSES, { example: 'active', description: STATUS_DESCRIPTION })
  status?: BrandStatus;
}

export class NewBrand extends BrandTerms {
  @IsChosenId({ example: 'north' }) id!: string;
}

export class BrandPath {
  @IsChosenId({ example: 'north' }) id!: string;
}
