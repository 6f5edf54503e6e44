import { ApiProperty, PickType } from '@nestjs/swagger';
import { type Rules, type Winner, WINNERS } from '#baccarat';
import { Account } from '../accounts/account.dto.js';
import { IsChosenId, IsLine, Optional } from '../http/fields.js';
import { EXAMPLE } from '../http/paths.js';
import { COUNT, INSTANT, MONEY } from '../http/schemas.js';
import { Round } from '../rounds/round.dto.js';
import { CurrencyTotals } from '../rounds/totals.dto.js';
import { Session } from '../sessions/session.dto.js';
import { Shoe } from '../shoes/shoe.dto.js';
import { RULES } from '../tables/rules-schema.js';
import { Table } from '../tables/table.dto.js';
import { Pending } from '../wallet/pending.dto.js';

export class SeatAccount extends PickType(Account, [
  'id',
  'currency',
  'currencyExponent',
  'wallet',
  'status',
]) {}

/** All that one account sees at one table. */
export class Seat {
  @ApiProperty({
    ...INSTANT,
    description: "When this was sent, by the database's clock, which decides when betting closes.",
  })
  serverTime!: string;

  @ApiProperty({ type: Table }) table!: Table;
  @ApiProperty({
    ...RULES,
    nullable: true,
    description:
      "The rules under which a bet would be taken now, with the limits of the account's currency. Null if they do not admit that currency.",
  })
  rules!: Rules | null;

  @ApiProperty(COUNT) rulesVersion!: number;
  @ApiProperty({ type: Shoe, nullable: true, description: 'The live shoe.' }) shoe!: Shoe | null;
  @ApiProperty({
    type: 'array',
    items: { type: 'string', enum: [...WINNERS] },
    description:
      "The winners of the live shoe's settled rounds, in order. `roadsOf` draws the roads from them.",
  })
  winners!: Winner[];

  @ApiProperty({ type: Round, nullable: true, description: "The open round, with the account's `bets`." })
  round!: Round | null;

  @ApiProperty({
    type: Round,
    nullable: true,
    description:
      "The newest finished round, with the account's `bets` and their settlements. It is null if that round is archived.",
  })
  lastRound!: Round | null;

  @ApiProperty({
    ...INSTANT,
    nullable: true,
    description:
      'When an open timed table is due to open its next round. Null while a round is open. A time in the past means that the table is waiting, as for a beacon relay.',
  })
  nextRoundAt!: string | null;

  @ApiProperty({
    type: CurrencyTotals,
    nullable: true,
    description: "The open round's totals in the account's currency. Null until somebody bets in it.",
  })
  totals!: CurrencyTotals | null;

  @ApiProperty({ type: SeatAccount }) account!: SeatAccount;
  @ApiProperty({
    ...MONEY,
    nullable: true,
    example: 100_000,
    description: "The account's balance, or what its wallet last reported. Null if that has reported none.",
  })
  balance!: number | null;

  @ApiProperty({ type: Pending }) pending!: Pending;
  @ApiProperty({ type: Session, nullable: true, description: "The token's session." })
  session!: Session | null;
}

export class SeatQuery {
  @Optional()
  @IsChosenId({ example: EXAMPLE.accountId, description: 'Only a token may leave it out.' })
  accountId?: string;
}

export class SeatEventsQuery extends SeatQuery {
  @Optional()
  @IsLine(1, 2000, { description: 'An account token, in place of the header `Authorization`.' })
  access_token?: string;
}
