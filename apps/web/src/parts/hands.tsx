import type { VNode } from 'preact';
import type { Round } from '#client';
import { cardCountOf, type Coup, type Game, type Side, totalOf } from '#client/rules';
import { words } from './locale.js';
import { sideName } from './names.js';
import { PlayingCard } from './playing-card.js';

/** The cast is needed because the OpenAPI document types cards as plain strings. */
export const coupOf = (round: Round | undefined): Coup | null => (round?.result ?? null) as Coup | null;

const SIDES = ['player', 'banker'] as const;

interface Props {
  coup: Coup | null;
  game: Game;
  /** How many cards are on the table so far, in the order of the deal. */
  dealt?: number;
}

export function Hands({ coup, game, dealt = Infinity }: Props): VNode {
  const order = [0, 1, 2].flatMap((place) => SIDES.filter((side) => coup?.[side].cards[place]));
  const winner = coup && dealt > cardCountOf(coup) ? coup.winner : null;
  const hand = (side: Side): VNode => {
    const count = order.slice(0, dealt).filter((each) => each === side).length;
    const cards = coup?.[side].cards.slice(0, count) ?? [];
    return (
      <div
        class={`hand ${side} ${winner === side ? 'won' : ''}`}
        role="group"
        aria-label={words.cards.hand(sideName(side, game))}
      >
        <p class="hand-name">
          {sideName(side, game)}
          <span class="total">{cards.length > 0 ? totalOf(cards) : '–'}</span>
        </p>
        <div class="cards">
          {[cards[0], cards[1], cards[2]].map((card) => (
            <span class="slot">{card && <PlayingCard card={card} />}</span>
          ))}
        </div>
      </div>
    );
  };
  return <div class="hands">{SIDES.map(hand)}</div>;
}
