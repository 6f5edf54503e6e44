import { BET_TYPES, resolveRules, warningsOf } from './index.js';

const warningsWith = (patch) => warningsOf(resolveRules('mini-baccarat', 'solo', patch).rules);
const everyBet = Object.fromEntries(BET_TYPES.map((type) => [type, {}]));
const banker = (terms) => ({ bets: { banker: terms } });

test.each([
  { decks: 2, bets: everyBet },
  banker({ pays: 0.95, commissionPercent: 0 }),
  banker({ variant: 'half-on-six' }),
  banker({ variant: 'half-on-six', pays: 0.5 }),
  banker({ variant: 'push-on-three-card-seven', pays: 0.4 }),
  banker({ minStake: 1, maxStake: 2 }),
  { sideBetsUntilRound: 128 },
  { reshuffle: 'cut-card' },
  { reshuffle: 'cut-card', decks: 6, sideBetsUntilRound: 30 },
  {
    reshuffle: 'cut-card',
    sideBetsUntilRound: 128,
    bets: { 'player-dragon-bonus': null, 'banker-dragon-bonus': null },
  },
])('no warning for %j', (patch) => {
  expect(warningsWith(patch)).toEqual([]);
});

test.each([
  ['commission-twice', banker({ pays: 0.95 }), /pays 0\.95, and a commission of 5%/],
  ['commission-twice', banker({ pays: 0.96, commissionPercent: 4 }), /pays 0\.96, and a commission of 4%/],
  ['cannot-win', { decks: 1, bets: { 'perfect-pair': {} } }, /perfect-pair when decks is 1/],
  ['cannot-win', { decks: 1, bets: { 'perfect-pairs': {} } }, /perfect-pairs when decks is 1/],
  ['cannot-win', banker({ commissionPercent: 100 }), /banker wins nothing/],
  ['cannot-win', { bets: { big: { minStake: 1, maxStake: 1 } } }, /big wins nothing .* maxStake of 1\./],
  ['variant-pays-more', banker({ variant: 'half-on-six', pays: 0.4 }), /0\.5 .* more than the 0\.4/],
  ['countable', { reshuffle: 'cut-card', sideBetsUntilRound: 128 }, /Set sideBetsUntilRound to 40 or less/],
  ['countable', { reshuffle: 'cut-card', decks: 6, sideBetsUntilRound: 31 }, /after round 30/],
])('%s for %j', (code, patch, message) => {
  expect(warningsWith(patch)).toEqual([{ code, message: expect.stringMatching(message) }]);
});
