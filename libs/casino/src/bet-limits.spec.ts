import { bet, PLAYER_WINS, StackedCasino, staking } from '../../../test/support/stacked-casino.js';
import { cancelBet, changeTable, dealRound, sharedBetRequest } from './index.js';

function given(rules) {
  const casino = new StackedCasino().withTable('dealer', rules);
  casino.withAccount('ann').withAccount('bob').withAccount('yuki', { currency: 'JPY' });
  const round = casino.openRound();
  const placing = (accountId, ...bets) => staking(sharedBetRequest(round.id, accountId, bets));
  return { casino, round, placing };
}

test("an account's earlier bets count towards its limit, and a cancelled one does not", () => {
  const { casino, placing } = given({ maxWinPerAccount: 4000 });
  casino.run(placing('ann', bet('player', 1000), bet('banker', 1000)));
  const [bonus] = casino.run(placing('ann', bet('player-dragon-bonus', 100))).rows('bet');
  expect(casino.refusalOf(placing('ann', bet('player', 100)))).toBe('limit-reached');
  expect(casino.refusalOf(placing('bob', bet('player', 4000)))).toBe('accepted as bets-placed');
  casino.run(cancelBet(bonus));
  expect(casino.refusalOf(placing('ann', bet('player', 3000)))).toBe('accepted as bets-placed');
});

test("each currency fills the round by itself, and does not take the table's limit", () => {
  const { casino, round, placing } = given({
    maxWinPerRound: 1000,
    currencies: { JPY: { minStake: 1, maxStake: 9000 } },
  });
  casino.run(placing('yuki', bet('player', 9000)));
  casino.run(placing('ann', bet('player', 1000)));
  expect(casino.refusalOf(placing('bob', bet('player', 100)))).toBe('table-full');

  casino.stack(PLAYER_WINS).run(dealRound(round));
  expect(['ann', 'yuki'].map((id) => casino.account(id).balance)).toEqual([11_000, 19_000]);
});

test('an open round keeps the limits and currencies that it began with', () => {
  const { casino, placing } = given({ maxWinPerRound: 1000 });
  const rules = { maxWinPerRound: null, currencies: { JPY: { minStake: 1, maxStake: 9000 } } };
  casino.run(changeTable('table', { rules }));
  expect(casino.refusalOf(placing('ann', bet('player', 1001)))).toBe('table-full');
  expect(casino.refusalOf(placing('yuki', bet('player', 100)))).toBe('currency-mismatch');
});

describe("an account that takes more than half of the round's limit", () => {
  test('cannot cancel any of its bets, though others can cancel theirs', () => {
    const { casino, placing } = given({ maxWinPerRound: 4000, maxWinPerAccount: 3900 });
    const held = casino.run(placing('ann', bet('player', 3800), bet('player', 100))).rows('bet');
    const [other] = casino.run(placing('bob', bet('player', 100))).rows('bet');
    expect([...held, other].map((each) => casino.refusalOf(cancelBet(each)))).toEqual([
      'bet-not-cancellable',
      'bet-not-cancellable',
      'accepted as bet-cancelled',
    ]);
  });

  test.each([
    ['ann', bet('player', 2000), 'accepted as bet-cancelled'],
    ['ann', bet('player', 2001), 'bet-not-cancellable'],
    ['ann', bet('player-dragon-bonus', 100), 'bet-not-cancellable'],
    ['yuki', bet('player', 50), 'accepted as bet-cancelled'],
    ['yuki', bet('player', 51), 'bet-not-cancellable'],
  ])('is judged by its greatest win, in its own currency: %s, %j', (accountId, wager, verdict) => {
    const currencies = { JPY: { minStake: 1, maxStake: 9000, maxWinPerRound: 100 } };
    const { casino, placing } = given({ maxWinPerRound: 4000, currencies });
    const [placed] = casino.run(placing(accountId, wager)).rows('bet');
    expect(casino.refusalOf(cancelBet(placed))).toBe(verdict);
  });
});
