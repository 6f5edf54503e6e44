// This finds the greatest win by brute force: it settles the bets on one deal of every kind.
import { type Hands, handsOf, paymentFor, resultsOf, type Terms, type Wager } from './baccarat.js';

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T'];
const THIRD_CARDS = RANKS.map((rank) => `${rank}S`);

/** Two cards for every total: without a pair and, where the total allows it, as a pair and as a perfect pair. */
const FIRST_CARDS = RANKS.flatMap((rank) => ['KH', `${rank}H`, `${rank}S`].map((card) => [`${rank}S`, card]));

function oneDealOfEachKind(): Hands[] {
  const kinds = new Map<string, Hands>();
  const draw = (cards: string[]): void => {
    const hands = handsOf(cards);
    if (hands) kinds.set(resultsOf(hands), hands);
    else for (const card of THIRD_CARDS) draw([...cards, card]);
  };
  for (const player of FIRST_CARDS) {
    for (const banker of FIRST_CARDS) draw([player[0], banker[0], player[1], banker[1]] as string[]);
  }
  return [...kinds.values()];
}

const DEALS = oneDealOfEachKind();

/** Returns the greatest possible sum of winnings. Losing stakes are not subtracted. */
export function greatestWin(wagers: Wager[], offers: Record<string, Terms>): number {
  const gainOf = (wager: Wager, hands: Hands): number =>
    Math.max(paymentFor(wager, offers[wager.type] as Terms, hands).payout - wager.amount, 0);
  return Math.max(...DEALS.map((hands) => wagers.reduce((sum, wager) => sum + gainOf(wager, hands), 0)));
}

/** Returns an upper bound on the greatest win, which is much faster to compute. */
export const winIfAllWon = (wagers: Wager[], offers: Record<string, Terms>): number =>
  wagers.reduce(
    (sum, { type, amount }) => sum + amount * Math.max(...Object.values(offers[type]?.pays ?? {})),
    0,
  );
