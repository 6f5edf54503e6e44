import { type Card, DECK, pairOf, pointsOf, RANKS, totalOf } from './cards.js';
import { type Coup, coupFromCards } from './coup.js';

/** A class of coups on which every bet has the same outcome. `coup` is one example of the class. */
export interface CoupClass {
  coup: Coup;
  /** The number of ordered six-card sequences in the class. Even the total for eight decks is a safe integer. */
  ways: number;
}

const CARD_BY_POINTS: Card[] = ['TC', 'AC', '2C', '3C', '4C', '5C', '6C', '7C', '8C', '9C'];

const classesByDecks = new Map<number, CoupClass[]>();

/** Returns every class of coups that full decks can deal. */
export function enumerateCoups(decks: number): CoupClass[] {
  const classes = classesByDecks.get(decks) ?? enumerate(decks);
  classesByDecks.set(decks, classes);
  return classes;
}

/**
 * A bet looks at each hand's pair, total and number of cards, so coups that agree in those are one class.
 * A new bet that looks at more must tell them apart here.
 */
function enumerate(decks: number): CoupClass[] {
  const classesByPairs = new Map<string, Map<string, CoupClass>>();
  const endingsByTotals = new Map<string, Ending[]>();

  for (const { cards, ways } of openings(decks)) {
    const hands = [cards.filter((_, index) => index % 2 === 0), cards.filter((_, index) => index % 2 === 1)];
    const classes = getOrCreate(classesByPairs, hands.map(pairOf).join(), () => new Map<string, CoupClass>());
    const left = CARD_BY_POINTS.map((_, points) => (points === 0 ? 16 : 4) * decks);
    for (const points of cards.map(pointsOf)) left[points] = (left[points] ?? 0) - 1;

    for (const { thirdCardPoints, classKey } of getOrCreate(endingsByTotals, hands.map(totalOf).join(), () =>
      endingsOf(cards),
    )) {
      const [fifth, sixth] = thirdCardPoints;
      const fifthWays = fifth === undefined ? 52 * decks - 4 : (left[fifth] ?? 0);
      const sixthWays = sixth === undefined ? 52 * decks - 5 : (left[sixth] ?? 0) - Number(sixth === fifth);
      const start = (): CoupClass => ({ coup: coupOf(cards, thirdCardPoints) as Coup, ways: 0 });
      if (fifthWays > 0 && sixthWays > 0)
        getOrCreate(classes, classKey, start).ways += ways * fifthWays * sixthWays;
    }
  }
  return [...classesByPairs.values()].flatMap((classes) => [...classes.values()]);
}

interface Ending {
  /** The points of the cards drawn after the first four. */
  thirdCardPoints: number[];
  classKey: string;
}

const coupOf = (opening: Card[], thirdCardPoints: number[]): Coup | null =>
  coupFromCards([...opening, ...thirdCardPoints.map((points) => CARD_BY_POINTS[points] as Card)]);

/** Returns every way in which the deal can continue after four cards. This depends only on the two totals. */
function endingsOf(opening: Card[], thirdCardPoints: number[] = []): Ending[] {
  const coup = coupOf(opening, thirdCardPoints);
  if (!coup) return CARD_BY_POINTS.flatMap((_, points) => endingsOf(opening, [...thirdCardPoints, points]));
  return [
    {
      thirdCardPoints,
      classKey: [coup.player, coup.banker].map(({ cards, total }) => [total, cards.length]).join(),
    },
  ];
}

function getOrCreate<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}

/**
 * Returns the possible first four cards, grouped by each hand's points and pair. Nothing later depends on more than
 * that.
 */
function openings(decks: number): Iterable<{ cards: Card[]; ways: number }> {
  const kinds: string[] = [];
  // Cards are indexes into the deck here, because the loop below runs two million times.
  const hands = DECK.flatMap((firstCard, first) =>
    DECK.map((secondCard, second) => {
      const kind =
        [pointsOf(firstCard), pointsOf(secondCard)].sort().join() + pairOf([firstCard, secondCard]);
      if (!kinds.includes(kind)) kinds.push(kind);
      return { first, second, kind: kinds.indexOf(kind) };
    }),
  );

  const groups = Array<{ cards: Card[]; ways: number } | undefined>(kinds.length ** 2).fill(undefined);
  // Suits are alike, so the first card is taken to be of the first suit and counted four times.
  for (const player of hands.filter(({ first }) => first < RANKS.length)) {
    const left = DECK.map(
      (_, card) => decks - Number(card === player.first) - Number(card === player.second),
    );
    const playerWays = 4 * decks * (decks - Number(player.first === player.second));
    for (const { first, second, kind } of hands) {
      const ways = playerWays * (left[first] ?? 0) * ((left[second] ?? 0) - Number(first === second));
      if (ways <= 0) continue;
      const group = (groups[player.kind * kinds.length + kind] ??= {
        cards: [player.first, first, player.second, second].map((card) => DECK[card] as Card),
        ways: 0,
      });
      group.ways += ways;
    }
  }
  return groups.filter((group) => group !== undefined);
}
