import { ACCOUNT_STATUSES, type AccountRow, WALLETS } from '#casino';
import { Field, Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { PageQuery } from '../platform/http/paging.js';
import { Shown } from '../platform/http/shown.js';

export class Account {
  @Shown(kinds.callerId, { example: 'demo' }) id!: string;
  @Shown(kinds.currency, { example: 'EUR' }) currency!: string;
  @Shown(kinds.count, { example: 2, description: 'The decimals of the currency: 2 means that 100 is 1.00.' })
  currencyExponent!: number;

  @Shown(kinds.oneOf(WALLETS)) wallet!: AccountRow['wallet'];
  @Shown(kinds.money, {
    nullable: true,
    example: 100_000,
    description: "With an operator wallet this is the wallet's last answer, or null when there is none.",
  })
  balance!: number | null;

  @Shown(kinds.money, { description: 'Staked on rounds that are still open.' }) openStakes!: number;
  @Shown(kinds.oneOf(ACCOUNT_STATUSES)) status!: AccountRow['status'];
  @Shown(kinds.instant) createdAt!: string;
}

export function toAccount(row: AccountRow, walletBalance: number | null = null): Account {
  const { id, currency, currencyExponent, wallet, balance, openStakes, status, createdAt } = row;
  return {
    id,
    currency,
    currencyExponent,
    wallet,
    balance: balance ?? walletBalance,
    openStakes,
    status,
    createdAt,
  };
}

export class NewAccount {
  @Field(kinds.callerId, { example: 'bettor-1', description: 'A pseudonym. Records are permanent.' })
  id!: string;
  @Field(kinds.currency, { example: 'EUR' }) currency!: string;
  @Optional(kinds.oneOf(WALLETS), {
    default: 'internal',
    description: 'With `operator` the casino keeps the balance.',
  })
  wallet?: AccountRow['wallet'];
}

export class AccountChange {
  @Field(kinds.oneOf(ACCOUNT_STATUSES), { example: 'active' }) status!: AccountRow['status'];
  @Optional(kinds.reason, { example: 'Checks completed' }) reason?: string;
}

export class AccountQuery extends PageQuery {
  @Optional(kinds.oneOf(ACCOUNT_STATUSES)) status?: string;
}

export class NewToken {
  @Optional(kinds.integer(1, 86_400), { default: 3600 }) ttlSeconds?: number;
}

export class Token {
  @Shown(kinds.anyText) token!: string;
  @Shown(kinds.instant) expiresAt!: string;
}
