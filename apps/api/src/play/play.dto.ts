import type { BetType } from '#baccarat';
import { Bet } from '../history/bet.dto.js';
import { Field, listOf, Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { DEMO } from '../platform/http/paths.js';
import type { RefusalCode } from '#casino';
import { Shown } from '../platform/http/shown.js';
import { Round } from '../history/round.dto.js';

export const STAKE_REFUSALS: RefusalCode[] = [
  'wrong-table-mode',
  'table-not-open',
  'account-suspended',
  'currency-mismatch',
  'bet-not-offered',
  'stake-out-of-range',
  'bets-not-allowed-together',
  'insufficient-funds',
  'limit-reached',
  'balance-limit',
  'wallet-unavailable',
];

export class NewBet {
  @Field(kinds.betType, { example: 'banker' }) type!: BetType;
  @Field(kinds.stake, { example: 1000, description: 'In minor units: 1000 is 10.00 EUR.' }) amount!: number;
}

const AccountId = (): PropertyDecorator =>
  Optional(kinds.callerId, { example: DEMO.accountId, description: 'Only a token may leave it out.' });

const NewBets = (): PropertyDecorator =>
  Field(listOf(NewBet, 1, 20), { description: 'Taken all or not at all.' });

export class NewShoe {
  @Field(kinds.callerId, { example: DEMO.soloTableId }) tableId!: string;
  @AccountId() accountId?: string;
}

export class SoloPlay {
  @NewBets() bets!: NewBet[];
  @Optional(kinds.line(0, 128), {
    example: 'any text of your own',
    description:
      'Mixed into the cards. Choose a fresh one for each round, after you have seen the commitment.',
  })
  clientSeed?: string;
}

export class SharedPlay {
  @AccountId() accountId?: string;
  @NewBets() bets!: NewBet[];
}

export class FinishShoe {
  @Optional(kinds.reason, { example: 'Done for today' }) reason?: string;
}

export class VoidRound {
  @Field(kinds.reason, { example: 'The video failed' }) reason!: string;
}

export class PlacedBets {
  @Shown([Bet]) bets!: Bet[];
  @Shown(kinds.money, {
    nullable: true,
    description: "With an operator wallet: the wallet's answer to the debit, which comes before any payout.",
  })
  balance!: number | null;
}

export class PlayedRound extends PlacedBets {
  @Shown(Round) round!: Round;
}

export class DealerTablePath {
  @Field(kinds.callerId, { example: DEMO.dealerTableId }) id!: string;
}
