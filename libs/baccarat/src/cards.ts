export const SUITS = ['C', 'D', 'H', 'S'] as const;
export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K'] as const;

export type Suit = (typeof SUITS)[number];
export type Rank = (typeof RANKS)[number];
export type Card = `${Rank}${Suit}`;

/** The order is part of `shoe-v1`: by suit, then by rank. */
export const DECK: readonly Card[] = SUITS.flatMap((suit) => RANKS.map((rank): Card => `${rank}${suit}`));

export const rankOf = (card: Card): Rank => card[0] as Rank;
export const suitOf = (card: Card): Suit => card[1] as Suit;

/** An ace counts 1, and tens and faces 0. */
export const pointsOf = (card: Card): number => 'A23456789'.indexOf(rankOf(card)) + 1;

export function totalOf(cards: readonly Card[]): number {
  return cards.reduce((sum, card) => sum + pointsOf(card), 0) % 10;
}

/**
 * Returns the kind of pair that a hand's first two cards make. A king and a queen are not a pair, though both count
 * 0.
 */
export function pairOf([first, second]: readonly Card[]): 'none' | 'mixed' | 'perfect' {
  if (!first || !second || rankOf(first) !== rankOf(second)) return 'none';
  return first === second ? 'perfect' : 'mixed';
}
