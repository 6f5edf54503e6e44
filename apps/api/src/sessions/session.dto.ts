import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { type AccountRow, isSessionActive, MAX_SESSION_SECONDS, type SessionRow, WALLETS } from '#casino';
import { parseHttpUrl } from '#io/http-url';
import { IsBrandOfAccount, IsExternalId } from '../accounts/account.dto.js';
import {
  IsAmount,
  IsChosenId,
  IsCurrencyCode,
  IsLine,
  IsOneOf,
  IsTextThat,
  IsWholeNumber,
  Optional,
  OptionalOrNull,
  TransformText,
} from '../http/fields.js';
import { PageQuery } from '../http/paging.js';
import { EXAMPLE } from '../http/paths.js';
import { CHOSEN_ID, COUNT, INSTANT, MONEY, TEXT, UUID } from '../http/schemas.js';

export class Session {
  @ApiProperty(UUID) id!: string;
  @ApiProperty(CHOSEN_ID) accountId!: string;
  @ApiProperty({ enum: ['active', 'ended'] }) status!: 'active' | 'ended';
  @ApiProperty({ ...CHOSEN_ID, nullable: true }) tableId!: string | null;
  @ApiProperty({ ...TEXT, nullable: true }) locale!: string | null;
  @ApiProperty({ ...TEXT, nullable: true }) returnUrl!: string | null;
  @ApiProperty({ ...MONEY, nullable: true }) lossLimit!: number | null;
  @ApiProperty({ ...COUNT, nullable: true }) realityCheckSeconds!: number | null;
  @ApiProperty(MONEY) stakes!: number;
  @ApiProperty({ ...MONEY, description: "The payouts and refunds of the session's own bets." })
  returns!: number;
  @ApiProperty({ ...MONEY, description: '`returns` minus `stakes`, so an open bet counts as lost.' })
  net!: number;
  @ApiProperty(INSTANT) startedAt!: string;
  @ApiProperty({ ...INSTANT, nullable: true }) endedAt!: string | null;
}

export class StartedSession extends Session {
  @ApiProperty(TEXT) token!: string;
  @ApiProperty({
    ...INSTANT,
    description: 'When the token expires. The session ends then, unless it is refreshed.',
  })
  expiresAt!: string;

  @ApiProperty({
    ...TEXT,
    description: "The table page, with the token in its fragment. Send the bettor's browser there.",
  })
  launchUrl!: string;
}

export class SessionReturn {
  @ApiProperty({ enum: ['active', 'ended'] }) status!: 'active' | 'ended';
  @ApiProperty({ ...TEXT, nullable: true }) returnUrl!: string | null;
}

export function toSession(row: SessionRow, now: string): Session {
  const {
    id,
    accountId,
    tableId,
    locale,
    returnUrl,
    lossLimit,
    realityCheckSeconds,
    stakes,
    returns,
    startedAt,
  } = row;
  const endedAt = isSessionActive(row, now) ? null : (row.endedAt ?? row.expiresAt);
  const terms = { tableId, locale, returnUrl, lossLimit, realityCheckSeconds };
  const status = endedAt ? 'ended' : 'active';
  return { id, accountId, status, ...terms, stakes, returns, net: returns - stakes, startedAt, endedAt };
}

function isLanguageTag(text: string): boolean {
  try {
    return text.length <= 35 && Intl.getCanonicalLocales(text).length === 1;
  } catch {
    return false;
  }
}

/** Also accepts an underscore, because Java, PHP and POSIX write `pt_BR`. */
const IsLocale = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...TEXT, maxLength: 35, description: 'A language tag, such as `pt-BR`.' }),
    TransformText((text) => text.replaceAll('_', '-')),
    IsTextThat(isLanguageTag, 'must be a language tag such as en or pt-BR'),
  );

const IsReturnUrl = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({
      ...TEXT,
      maxLength: 2048,
      description: "The casino's lobby, which the table page links back to.",
    }),
    IsTextThat(
      (text) => text.length <= 2048 && parseHttpUrl(text) !== undefined,
      'must be an http or https URL of at most 2048 characters',
    ),
  );

export class NewSession {
  @OptionalOrNull()
  @IsChosenId({
    example: EXAMPLE.accountId,
    description: 'Leave it out to find or open the account by `externalId` and `currency`.',
  })
  accountId?: string;

  @OptionalOrNull() @IsExternalId() externalId?: string;
  @OptionalOrNull() @IsCurrencyCode() currency?: string;
  @OptionalOrNull()
  @IsOneOf(WALLETS, {
    description:
      'By default an existing account keeps its wallet. A new one gets `operator` at a brand that has a wallet, and otherwise `internal`.',
  })
  wallet?: AccountRow['wallet'];

  @OptionalOrNull()
  @IsAmount(1, {
    description:
      'Only for play money. It opens an `internal` account with this deposit, and needs no `externalId`. An account that the `externalId` has already keeps its balance.',
  })
  startingBalance?: number;

  @IsBrandOfAccount() brandId?: string;
  @OptionalOrNull()
  @IsLine(1, 2048, {
    description: "The casino's own token. It is kept encrypted, and goes only to the wallet.",
  })
  walletToken?: string;

  @OptionalOrNull()
  @IsChosenId({
    description:
      "The table that the page opens at. It must not be closed, and must admit the account's brand and currency.",
  })
  tableId?: string;
  @OptionalOrNull() @IsLocale() locale?: string;
  @OptionalOrNull() @IsReturnUrl() returnUrl?: string;
  @OptionalOrNull()
  @IsWholeNumber(1, MAX_SESSION_SECONDS, { default: 3600, description: 'How long each token lasts.' })
  ttlSeconds?: number;

  @OptionalOrNull()
  @IsAmount(1, { description: 'A bet is refused if the session could then lose more than this amount.' })
  lossLimit?: number;

  @OptionalOrNull()
  @IsWholeNumber(1, MAX_SESSION_SECONDS, {
    description: 'How often the page shows the time played and `net`.',
  })
  realityCheckSeconds?: number;
}

export class SessionQuery extends PageQuery {
  @Optional() @IsChosenId({ description: 'A token may name only its own account.' }) accountId?: string;
  @Optional() @IsChosenId() brandId?: string;
}
