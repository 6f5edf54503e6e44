import { type Card, pointsOf, totalOf } from './cards.js';

export const WINNERS = ['player', 'banker', 'tie'] as const;
export type Winner = (typeof WINNERS)[number];
export type Side = Exclude<Winner, 'tie'>;

export interface Hand {
  cards: Card[];
  total: number;
}

/** One deal of both hands. */
export interface Coup {
  player: Hand;
  banker: Hand;
  winner: Winner;
  natural: boolean;
}

const ANYTHING = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** By Banker's total: the values of Player's third card on which Banker draws. */
const BANKER_DRAWS_ON: readonly (readonly number[])[] = [
  ANYTHING,
  ANYTHING,
  ANYTHING,
  [0, 1, 2, 3, 4, 5, 6, 7, 9],
  [2, 3, 4, 5, 6, 7],
  [4, 5, 6, 7],
  [6, 7],
];

export const isNatural = (twoCardTotal: number): boolean => twoCardTotal >= 8;

export const playerDraws = (playerTotal: number): boolean => playerTotal <= 5;

export function bankerDraws(bankerTotal: number, playersThird: Card | undefined): boolean {
  if (playersThird === undefined) return bankerTotal <= 5;
  return BANKER_DRAWS_ON[bankerTotal]?.includes(pointsOf(playersThird)) ?? false;
}

/** Deals one coup by the drawing rules. It calls `draw` four to six times. */
export function dealCoup(draw: () => Card): Coup {
  const [first, second, third, fourth] = [draw(), draw(), draw(), draw()];
  const playerCards = [first, third];
  const bankerCards = [second, fourth];
  const natural = isNatural(totalOf(playerCards)) || isNatural(totalOf(bankerCards));
  if (!natural) {
    if (playerDraws(totalOf(playerCards))) playerCards.push(draw());
    if (bankerDraws(totalOf(bankerCards), playerCards[2])) bankerCards.push(draw());
  }

  const player = { cards: playerCards, total: totalOf(playerCards) };
  const banker = { cards: bankerCards, total: totalOf(bankerCards) };
  const winner = player.total === banker.total ? 'tie' : player.total > banker.total ? 'player' : 'banker';
  return { player, banker, winner, natural };
}

export function cardsInDealOrder({ player, banker }: Coup): Card[] {
  const [p, b] = [player.cards, banker.cards];
  return [p[0], b[0], p[1], b[1], p[2], b[2]].filter((card) => card !== undefined);
}

export const cardCountOf = ({ player, banker }: Coup): number => player.cards.length + banker.cards.length;

/** Returns the coup that these cards make, or null if the rules would draw more or fewer cards. */
export function coupFromCards(cards: readonly Card[]): Coup | null {
  let drawn = 0;
  const coup = dealCoup(() => cards[drawn++] ?? 'KS');
  return drawn === cards.length ? coup : null;
}
