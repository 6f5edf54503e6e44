import { SECOND_OPERATOR_KEY } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator } = casino;

test.each([
  ['eur', 'EUR', 2],
  ['JPY', 'JPY', 0],
  ['Kwd', 'KWD', 3],
  ['IQD', 'IQD', 3],
  ['XCG', 'XCG', 2],
])('an account in %s shows %s with %i decimals', async (given, currency, currencyExponent) => {
  const account = await operator.do('/v1/accounts', { id: `Case.kept:${given}`, currency: given });
  const expected = { id: `Case.kept:${given}`, currency, currencyExponent, wallet: 'internal', balance: 0 };
  expect(account).toMatchObject({ ...expected, openStakes: 0, status: 'active' });
  expect(await operator.read(`/v1/accounts/${account.id}`)).toEqual(account);
  expect(verdictOf(await operator.post('/v1/accounts', { id: account.id, currency }))).toBe(
    '409 already-exists',
  );
});

test('an operator wallet is refused when the service has none', async () => {
  const { body } = await operator.post('/v1/accounts', {
    id: 'elsewhere',
    currency: 'EUR',
    wallet: 'operator',
  });
  expect(body.errors).toEqual([{ field: 'wallet', message: expect.stringContaining('BACCARAT_WALLET_URL') }]);
});

test('transfers make a ledger that says who moved what', async () => {
  const account = await casino.account({ balance: 0 });
  const path = `/v1/accounts/${account.id}/transfers`;
  const reason = 'Robert\'); DROP TABLE account;--\n"quoted" \\ $1';
  const entries = [
    await operator.do(path, { kind: 'DEPOSIT', amount: 1000, reference: 'bank-7' }),
    await casino.as(SECOND_OPERATOR_KEY).do(path, { kind: 'withdrawal', amount: 300 }),
    await operator.do(path, { kind: 'adjustment', amount: -50, reason }),
    await operator.do(path, { kind: 'withdrawal', all: true }),
  ];
  expect(entries).toMatchObject([
    { sequence: 1, kind: 'deposit', amount: 1000, balanceAfter: 1000, by: 'pit-boss', reference: 'bank-7' },
    { sequence: 2, kind: 'withdrawal', amount: -300, balanceAfter: 700, by: 'cashier', reference: null },
    { sequence: 3, kind: 'adjustment', amount: -50, balanceAfter: 650, reason },
    { sequence: 4, kind: 'withdrawal', amount: -650, balanceAfter: 0 },
  ]);
  expect(await account.list(`/v1/accounts/${account.id}/ledger?order=asc`, 3)).toEqual(entries);
  expect(await account.read(`/v1/accounts/${account.id}/ledger/${entries[2].id}`)).toEqual(entries[2]);
});

test.each([
  ['422 insufficient-funds', { kind: 'withdrawal', amount: 101 }],
  ['422 insufficient-funds', { kind: 'adjustment', amount: -101, reason: 'Too much' }],
  ['400 invalid-request', { kind: 'adjustment', amount: 5 }],
  ['400 invalid-request', { kind: 'adjustment', amount: 0, reason: 'Nothing' }],
  ['400 invalid-request', { kind: 'withdrawal', amount: -5 }],
  ['400 invalid-request', { kind: 'deposit', amount: 0 }],
  ['400 invalid-request', { kind: 'deposit', all: true }],
  ['400 invalid-request', { kind: 'withdrawal', all: true, amount: 5 }],
  ['400 invalid-request', { kind: 'withdrawal', all: false }],
])('%s for %j', async (verdict, transfer) => {
  const account = await casino.account({ balance: 100 });
  expect(verdictOf(await operator.post(`/v1/accounts/${account.id}/transfers`, transfer))).toBe(verdict);
  expect(await casino.balanceOf(account)).toBe(100);
});

test('revoking ends the existing tokens, but not those issued later', async () => {
  const { account, path } = await casino.solo();
  const hand = { bets: [bet('tie', 100)] };
  await account.do(path, hand, 'before');
  expect((await operator.delete(`/v1/accounts/${account.id}/tokens`)).status).toBe(204);

  const attempts = [account.post(path, hand), account.post(path, hand, 'before'), account.get('/v1/rounds')];
  expect((await Promise.all(attempts)).map(verdictOf)).toEqual(Array(3).fill('401 unauthenticated'));
  const { token } = await operator.do(`/v1/accounts/${account.id}/tokens`);
  expect(verdictOf(await casino.as(token).post(path, hand))).toBe('201');
});

test('a token expires, and one that is altered never works', async () => {
  const account = await casino.account();
  const { token } = await operator.do(`/v1/accounts/${account.id}/tokens`, { ttlSeconds: 1 });
  await eventually(
    async () => (await casino.as(token).get('/v1/tables')).body.detail?.includes('expired') ?? false,
  );

  const [header, claims, signature] = account.secret.split('.');
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const otherClaims = encode({ ...JSON.parse(Buffer.from(claims, 'base64url')), sub: 'other' });
  for (const altered of [`${header}.${otherClaims}.${signature}`, `${encode({ alg: 'none' })}.${claims}.`]) {
    expect(verdictOf(await casino.as(altered).get('/v1/tables'))).toBe('401 unauthenticated');
  }
});
