import { FINISH_CAUSES, type FinishCause } from '#audit-log';
import { type Card, type Reshuffle, RESHUFFLES } from '#baccarat';
import { SCHEME } from '#fair-shoe';
import { SHOE_STATUSES, type ShoeRow } from '#casino';
import { Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { PageQuery } from '../platform/http/paging.js';
import { Shown } from '../platform/http/shown.js';

export class ShoeFinish {
  @Shown(kinds.oneOf(FINISH_CAUSES)) cause!: FinishCause;
  @Shown(kinds.anyText, { nullable: true }) by!: string | null;
  @Shown(kinds.anyText, { nullable: true }) reason!: string | null;
}

export class Shoe {
  @Shown(kinds.uuid) id!: string;
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.callerId, { nullable: true, description: 'Null on a shared table.' }) accountId!:
    string | null;
  @Shown(kinds.oneOf(SHOE_STATUSES)) status!: ShoeRow['status'];
  @Shown(kinds.oneOf([SCHEME])) scheme!: typeof SCHEME;
  @Shown(kinds.count) decks!: number;
  @Shown(kinds.oneOf(RESHUFFLES)) reshuffle!: Reshuffle;
  @Shown(kinds.count) cutCard!: number;
  @Shown(kinds.flag) burn!: boolean;
  @Shown(kinds.hexKey, { description: "Keep it before you bet. Round n's key, hashed n times, gives this." })
  commitment!: string;

  @Shown(kinds.card, { nullable: true }) burnCard!: Card | null;
  @Shown(kinds.count) cardsLeft!: number;
  @Shown(kinds.hexKey, { nullable: true, description: 'Published when the shoe is finished.' }) seed!:
    string | null;
  @Shown(kinds.instant) createdAt!: string;
  @Shown(kinds.instant, { nullable: true }) finishedAt!: string | null;
  @Shown(ShoeFinish, { nullable: true }) finish!: ShoeFinish | null;
}

/** Names every field that it shows, since the row also holds the sealed seed. */
export function toShoe(row: ShoeRow): Shoe {
  const { id, tableId, accountId, status, decks, reshuffle, cutCard, burn, commitment, burnCard, cardsLeft } =
    row;
  const { seed, createdAt, finishedAt, finishCause, finishBy, finishReason } = row;
  const finish = finishCause && { cause: finishCause, by: finishBy, reason: finishReason };
  const terms = { scheme: SCHEME, decks, reshuffle, cutCard, burn, commitment } as const;
  return {
    id,
    tableId,
    accountId,
    status,
    ...terms,
    burnCard,
    cardsLeft,
    seed,
    createdAt,
    finishedAt,
    finish,
  };
}

export class ShoeQuery extends PageQuery {
  @Optional(kinds.callerId) tableId?: string;
  @Optional(kinds.callerId, { description: 'A token may name only its own.' }) accountId?: string;
  @Optional(kinds.oneOf(SHOE_STATUSES)) status?: string;
}
