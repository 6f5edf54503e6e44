import {
  ANN,
  bet,
  PIT_BOSS,
  PLAYER_WINS,
  SERVICE,
  StackedCasino,
  staking,
} from '../../../test/support/stacked-casino.js';
import {
  advanceTable,
  cancelBet,
  changeAccount,
  changeTable,
  voidRound,
  sharedBetRequest,
  soloBetRequest,
} from './index.js';

function betting(rules = {}, mode = 'dealer') {
  const casino = new StackedCasino().withAccount('ann', { balance: 50_000 }).withTable(mode, rules);
  const round =
    mode === 'timed' ? casino.run(advanceTable('table'), SERVICE).rows('round')[0] : casino.openRound();
  return { casino, round, place: (...bets) => staking(sharedBetRequest(round.id, 'ann', bets)) };
}

const onPlayer = bet('player', 100);

test('bets take their stake, and note what they could pay', () => {
  const { casino, round, place } = betting();
  const bets = [bet('banker', 1000), bet('tie', 100)];
  const { facts, rows } = casino.run(place(...bets), ANN);
  const ledger = [{ sequence: 2, kind: 'stake', amount: -1100, balanceAfter: 48_900 }];
  expect(facts).toMatchObject([{ type: 'bets-placed', roundId: round.id, by: undefined, bets, ledger }]);
  expect(rows('bet')).toMatchObject(bets.map((each) => ({ ...each, currency: 'EUR', debitId: null })));
  expect(casino.account()).toMatchObject({ balance: 48_900, openStakes: 1100, openExposure: 1950 + 900 });
});

test('a cancel refunds one bet once, and names the key that asked', () => {
  const { casino, place } = betting();
  const [first] = casino.run(place(bet('player', 300), bet('tie', 100)), ANN).rows('bet');
  const { facts, rows } = casino.run(cancelBet(first), PIT_BOSS);
  expect(facts).toMatchObject([{ type: 'bet-cancelled', by: 'pit-boss', bets: [{ id: first.id }] }]);
  expect(rows('settlement')).toMatchObject([{ outcome: 'refund', refundCause: 'cancel', payout: 300 }]);
  expect(rows('ledger_entry')).toMatchObject([{ kind: 'refund', amount: 300, by: 'pit-boss' }]);
  expect(casino.account()).toMatchObject({ balance: 49_900, openStakes: 100, openExposure: 900 });
  expect(casino.refusalOf(cancelBet(first), ANN)).toBe('bet-finished');
});

test('limits and house rules count the bets that are held, and a cancel is no way round them', () => {
  const { casino, place } = betting({ maxStake: 500, oppositeBets: false, sideBetNeedsMainBet: true });
  const [main, side] = casino.run(place(bet('player', 400), bet('player-dragon-bonus', 100))).rows('bet');
  expect(casino.refusalOf(place(bet('player', 101)))).toBe('stake-out-of-range');
  expect(casino.refusalOf(place(bet('banker', 100)))).toBe('bets-not-allowed-together');
  expect(casino.refusalOf(cancelBet(main))).toBe('bets-not-allowed-together');
  casino.run(cancelBet(side));
  casino.run(cancelBet(main));
  expect(casino.run(place(bet('banker', 500))).types).toEqual(['bets-placed']);
});

test('a round keeps the rules with which it opened', () => {
  const { casino, place } = betting();
  casino.run(changeTable('table', { rules: { minStake: 500 } }));
  expect(casino.run(place(onPlayer)).types).toEqual(['bets-placed']);
});

test('a timed round takes bets and cancels until just before closesAt', () => {
  const { casino, place } = betting({}, 'timed');
  casino.wait(14.999);
  const [held] = casino.run(place(onPlayer), ANN).rows('bet');
  casino.wait(0.001);
  expect(casino.refusalOf(place(onPlayer), ANN)).toBe('betting-closed');
  expect(casino.refusalOf(cancelBet(held), ANN)).toBe('betting-closed');
});

test.each([
  ['betting-closed', (round) => voidRound(round, 'Camera')],
  ['account-suspended', () => changeAccount('ann', 'suspended', null)],
  ['table-not-open', () => changeTable('table', { status: 'paused' })],
])('%s comes before any fault of the bets', (code, earlier) => {
  const { casino, round, place } = betting();
  casino.run(earlier(round));
  expect(casino.refusalOf(place(bet('player', 1)), ANN)).toBe(code);
});

test('an account has 200 bets in a round, cancelled ones included', () => {
  const { casino, place } = betting();
  for (let count = 0; count < 10; count++) {
    const [first] = casino.run(place(...Array(20).fill(onPlayer))).rows('bet');
    casino.run(cancelBet(first));
  }
  expect(casino.refusalOf(place(onPlayer))).toBe('limit-reached');
});

test('a round has 100,000 bets', () => {
  const { casino, round, place } = betting();
  casino.state.put(['round', { ...round, totals: { ...round.totals, bets: 99_999 } }]);
  expect(casino.refusalOf(place(onPlayer, onPlayer))).toBe('table-full');
  casino.run(cancelBet(casino.run(place(onPlayer)).rows('bet')[0]));
  expect(casino.refusalOf(place(onPlayer))).toBe('table-full');
});

test("only a key learns that another account's solo round exists", () => {
  const casino = new StackedCasino().withAccount().withAccount('bob').withTable('solo').stack(PLAYER_WINS);
  const [round] = casino
    .run(staking(soloBetRequest(casino.startShoe().id, 'ann', [onPlayer], '')), ANN)
    .rows('round');
  const command = staking(sharedBetRequest(round.id, 'bob', [onPlayer]));
  expect(casino.refusalOf(command, { ...ANN, accountId: 'bob' })).toBe('not-found');
  expect(casino.refusalOf(command, PIT_BOSS)).toBe('wrong-table-mode');
});
