import coups from '../../../test/vectors/coups.json';
import { cardsInDealOrder, coupFromCards, dealCoup, defaultRules, settleBet } from './index.js';

const card = (points) => `${'TA23456789'[points]}S`;
const deal = (...points) => dealCoup(() => card(points.shift() ?? 0));

describe('the drawing table', () => {
  // A row for each Banker total, a column for each value of Player's third card.
  const table = [
    'DDDDDDDDDD',
    'DDDDDDDDDD',
    'DDDDDDDDDD',
    'DDDDDDDD-D',
    '--DDDDDD--',
    '----DDDD--',
    '------DD--',
    '----------',
  ];
  const cells = table.flatMap((row, total) => [...row].map((cell, third) => [total, third, cell === 'D']));

  test.each(cells)('Banker on %i against a third card of %i draws: %s', (total, third, draws) => {
    expect(deal(0, total, 0, 0, third).banker.cards).toHaveLength(draws ? 3 : 2);
  });

  test.each([...[...'DDDDDD----'].entries()])('Player on %i: %s', (total, cell) => {
    expect(deal(total, 7, 0, 0).player.cards).toHaveLength(cell === 'D' ? 3 : 2);
  });

  test.each([...[...'DDDDDD----'].entries()])('Banker on %i when Player stood: %s', (total, cell) => {
    expect(deal(6, total, 0, 0).banker.cards).toHaveLength(cell === 'D' ? 3 : 2);
  });

  test.each([8, 9])('a natural %i on either side stops both', (total) => {
    expect(cardsInDealOrder(deal(total, 0, 0, 0))).toHaveLength(4);
    expect(cardsInDealOrder(deal(0, total, 0, 0))).toHaveLength(4);
  });
});

test.each(coups)('$why', ({ cardsInDealOrder: cards, amount, result, settlements }) => {
  const coup = coupFromCards(cards);
  expect(coup).toEqual(result);
  expect(cardsInDealOrder(coup)).toEqual(cards);
  for (const [type, expected] of Object.entries(settlements)) {
    expect(settleBet(defaultRules('mini-baccarat', 'solo'), { type, amount }, coup)).toEqual(expected);
  }
});

test('too few or too many cards make no coup', () => {
  expect(coupFromCards(['KC', 'KD', '2H', '3S'])).toBeNull();
  expect(coupFromCards(['KC', 'KD', '9H', '3S', '2C'])).toBeNull();
});
