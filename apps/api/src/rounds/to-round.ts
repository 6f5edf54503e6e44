import { type Card, coupFromCards } from '#baccarat';
import type { RoundRow } from '#casino';
import { earlierKey } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import type { Round } from './round.dto.js';

export function toRound(row: RoundRow): Round {
  const { id, tableId, shoeId, number, status, rulesVersion, lastInShoe, openedAt, closesAt } = row;
  const isOpen = status === 'open';
  return {
    id,
    tableId,
    shoeId,
    number,
    status,
    rulesVersion,
    lastInShoe,
    openedAt,
    closesAt,
    finishedAt: isOpen ? null : row.finishedAt,
    result: status === 'settled' ? coupFromCards(row.cards.split(' ') as Card[]) : null,
    proof:
      isOpen || !row.key
        ? null
        : { key: row.key, previousKey: earlierKey(nodeHashes, row.key), clientSeed: row.clientSeed },
    void: status === 'void' ? { cause: row.voidCause, by: row.voidBy, reason: row.voidReason } : null,
    beacon: row.beacon,
  };
}
