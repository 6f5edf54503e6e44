import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { type Card, type Winner, WINNERS } from '#baccarat';
import { ROUND_STATUSES, type RoundRow, VOID_CAUSES, type VoidCause } from '#casino';
import { Bet } from '../bets/bet.dto.js';
import type { CsvLayout } from '../http/csv.js';
import { IsOneOf, IsServerId, Optional } from '../http/fields.js';
import { HistoryQuery } from '../http/history-query.js';
import { BY, CHOSEN_ID, CARD, COUNT, FLAG, HEX_KEY, INSTANT, REASON, TEXT, UUID } from '../http/schemas.js';

class Hand {
  @ApiProperty({
    type: 'array',
    items: CARD,
    example: ['7H', 'AS'],
    description: 'Rank, then suit. `T` is ten.',
  })
  cards!: Card[];

  @ApiProperty({ ...COUNT, minimum: 0, maximum: 9, example: 8 }) total!: number;
}

export class RoundResult {
  @ApiProperty({ type: Hand }) player!: Hand;
  @ApiProperty({ type: Hand }) banker!: Hand;
  @ApiProperty({ enum: WINNERS }) winner!: Winner;
  @ApiProperty(FLAG) natural!: boolean;
}

class RoundProof {
  @ApiProperty({ ...HEX_KEY, description: 'With `clientSeed` it decides the cards.' }) key!: string;
  @ApiProperty({
    ...HEX_KEY,
    description: "The SHA-256 of `key`: the round before's key, or the commitment.",
  })
  previousKey!: string;

  @ApiProperty(TEXT) clientSeed!: string;
}

export class RoundBeacon {
  @ApiProperty({ ...HEX_KEY, description: "The drand chain's hash." }) chain!: string;
  @ApiProperty({
    ...COUNT,
    format: 'int64',
    description: 'The first that is due a second or more after `closesAt`.',
  })
  round!: number;
  @ApiProperty({
    ...TEXT,
    pattern: '^[0-9a-f]{96}$',
    nullable: true,
    description: 'Null until the round is dealt. The SHA-256 of its bytes is the `clientSeed`.',
  })
  signature!: string | null;
}

export class RoundVoid {
  @ApiProperty({ enum: VOID_CAUSES }) cause!: VoidCause;
  @ApiProperty(BY) by!: string | null;
  @ApiProperty({ ...TEXT, description: REASON.description }) reason!: string;
}

export class Round {
  @ApiProperty(UUID) id!: string;
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty(UUID) shoeId!: string;
  @ApiProperty({ ...COUNT, minimum: 1, maximum: 128, description: 'Within its shoe.' }) number!: number;
  @ApiProperty({ enum: ROUND_STATUSES }) status!: RoundRow['status'];
  @ApiProperty(COUNT) rulesVersion!: number;
  @ApiProperty(FLAG) lastInShoe!: boolean;
  @ApiProperty(INSTANT) openedAt!: string;
  @ApiProperty({ ...INSTANT, nullable: true, description: 'On a timed table: no more bets.' }) closesAt!:
    string | null;
  @ApiProperty({ ...INSTANT, nullable: true }) finishedAt!: string | null;
  @ApiProperty({ type: RoundResult, nullable: true }) result!: RoundResult | null;
  @ApiProperty({
    type: RoundProof,
    nullable: true,
    description: 'Null while the round is open, or if its shoe was abandoned.',
  })
  proof!: RoundProof | null;
  @ApiProperty({ type: RoundVoid, nullable: true }) void!: RoundVoid | null;
  @ApiProperty({ type: RoundBeacon, nullable: true, description: 'On a table with the rule `beacon`.' })
  beacon!: RoundBeacon | null;
  @ApiPropertyOptional({
    type: [Bet],
    description:
      "In an account's history, and on a solo round read alone. An archived round in a shoe's list has none.",
  })
  bets?: Bet[];
}

export class RoundQuery extends HistoryQuery {
  @Optional() @IsServerId() shoeId?: string;
  @Optional() @IsOneOf(ROUND_STATUSES) status?: string;
  @Optional() @IsOneOf(WINNERS) winner?: string;
}

export const ROUND_CSV: CsvLayout<Round> = {
  name: 'rounds',
  header:
    'id,tableId,shoeId,number,status,rulesVersion,lastInShoe,openedAt,closesAt,finishedAt,playerCards,playerTotal,' +
    'bankerCards,bankerTotal,winner,natural,key,previousKey,clientSeed,voidCause,voidBy,voidReason,' +
    'beaconChain,beaconRound,beaconSignature',
  flatten: ({ result, proof, void: voided, beacon, ...round }) =>
    Object.assign(round, proof, {
      playerCards: result?.player.cards.join(' '),
      playerTotal: result?.player.total,
      bankerCards: result?.banker.cards.join(' '),
      bankerTotal: result?.banker.total,
      winner: result?.winner,
      natural: result?.natural,
      voidCause: voided?.cause,
      voidBy: voided?.by,
      voidReason: voided?.reason,
      beaconChain: beacon?.chain,
      beaconRound: beacon?.round,
      beaconSignature: beacon?.signature,
    }),
};
