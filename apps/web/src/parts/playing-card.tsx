import type { VNode } from 'preact';
import { type Card, type Rank, rankOf, type Suit, suitOf } from '#client/rules';
import { words } from './locale.js';

// The suits are SVG paths, because phones turn suit characters into emoji. Each fits a 20 by 20 box around the
// origin.
const SUITS: Record<Suit, { name: string; shape: string }> = {
  C: {
    name: 'clubs',
    shape: 'M-3-2A4.6 4.6 0 1 1 3-2A4.6 4.6 0 1 1 1 4Q1 8 4 10H-4Q-1 8-1 4A4.6 4.6 0 1 1-3-2Z',
  },
  D: { name: 'diamonds', shape: 'M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z' },
  H: { name: 'hearts', shape: 'M0 10C-3 5-9 1-9-4C-9-10-1-11 0-4C1-11 9-10 9-4C9 1 3 5 0 10Z' },
  S: {
    name: 'spades',
    shape: 'M0-10C3-5 9-2 9 3C9 7 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-9 7-9 3C-9-2-3-5 0-10Z',
  },
};

/** The vertical offsets of the pips from the card's centre: first for each side column, then for the middle column. */
const PIPS: Partial<Record<Rank, [number[], number[]]>> = {
  2: [[], [-38, 38]],
  3: [[], [-38, 0, 38]],
  4: [[-38, 38], []],
  5: [[-38, 38], [0]],
  6: [[-38, 0, 38], []],
  7: [[-38, 0, 38], [-19]],
  8: [
    [-38, 0, 38],
    [-19, 19],
  ],
  9: [[-39, -13, 13, 39], [0]],
  T: [
    [-39, -13, 13, 39],
    [-26, 26],
  ],
};

const CROWN = 'M-15-20L-18-37L-8-29L0-41L8-29L18-37L15-20Z';

export function PlayingCard({ card }: { card: Card }): VNode {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const { name, shape } = SUITS[suit];
  const pip = (x: number, y: number, scale: number, isTurned = false): VNode => (
    <path d={shape} transform={`translate(${x} ${y}) scale(${isTurned ? -scale : scale})`} />
  );
  const [sides = [], middle = []] = PIPS[rank] ?? [];
  return (
    <svg
      class={`card ${name}`}
      viewBox="-50 -70 100 140"
      role="img"
      aria-label={words.cards.card(words.cards.ranks[rank] ?? rank, words.cards.suits[suit])}
    >
      <rect class="paper" x="-50" y="-70" width="100" height="140" rx="8" />
      {[0, 180].map((turn) => (
        <g transform={`rotate(${turn})`}>
          <text x="-36" y="-48">
            {rank === 'T' ? '10' : rank}
          </text>
          {pip(-37, -36, 0.65)}
        </g>
      ))}
      {sides.flatMap((y) => [-17, 17].map((x) => pip(x, y, 0.9, y > 0)))}
      {middle.map((y) => pip(0, y, 0.9, y > 0))}
      {rank === 'A' && pip(0, 0, 2.6)}
      {'JQK'.includes(rank) && (
        <g class="court">
          <rect x="-25" y="-50" width="50" height="100" rx="3" />
          <path class="crown" d={CROWN} />
          <text y="17">{rank}</text>
          {pip(0, 35, 0.85)}
        </g>
      )}
    </svg>
  );
}
