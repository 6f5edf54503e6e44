import type { ShoeRow } from '#casino';
import { SCHEME } from '#fair-shoe';
import type { Shoe } from './shoe.dto.js';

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
