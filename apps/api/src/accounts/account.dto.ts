import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import {
  ACCOUNT_STATUSES,
  ACCOUNT_TERMS,
  type AccountRow,
  type AccountTerms,
  pickFields,
  WALLETS,
} from '#casino';
import {
  IsChosenId,
  IsCurrencyCode,
  IsLine,
  IsOneOf,
  IsReason,
  Optional,
  OptionalOrNull,
} from '../http/fields.js';
import { PageQuery } from '../http/paging.js';
import { EXAMPLE } from '../http/paths.js';
import { CHOSEN_ID, COUNT, CURRENCY, INSTANT, MONEY, TEXT } from '../http/schemas.js';

export const IsExternalId = (): PropertyDecorator =>
  IsLine(1, 255, {
    description: "The casino's own id, such as `auth0|123`. It is never logged, and can be erased.",
  });

export const IsBrandOfAccount = (): PropertyDecorator =>
  applyDecorators(
    OptionalOrNull(),
    IsChosenId({ description: "For a brand's key, the default is its own brand." }),
  );

export class Account implements Pick<AccountRow, keyof AccountTerms> {
  @ApiProperty({ ...CHOSEN_ID, example: EXAMPLE.accountId }) id!: string;
  @ApiProperty({ ...CHOSEN_ID, nullable: true, description: 'Null for an account of the house.' }) brandId!:
    string | null;
  @ApiProperty({ ...TEXT, nullable: true }) externalId!: string | null;
  @ApiProperty({ ...CURRENCY, example: 'EUR' }) currency!: string;
  @ApiProperty({
    ...COUNT,
    example: 2,
    description: 'The decimals of the currency: 2 means that 100 is 1.00.',
  })
  currencyExponent!: number;

  @ApiProperty({ enum: WALLETS }) wallet!: AccountRow['wallet'];
  @ApiProperty({
    ...MONEY,
    nullable: true,
    example: 100_000,
    description:
      'With an operator wallet this is the last balance that the wallet reported, or null if it has reported none.',
  })
  balance!: number | null;

  @ApiProperty({ ...MONEY, description: 'The sum of the stakes in rounds that are still open.' })
  openStakes!: number;
  @ApiProperty({ enum: ACCOUNT_STATUSES }) status!: AccountRow['status'];
  @ApiProperty(INSTANT) createdAt!: string;
}

export const toAccount = (row: AccountRow, walletBalance: number | null = null): Account => ({
  id: row.id,
  brandId: row.brandId,
  externalId: row.externalId,
  currency: row.currency,
  currencyExponent: row.currencyExponent,
  wallet: row.wallet,
  balance: row.balance ?? walletBalance,
  openStakes: row.openStakes,
  status: row.status,
  createdAt: row.createdAt,
});

export class NewAccount {
  @OptionalOrNull()
  @IsChosenId({
    example: EXAMPLE.accountId,
    description:
      "Use a pseudonym, because records are permanent. It is optional with `externalId`. A brand's key must leave it out.",
  })
  id?: string;

  @IsCurrencyCode({ example: 'EUR' }) currency!: string;
  @OptionalOrNull()
  @IsOneOf(WALLETS, {
    description:
      'With `operator` the casino keeps the balance. The default is `operator` at a brand that has a wallet, and otherwise `internal`.',
  })
  wallet?: AccountRow['wallet'];

  @OptionalOrNull() @IsExternalId() externalId?: string;
  @IsBrandOfAccount() brandId?: string;
}

/** Picks the account's terms from a request. This stops compiling if `NewAccount` lacks one of the terms. */
export const termsIn = (body: NewAccount): Pick<NewAccount, keyof AccountTerms> =>
  pickFields(ACCOUNT_TERMS, body);

export class AccountChange {
  @IsOneOf(ACCOUNT_STATUSES, { example: 'active' }) status!: AccountRow['status'];
  @OptionalOrNull() @IsReason({ example: 'Checks completed' }) reason?: string;
}

export class AccountQuery extends PageQuery {
  @Optional() @IsOneOf(ACCOUNT_STATUSES) status?: string;
  @Optional() @IsExternalId() externalId?: string;
  @Optional() @IsChosenId() brandId?: string;
}
