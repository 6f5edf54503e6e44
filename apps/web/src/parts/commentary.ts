import { type Card, type Coup, type Game, isNatural, pointsOf, type Side, totalOf } from '#client/rules';
import { words } from './locale.js';
import { sideName } from './names.js';

/**
 * Explains why each third card was or was not drawn. It only describes the cards, and does not repeat the drawing
 * rules.
 */
export function explainDraws(coup: Coup, game: Game): string {
  const name = (side: Side): string => sideName(side, game);
  const start = (side: Side): number => totalOf(coup[side].cards.slice(0, 2));
  if (coup.natural) {
    const naturals = (['player', 'banker'] as const).filter((side) => isNatural(start(side)));
    return words.result.naturals(naturals.map((side) => [name(side), start(side)]));
  }

  const move = (side: Side): string =>
    words.result.move(name(side), coup[side].cards.length === 3, start(side));
  const third: Card | undefined = coup.player.cards[2];
  return third
    ? words.result.afterDraw(move('player'), move('banker'), pointsOf(third))
    : words.result.afterStand(move('player'), move('banker'), name('player'));
}
