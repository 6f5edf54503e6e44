import { ANN, bet, StackedCasino, staking } from '../../../test/support/stacked-casino.js';
import { sharedBetRequest, transfer } from './index.js';

const move = (kind, amount, reason = null, accountId = 'ann') =>
  transfer({ accountId, kind, amount, reference: 'slip-7', reason });

test.each([
  ['deposit', 500, 500, 10_500],
  ['withdrawal', 500, -500, 9500],
  ['withdrawal', 'all', -10_000, 0],
  ['adjustment', 1, 1, 10_001],
  ['adjustment', -10_000, -10_000, 0],
])('given 10,000, a %s of %s moves %d and leaves %d', (kind, asked, amount, balanceAfter) => {
  const casino = new StackedCasino().withAccount();
  const { facts, rows } = casino.run(move(kind, asked, 'Asked'));
  const entry = { sequence: 2, kind, amount, balanceAfter };
  const notes = { reference: 'slip-7', reason: 'Asked', by: 'pit-boss' };
  expect(facts).toMatchObject([{ type: 'transfer', currency: 'EUR', ledger: [entry], ...notes }]);
  expect(rows('ledger_entry')).toMatchObject([{ ...entry, ...notes, roundId: null }]);
  expect(casino.account()).toMatchObject({ balance: balanceAfter, ledgerSequence: 2 });
});

test.each([
  ['insufficient-funds', 'withdrawal', 10_001, null, 'ann'],
  ['insufficient-funds', 'adjustment', -10_001, 'Error', 'ann'],
  ['insufficient-funds', 'withdrawal', 'all', null, 'empty'],
  ['wrong-wallet', 'deposit', 1, null, 'remote'],
  ['not-found', 'deposit', 1, null, 'nobody'],
  ['invalid-request', 'deposit', 0, null, 'ann'],
  ['invalid-request', 'deposit', 1e12 + 1, null, 'ann'],
  ['invalid-request', 'deposit', 'all', null, 'ann'],
  ['invalid-request', 'withdrawal', -1, null, 'ann'],
  ['invalid-request', 'adjustment', 0, 'Error', 'ann'],
  ['invalid-request', 'adjustment', 1, null, 'ann'],
  ['invalid-request', 'payout', 1, null, 'ann'],
])('%s: a %s of %s with reason %s for %s', (code, ...terms) => {
  const casino = new StackedCasino().withAccount().withAccount('empty', { balance: 0 });
  expect(casino.withAccount('remote', { wallet: 'operator' }).refusalOf(move(...terms))).toBe(code);
});

test('a deposit leaves room for what open bets could pay', () => {
  const casino = new StackedCasino().withAccount('ann', { balance: 0 }).withTable('dealer');
  for (let count = 0; count < 999; count++) casino.run(move('deposit', 1e12));
  // 100 on tie can come back as 900.
  casino.run(staking(sharedBetRequest(casino.openRound().id, 'ann', [bet('tie', 100)])), ANN);
  expect(casino.refusalOf(move('deposit', 1e12 - 799))).toBe('balance-limit');
  casino.run(move('deposit', 1e12 - 800));
  expect(casino.account()).toMatchObject({ balance: 1e15 - 900, openExposure: 900 });
});
