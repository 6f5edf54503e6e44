import { countOutcomes, findBetWithoutEdge, oddsOfBet, resolveRules } from './index.js';

const rulesWith = (patch) => resolveRules('mini-baccarat', 'solo', patch).rules;
const COMMON_DRAGON = { pays: { by4: 1, by5: 2, by6: 4, by7: 6, by8: 10, by9: 30 } };

test.each([
  [8, 2292252566437888, 2230518282592256, 475627426473216],
  [6, 403095751234560, 392220492728832, 83552962932288],
  [1, 6737232640, 6548674432, 1372227328],
])('the published counts of %i decks', (decks, win, lose, push) => {
  expect(Object.fromEntries(countOutcomes(rulesWith({ decks }), 'banker'))).toEqual({ win, lose, push });
});

test.each([
  ['by9', 18409431764992, 15390342909952],
  ['by8', 34097645543424, 28305092784128],
  ['by7', 89590261473280, 79517099278336],
  ['by6', 141238897317888, 119200072366080],
  ['by5', 166169165987840, 157275882332160],
  ['by4', 186780352174080, 201147167287296],
  ['natural', 812685054124032, 812685054124032],
  ['push', 89325908267520, 89325908267520],
])('the published Dragon Bonus counts: %s', (outcome, player, banker) => {
  expect(countOutcomes(rulesWith({}), 'player-dragon-bonus').get(outcome)).toBe(player);
  expect(countOutcomes(rulesWith({}), 'banker-dragon-bonus').get(outcome)).toBe(banker);
});

test.each([
  ['player', {}, '1.2351'],
  ['banker', {}, '1.0579'],
  ['tie', {}, '14.3596'],
  ['player-dragon-bonus', {}, '2.4996'],
  ['banker-dragon-bonus', {}, '8.5305'],
  ['player-dragon-bonus', COMMON_DRAGON, '2.6517'],
  ['banker-dragon-bonus', COMMON_DRAGON, '9.3731'],
  ['player-pair', {}, '10.3614'],
  ['banker-pair', {}, '10.3614'],
  ['either-pair', {}, '13.7099'],
  ['perfect-pair', {}, '13.0294'],
  ['small', {}, '5.2829'],
  ['big', {}, '4.3457'],
  ['banker-six', {}, '16.6836'],
  ['banker-three-card-seven', {}, '7.6113'],
  ['player-three-card-eight', {}, '10.1876'],
  ['banker-two-card-six', {}, '14.3325'],
  ['banker-three-card-six', {}, '15.2533'],
  ['tie-on-six', {}, '30.7354'],
  ['player-seven', {}, '18.2961'],
  ['perfect-pairs', {}, '8.0470'],
  ['banker', { variant: 'half-on-six' }, '1.4581'],
  ['banker', { variant: 'push-on-three-card-seven' }, '1.0183'],
])('the house edge of %s on %j is %s%%', (type, terms, percent) => {
  const { houseEdge } = oddsOfBet(rulesWith({ bets: { [type]: terms } }), type);
  expect((houseEdge * 100).toFixed(4)).toBe(percent);
});

test('the standard deviation of Tie is that of a 9-unit coin', () => {
  const p = 475627426473216 / 4998398275503360;
  expect(oddsOfBet(rulesWith({}), 'tie').standardDeviation).toBeCloseTo(9 * Math.sqrt(p * (1 - p)), 12);
});

test('one deck has no perfect pair, and 3 pairs in 51', () => {
  const rules = rulesWith({ decks: 1, bets: { 'perfect-pair': {}, 'player-pair': {} } });
  expect(oddsOfBet(rules, 'perfect-pair').houseEdge).toBe(1);
  expect(oddsOfBet(rules, 'player-pair').outcomes[0].probability).toBeCloseTo(3 / 51, 14);
});

test.each([
  [{}, undefined],
  [{ bets: { tie: { pays: 9 } } }, undefined],
  [{ bets: { tie: { pays: 10 } } }, 'tie'],
  [{ bets: { banker: { commissionPercent: 0 } } }, 'banker'],
  [{ decks: 1, bets: { 'player-pair': { pays: 16 } } }, 'player-pair'],
])('the bet without an edge in %j is %s', (patch, type) => {
  expect(findBetWithoutEdge(rulesWith(patch))?.type).toBe(type);
});
