import { type Card, type Coup, type Game, isNatural, pointsOf, type Side, totalOf } from '#client/rules';
import { sideName } from './names.js';

/** Why each third card was or was not drawn. It describes the cards, and leaves the rules to the library. */
export function explainDraws(coup: Coup, game: Game): string {
  const name = (side: Side): string => sideName(side, game);
  const start = (side: Side): number => totalOf(coup[side].cards.slice(0, 2));
  if (coup.natural) {
    const naturals = (['player', 'banker'] as const).filter((side) => isNatural(start(side)));
    return `${naturals.map((side) => `${name(side)} has a natural ${start(side)}`).join(' and ')}, so nobody draws.`;
  }

  const move = (side: Side): string =>
    `${name(side)} ${coup[side].cards.length === 3 ? 'draws' : 'stands'} on ${start(side)}`;
  const third: Card | undefined = coup.player.cards[2];
  const reason = third ? `against a third card worth ${pointsOf(third)}` : `when ${name('player')} has stood`;
  return `${move('player')}. ${move('banker')} ${reason}.`;
}
