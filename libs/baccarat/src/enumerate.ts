import { type Card, DECK, pairOf, pointsOf, suitOf } from './cards.js';
import { type Coup, coupFromCards } from './coup.js';

/** A coup that stands for all those that no bet can tell from it. */
export interface CoupClass {
  coup: Coup;
  /** Ordered sequences of six cards that lead to it. Even eight decks' total is a safe integer. */
  ways: number;
}

/** Everything that a bet looks at. A new bet that looks at more must add it here. */
function traitsOf({ player, banker }: Coup): string {
  const traits = [player, banker].map(({ cards, total }) => `${total}${cards.length}${pairOf(cards)}`);
  return traits.join();
}

const CARD_BY_POINTS: Card[] = ['TC', 'AC', '2C', '3C', '4C', '5C', '6C', '7C', '8C', '9C'];

const classesByDecks = new Map<number, CoupClass[]>();

/** Every coup that full decks can give. */
export function enumerateCoups(decks: number): CoupClass[] {
  const known = classesByDecks.get(decks) ?? enumerate(decks);
  classesByDecks.set(decks, known);
  return known;
}

function enumerate(decks: number): CoupClass[] {
  const classes = new Map<string, CoupClass>();

  const follow = (cards: Card[], ways: number): void => {
    const coup = coupFromCards(cards);
    if (!coup) {
      for (const [points, card] of CARD_BY_POINTS.entries()) {
        const gone = cards.filter((each) => pointsOf(each) === points).length;
        const left = (points === 0 ? 16 : 4) * decks - gone;
        if (left > 0) follow([...cards, card], ways * left);
      }
      return;
    }
    for (let drawn = cards.length; drawn < 6; drawn++) ways *= 52 * decks - drawn;
    const traits = traitsOf(coup);
    classes.set(traits, { coup, ways: ways + (classes.get(traits)?.ways ?? 0) });
  };

  for (const { cards, ways } of openings(decks)) follow(cards, ways);
  return [...classes.values()];
}

/** The first four cards, grouped by each hand's points and pair: nothing later depends on more. */
function openings(decks: number): Iterable<{ cards: Card[]; ways: number }> {
  const kinds: string[] = [];
  const hands = DECK.flatMap((first) =>
    DECK.map((second) => {
      const kind = [pointsOf(first), pointsOf(second)].sort().join() + pairOf([first, second]);
      if (!kinds.includes(kind)) kinds.push(kind);
      return { first, second, kind: kinds.indexOf(kind) };
    }),
  );

  const groups = new Map<number, { cards: Card[]; ways: number }>();
  // Suits are alike, so the first card is taken to be a club and counted four times.
  for (const player of hands.filter(({ first }) => suitOf(first) === 'C')) {
    const left = (card: Card): number =>
      decks - Number(card === player.first) - Number(card === player.second);
    const playerWays = 4 * decks * (decks - Number(player.first === player.second));
    for (const banker of hands) {
      const ways =
        playerWays * left(banker.first) * (left(banker.second) - Number(banker.first === banker.second));
      if (ways <= 0) continue;
      const key = player.kind * kinds.length + banker.kind;
      const group = groups.get(key);
      if (group) group.ways += ways;
      else groups.set(key, { cards: [player.first, banker.first, player.second, banker.second], ways });
    }
  }
  return groups.values();
}
