import { StackedCasino, START } from '../../../test/support/stacked-casino.js';
import { changeAccount, issueToken, loggedPartOf, openAccount, revokeTokens } from './index.js';

test.each([
  ['EUR', 'internal', 2, 0],
  ['JPY', 'operator', 0, null],
])('an account opens in %s with the %s wallet', (currency, wallet, currencyExponent, balance) => {
  const { facts, rows } = new StackedCasino().run(openAccount({ accountId: 'ann', currency, wallet }));
  expect(facts).toMatchObject([{ type: 'account-opened', at: START, currency, wallet, by: 'pit-boss' }]);
  expect(rows('account')).toMatchObject([
    { id: 'ann', status: 'active', currencyExponent, balance, ledgerSequence: 0, createdAt: START },
  ]);
});

test("only an account's terms are logged, and one that is left out is null in its row", () => {
  const terms = { accountId: 'ann', currency: 'EUR', wallet: 'internal' };
  const { facts, rows } = new StackedCasino().run(
    openAccount({ ...terms, externalId: 'auth0|1', email: 'ann@example.com' }),
  );
  expect(loggedPartOf(facts[0])).toEqual({
    type: 'account-opened',
    version: 1,
    at: START,
    ...terms,
    by: 'pit-boss',
  });
  expect(rows('account')).toMatchObject([{ externalId: 'auth0|1', brandId: null }]);
  expect(rows('account')[0]).not.toHaveProperty('email');
});

test('an id is used once', () => {
  const casino = new StackedCasino().withAccount();
  const again = openAccount({ accountId: 'ann', currency: 'USD', wallet: 'internal' });
  expect(casino.refusalOf(again)).toBe('already-exists');
});

test('a suspension is recorded once, however often it is asked for', () => {
  const casino = new StackedCasino().withAccount();
  const { facts, rows } = casino.run(changeAccount('ann', 'suspended', 'Self-excluded'));
  const change = { accountId: 'ann', before: 'active', after: 'suspended', reason: 'Self-excluded' };
  expect(facts).toMatchObject([{ type: 'account-status', by: 'pit-boss', ...change }]);
  expect(rows('status_change')).toMatchObject([{ tableId: null, ...change }]);
  expect(casino.account()).toMatchObject({ status: 'suspended', balance: 10_000 });
  expect(casino.run(changeAccount('ann', 'suspended', null)).facts).toEqual([]);
});

test('each revocation starts a new epoch, and issuing a token does not', () => {
  const casino = new StackedCasino().withAccount();
  casino.run(revokeTokens('ann'));
  expect(casino.run(revokeTokens('ann')).facts).toMatchObject([{ type: 'tokens-revoked', tokenEpoch: 2 }]);
  casino.run(issueToken('ann', 60));
  expect(casino.account().tokenEpoch).toBe(2);
});

test('an unknown account is not found', () => {
  const commands = [changeAccount('bob', 'active', null), issueToken('bob', 60), revokeTokens('bob')];
  expect(commands.map((each) => new StackedCasino().refusalOf(each))).toEqual(Array(3).fill('not-found'));
});
