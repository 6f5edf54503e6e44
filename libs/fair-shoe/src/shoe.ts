import { type Card, cardCountOf, type Coup, dealCoup, DECK, pointsOf, type ShoeSettings } from '#baccarat';
import type { Hashes } from './hashes.js';
import { LAST_ROUND } from './keys.js';
import { type NextWord, uniformBelow, wordStream } from './random-words.js';

export const SCHEME = 'shoe-v1';

/** The state of a shoe between two rounds. It contains no secret. */
export interface ShoeState {
  cardsLeft: number;
  /** One digit for each card of `DECK`: how many copies have not been seen. */
  unseen: string;
}

export function fullShoe(decks: number): ShoeState {
  return { cardsLeft: DECK.length * decks, unseen: String(decks).repeat(DECK.length) };
}

export function startShoe(
  hashes: Hashes,
  { decks, reshuffle, burn }: ShoeSettings,
  commitment: string,
): { state: ShoeState; burnCard: Card | null } {
  const full = fullShoe(decks);
  if (reshuffle === 'every-round' || !burn) return { state: full, burnCard: null };

  const counts = countsOf(full);
  const burnCard = drawCard(counts, wordStream(hashes, commitment, ''));
  // The cards burned face down are never seen, so they stay among those that can be drawn.
  const cardsLeft = full.cardsLeft - 1 - (pointsOf(burnCard) || 10);
  return { state: { cardsLeft, unseen: digitsOf(counts) }, burnCard };
}

/**
 * Returns whether the round that starts from `state` ends the shoe. It does not matter whether the round is dealt or
 * void.
 */
export function isLastRound({ reshuffle, cutCard }: ShoeSettings, state: ShoeState, number: number): boolean {
  return number === LAST_ROUND || (reshuffle === 'cut-card' && state.cardsLeft < cutCard);
}

export function dealRound(
  hashes: Hashes,
  { reshuffle }: ShoeSettings,
  state: ShoeState,
  key: string,
  clientSeed: string,
): { coup: Coup; state: ShoeState } {
  const counts = countsOf(state);
  const nextWord = wordStream(hashes, key, clientSeed);
  const coup = dealCoup(() => drawCard(counts, nextWord));
  const { cardsLeft, unseen } = state;
  if (reshuffle === 'every-round') return { coup, state: { cardsLeft, unseen } };
  return { coup, state: { cardsLeft: cardsLeft - cardCountOf(coup), unseen: digitsOf(counts) } };
}

const ZERO = '0'.charCodeAt(0);

// These two use character codes, because `Number` and `join` would take a third of the time of a deal.
const countsOf = ({ unseen }: ShoeState): number[] => DECK.map((_, index) => unseen.charCodeAt(index) - ZERO);
const digitsOf = (counts: number[]): string => String.fromCharCode(...counts.map((copies) => copies + ZERO));

/** Draws a card, and removes it from `counts`. */
function drawCard(counts: number[], nextWord: NextWord): Card {
  const total = counts.reduce((sum, copies) => sum + copies);
  if (total === 0) throw new Error('The shoe is empty.');
  let place = uniformBelow(nextWord, total);
  const index = counts.findIndex((copies) => (place -= copies) < 0);
  counts[index] = (counts[index] as number) - 1;
  return DECK[index] as Card;
}
