import { ApiProperty } from '@nestjs/swagger';
import { type Card, type Reshuffle, RESHUFFLES } from '#baccarat';
import { FINISH_CAUSES, type FinishCause, SHOE_STATUSES, type ShoeRow } from '#casino';
import { SCHEME } from '#fair-shoe';
import { ActingAccountId } from '../http/acting-account.js';
import { IsChosenId, IsOneOf, IsReason, Optional, OptionalOrNull } from '../http/fields.js';
import { BrandFilter } from '../http/history-query.js';
import { PageQuery } from '../http/paging.js';
import { EXAMPLE } from '../http/paths.js';
import { BY, CHOSEN_ID, CARD, COUNT, FLAG, HEX_KEY, INSTANT, REASON, UUID } from '../http/schemas.js';

export class ShoeFinish {
  @ApiProperty({ enum: FINISH_CAUSES }) cause!: FinishCause;
  @ApiProperty(BY) by!: string | null;
  @ApiProperty(REASON) reason!: string | null;
}

export class Shoe {
  @ApiProperty(UUID) id!: string;
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty({ ...CHOSEN_ID, nullable: true, description: 'Null on a shared table.' }) accountId!:
    string | null;
  @ApiProperty({ enum: SHOE_STATUSES }) status!: ShoeRow['status'];
  @ApiProperty({ enum: [SCHEME] }) scheme!: typeof SCHEME;
  @ApiProperty(COUNT) decks!: number;
  @ApiProperty({ enum: RESHUFFLES }) reshuffle!: Reshuffle;
  @ApiProperty(COUNT) cutCard!: number;
  @ApiProperty(FLAG) burn!: boolean;
  @ApiProperty({
    ...HEX_KEY,
    description: "Keep it before you bet. Round n's key, hashed n times, gives this.",
  })
  commitment!: string;

  @ApiProperty({ ...CARD, nullable: true }) burnCard!: Card | null;
  @ApiProperty(COUNT) cardsLeft!: number;
  @ApiProperty({
    ...HEX_KEY,
    nullable: true,
    description: 'Published when the shoe is finished, unless it was abandoned.',
  })
  seed!: string | null;
  @ApiProperty(INSTANT) createdAt!: string;
  @ApiProperty({ ...INSTANT, nullable: true }) finishedAt!: string | null;
  @ApiProperty({ type: ShoeFinish, nullable: true }) finish!: ShoeFinish | null;
}

export class ShoeQuery extends PageQuery {
  @Optional() @IsChosenId() tableId?: string;
  @Optional() @IsChosenId({ description: 'A token may name only its own.' }) accountId?: string;
  @BrandFilter() brandId?: string;
  @Optional() @IsOneOf(SHOE_STATUSES) status?: string;
}

export class NewShoe {
  @IsChosenId({ example: EXAMPLE.tableId }) tableId!: string;
  @ActingAccountId() accountId?: string;
}

export class FinishShoe {
  @OptionalOrNull() @IsReason({ example: 'Done for today', description: REASON.description }) reason?: string;
}
