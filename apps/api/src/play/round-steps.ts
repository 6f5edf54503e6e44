import { type Card, cardsInDealOrder, type Coup } from '#baccarat';
import { dealRound, isLastRound } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { timeOfId } from '../store/ids.js';
import type { OpenRound, RoundRow, SettledRound } from '#casino';
import type { SeedVault } from '../store/seed-vault.js';
import type { Draft } from '../store/draft.js';
import { endShoe, endShoeIfOutdated, PLAYED_OUT } from './shoe-steps.js';

type Place = { roundId: string } & Pick<RoundRow, 'tableId' | 'shoeId' | 'number' | 'rulesVersion'>;

/** The fields that place a round in the audit log. */
export function placeOf({ id: roundId, tableId, shoeId, number, rulesVersion }: RoundRow): Place {
  return { roundId, tableId, shoeId, number, rulesVersion };
}

/** Uses up the shoe's next number. */
export function beginRound(draft: Draft, shoeId: string, id: string, closesAt: string | null): OpenRound {
  const number = draft.get('shoe', shoeId).rounds + 1;
  const shoe = draft.update('shoe', shoeId, { rounds: number, lastPlayedAt: draft.now });
  return draft.put('round', {
    id,
    tableId: shoe.tableId,
    shoeId,
    accountId: shoe.accountId,
    number,
    status: 'open',
    rulesVersion: draft.get('game_table', shoe.tableId).rulesVersion,
    lastInShoe: isLastRound(shoe, shoe, number),
    openedAt: timeOfId(id),
    closesAt,
  });
}

export function dealCards(
  draft: Draft,
  vault: SeedVault,
  open: OpenRound,
  clientSeed: string,
): { round: SettledRound; coup: Coup; cards: Card[] } {
  const shoe = draft.get('shoe', open.shoeId);
  const key = vault.keyOf(shoe, open.number);
  const { coup, state } = dealRound(nodeHashes, shoe, shoe, key, clientSeed);
  draft.update('shoe', shoe.id, state);

  const cards = cardsInDealOrder(coup);
  const dealt = { finishedAt: draft.now, key, clientSeed, cards: cards.join(' '), winner: coup.winner };
  // A spread that adds fields is many times slower on Node 20.
  const round = draft.put('round', Object.assign({}, open, dealt, { status: 'settled' as const }));
  return { round, coup, cards };
}

export function endShoeIfDone(draft: Draft, vault: SeedVault, { shoeId, lastInShoe }: RoundRow): void {
  if (lastInShoe) endShoe(draft, vault, shoeId, PLAYED_OUT);
  else endShoeIfOutdated(draft, vault, shoeId);
}
