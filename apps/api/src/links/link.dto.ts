import { ApiProperty, PickType } from '@nestjs/swagger';
import type { Rules } from '#baccarat';
import { NewToken } from '../accounts/token.dto.js';
import { Bet } from '../bets/bet.dto.js';
import { IsChosenId } from '../http/fields.js';
import { EXAMPLE } from '../http/paths.js';
import { COUNT, CURRENCY, INSTANT, TEXT } from '../http/schemas.js';
import { Round } from '../rounds/round.dto.js';
import { Shoe } from '../shoes/shoe.dto.js';
import { RULES } from '../tables/rules-schema.js';
import { Table } from '../tables/table.dto.js';

export class NewLink extends NewToken {
  @IsChosenId({ example: EXAMPLE.accountId, description: 'An account that has bet in the round.' })
  accountId!: string;
}

export class Link {
  @ApiProperty({ ...TEXT, description: 'Whoever has it can see the page. Its token is in the fragment.' })
  url!: string;
  @ApiProperty(INSTANT) expiresAt!: string;
}

export const TABLE_FIELDS = ['id', 'name', 'game', 'currency', 'currencyExponent'] as const;

/** The shoe's seed is left out, because it gives the keys of the later rounds. */
export const SHOE_FIELDS = [
  'id',
  'accountId',
  'scheme',
  'decks',
  'reshuffle',
  'cutCard',
  'burn',
  'commitment',
  'createdAt',
] as const;

export const DEAL_FIELDS = ['number', 'status', 'result', 'proof', 'beacon'] as const;

class LinkedTable extends PickType(Table, TABLE_FIELDS) {}

class LinkedShoe extends PickType(Shoe, SHOE_FIELDS) {}

class EarlierDeal extends PickType(Round, DEAL_FIELDS) {}

/** One account's part of one round, with all that is needed to check it. */
export class LinkedRound {
  @ApiProperty({ type: Round }) round!: Round;
  @ApiProperty({ type: [Bet], description: "The account's bets in the round." }) bets!: Bet[];
  @ApiProperty({ ...CURRENCY, description: "The account's currency." }) currency!: string;
  @ApiProperty(COUNT) currencyExponent!: number;
  @ApiProperty({ type: LinkedTable }) table!: LinkedTable;
  @ApiProperty({ ...RULES, description: "The rules of the round's `rulesVersion`." }) rules!: Rules;
  @ApiProperty({ type: LinkedShoe }) shoe!: LinkedShoe;
  @ApiProperty({
    type: [EarlierDeal],
    description:
      'The deals that decided which cards were left in the shoe, in order, without their bets. ' +
      'It is empty if the shoe is reshuffled every round.',
  })
  earlierDeals!: EarlierDeal[];
}
