import { checkBets, resolveRules } from './index.js';

const wagers = (amounts) => Object.entries(amounts).map(([type, amount]) => ({ type, amount }));
const DRAGON = 'player-dragon-bonus';

test.each([
  [{}, {}, { player: 100, banker: 1_000_000, [DRAGON]: 100 }, undefined],
  [{}, {}, { player: 99 }, 'stake-out-of-range'],
  [{}, { player: 999_901 }, { player: 100 }, 'stake-out-of-range'],
  [{ bets: { tie: { minStake: 10 } } }, {}, { tie: 10 }, undefined],
  [{}, {}, { small: 100 }, 'bet-not-offered'],
  [{ sideBetsUntilRound: 10 }, {}, { [DRAGON]: 100 }, undefined],
  [{ sideBetsUntilRound: 9 }, {}, { [DRAGON]: 100 }, 'bet-not-offered'],
  [{ sideBetsUntilRound: 9 }, {}, { tie: 100 }, undefined],
  [{ oppositeBets: false }, { banker: 100 }, { player: 100 }, 'bets-not-allowed-together'],
  [{ sideBetNeedsMainBet: true }, { tie: 100 }, { [DRAGON]: 100 }, 'bets-not-allowed-together'],
  [{ sideBetNeedsMainBet: true }, { banker: 100 }, { [DRAGON]: 100 }, undefined],
])('in round 10 under %j, holding %j and adding %j: %s', (patch, held, wanted, code) => {
  const { rules } = resolveRules('mini-baccarat', 'dealer', patch);
  expect(checkBets(rules, 10, wagers(held), wagers(wanted))?.code).toBe(code);
});
