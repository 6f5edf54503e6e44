import { coupFromCards, maxPayout, resolveRules, settleBet } from './index.js';

const offering = (type, terms) => resolveRules('mini-baccarat', 'solo', { bets: { [type]: terms } }).rules;

test.each([
  ['a pair in a natural', 'player-pair', {}, '4C KD 4H 3S', 'win', 1200],
  ['a pair that draws', 'player-pair', {}, '2C KD 2H 7S 9C', 'win', 1200],
  ['a pair while the main bets push', 'banker-pair', {}, 'KC 4D 8H 4S', 'win', 1200],
  ['a king and a queen', 'player-pair', {}, 'KC 9D QH KS', 'lose', 0],
  ['a third card that matches', 'player-pair', {}, '2C KD 3H 7S 3C', 'lose', 0],
  ['two pairs, paid once', 'either-pair', {}, '4C 9D 4H 9S', 'win', 600],
  ['a mixed pair', 'perfect-pair', {}, '4C KD 4H 3S', 'lose', 0],
  ['a perfect pair', 'perfect-pair', {}, 'KC 4D 2H 4D', 'win', 2600],
  ['four cards', 'small', {}, '4C KD 4H 3S', 'win', 250],
  ['five cards', 'big', {}, '2C KD 2H 7S 9C', 'win', 154],
  ['a two-card six', 'banker-six', {}, 'KC KD 2H 6S KH', 'win', 1300],
  ['a three-card six', 'banker-six', {}, 'KC KD 2H 2S KH 4C', 'win', 2100],
  ['a tie at six', 'banker-six', {}, 'KC KD 6H 6S', 'lose', 0],
  ['a three-card seven', 'banker-three-card-seven', {}, 'KC KD 6H 2S 5C', 'win', 4100],
  ['a three-card eight', 'player-three-card-eight', {}, 'KC KD 2H 7S 6C', 'win', 2600],
  ['a six', 'banker', { variant: 'half-on-six' }, 'KC KD 2H 6S KH', 'win', 150],
  ['a seven', 'banker', { variant: 'half-on-six' }, 'KC KD 6H 7S', 'win', 200],
  ['a three-card seven', 'banker', { variant: 'push-on-three-card-seven' }, 'KC KD 6H 2S 5C', 'push', 100],
  ['pays that floats get wrong', 'small', { pays: 1.15 }, '4C KD 4H 3S', 'win', 215],
])('%s, on %s %j', (_, type, terms, cards, outcome, payout) => {
  const settlement = settleBet(offering(type, terms), { type, amount: 100 }, coupFromCards(cards.split(' ')));
  expect(settlement).toEqual({ outcome, payout, commission: 0 });
});

test.each([
  ['banker', {}, 101, 196],
  ['player-dragon-bonus', {}, 100, 3100],
  ['tie', { pays: 999.9999 }, 999_999_999_999, 1_000_999_899_998_999],
])('the most that %s %j can pay on %i is %i', (type, terms, amount, most) => {
  expect(maxPayout(offering(type, terms), { type, amount })).toBe(most);
});
