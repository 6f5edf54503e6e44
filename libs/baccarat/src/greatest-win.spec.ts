import fc from 'fast-check';
import {
  addGains,
  BANKER_VARIANT_NAMES,
  BANKER_VARIANTS,
  BET_TYPES,
  BETS,
  coupFromCards,
  greatestWin,
  resolveRules,
  settleBet,
} from './index.js';

const rulesWith = (patch) => resolveRules('mini-baccarat', 'dealer', patch).rules;
const wager = (type, amount) => ({ type, amount });
const greatestWinOf = (rules, wagers) => greatestWin(rules, addGains(rules, {}, wagers, 1));

test('losing stakes are not set against the greatest win', () => {
  const wagers = [wager('player', 1000), wager('banker', 1000), wager('player-dragon-bonus', 100)];
  expect(greatestWinOf(rulesWith({}), wagers)).toBe(4000);
  expect(greatestWinOf(rulesWith({}), [])).toBe(0);
});

test('each bet is rounded by itself, and a cancel leaves no trace', () => {
  const rules = rulesWith({});
  const [banker, tie] = [wager('banker', 110), wager('tie', 100)];
  const gains = addGains(rules, {}, [banker, banker, tie], 1);
  expect(addGains(rules, gains, [banker, tie], -1)).toStrictEqual({ banker: { win: 104 } });
  expect(gains).toStrictEqual({ banker: { win: 208 }, tie: { win: 800 } });
});

/** Deals every run of ranks with and without suited pairs, and keeps one coup for each set of outcomes. */
function dealAll() {
  const ranks = [...'A23456789T'];
  const handsOf = ([suit, otherSuit]) => [
    [`T${suit}`, `K${suit}`],
    ...ranks.map((rank) => [rank + suit, rank + suit]),
    ...ranks.flatMap((rank, place) => ranks.slice(place).map((next) => [rank + suit, next + otherSuit])),
  ];
  const judges = [...Object.values(BETS), ...Object.values(BANKER_VARIANTS)].map(({ judge }) => judge);
  const [fromOneDeck, fromMore] = [new Map(), new Map()];

  function deal(cards) {
    const coup = coupFromCards(cards);
    if (!coup) return ranks.forEach((rank) => deal([...cards, rank + suitLeft(cards, rank)]));
    const outcomes = judges.map((judge) => judge(coup)).join();
    fromMore.set(outcomes, coup);
    if (new Set(cards).size === cards.length) fromOneDeck.set(outcomes, coup);
  }
  const suitLeft = (cards, rank) => [...'CDHS'].find((suit) => !cards.includes(rank + suit)) ?? 'C';

  for (const player of handsOf('CD')) {
    for (const banker of handsOf('HS')) deal([player[0], banker[0], player[1], banker[1]]);
  }
  return { fromOneDeck: [...fromOneDeck.values()], fromMore: [...fromMore.values()] };
}

test('the greatest win is that of the best deal, by brute force', () => {
  const { fromOneDeck, fromMore } = dealAll();
  const everyBet = Object.fromEntries(BET_TYPES.map((type) => [type, {}]));
  const amount = fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 1e12 }));
  const wagers = fc.array(fc.record({ type: fc.constantFrom(...BET_TYPES), amount }), { maxLength: 12 });
  const variant = fc.constantFrom(null, ...BANKER_VARIANT_NAMES);

  const property = fc.property(
    fc.constantFrom(1, 2, 8),
    variant,
    wagers,
    wagers,
    (decks, variant, kept, cancelled) => {
      const rules = rulesWith({ decks, bets: { ...everyBet, banker: { variant } } });
      const gainOn = (coup) =>
        kept.reduce((sum, each) => sum + Math.max(0, settleBet(rules, each, coup).payout - each.amount), 0);
      const gains = addGains(rules, addGains(rules, {}, [...cancelled, ...kept], 1), cancelled, -1);
      expect(gains).toEqual(addGains(rules, {}, kept, 1));
      expect(greatestWin(rules, gains)).toBe(Math.max(...(decks === 1 ? fromOneDeck : fromMore).map(gainOn)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
