import { logged, recordsOf } from '../audit/auditor.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { operations } from '../support/contract.js';
import { parse } from '../support/csv.js';
import { useCasinoWithWallet } from '../support/wallet.js';

const { casino } = useCasinoWithWallet();
const { operator, auditor } = casino;

const transfer = ({ id }, kind, amount, fields = {}) =>
  operator.do(`/v1/accounts/${id}/transfers`, { kind, amount, ...fields });
const keyWith = async (name, scopes, brandId?) =>
  casino.as((await operator.do('/v1/keys', { name, scopes, brandId })).key);
const faultOf = ({ status, body }) => `${status} ${body.errors?.[0].field}`;

let brandKey;

beforeAll(async () => {
  await operator.do('/v1/brands', { id: 'north' });
  brandKey = await keyWith('north', ['read', 'play', 'cashier'], 'north');
});

describe('transfers', () => {
  let ann, branded, fee;

  beforeAll(async () => {
    ann = await casino.account({ id: 'ann', balance: 0 });
    branded = await brandKey.do('/v1/accounts', { externalId: 'u-1', currency: 'JPY' });
    await transfer(ann, 'deposit', 1000, { reference: 'r 1' });
    await transfer(branded, 'deposit', 200, { reference: 'r 1' });
    const shoe = await ann.do('/v1/shoes', { tableId: (await casino.table('solo')).id });
    await ann.do(`/v1/shoes/${shoe.id}/rounds`, { bets: [bet('player', 100)] });
    fee = await transfer(ann, 'adjustment', -30, { reason: '=1+1, "a fee"' });
    await transfer(branded, 'withdrawal', 4, { reference: 'r 10' });
  });

  const amounts = async (caller, query) =>
    (await caller.list(`/v1/transfers?${query}`, 1)).map(({ amount }) => amount);

  test.each([
    ['', [-4, -30, 200, 1000]],
    ['order=asc', [1000, 200, -30, -4]],
    ['accountId=ann', [-30, 1000]],
    ['brandId=north', [-4, 200]],
    ['kind=Adjustment', [-30]],
    ['reference=r+1', [200, 1000]],
    ['reference=r+1&accountId=ann&kind=deposit', [1000]],
    ['to=2020-01-01', []],
  ])('with "%s" are %j', async (query, expected) => expect(await amounts(auditor, query)).toEqual(expected));

  test('are ledger entries with their currency', async () => {
    expect(await auditor.list(`/v1/transfers?accountId=ann&from=${fee.createdAt}`)).toEqual([
      { ...fee, currency: 'EUR' },
    ]);
  });

  test("of a brand's key are its own", async () => {
    expect(await amounts(brandKey, '')).toEqual([-4, 200]);
    expect(await amounts(brandKey, 'reference=r+1')).toEqual([200]);
    expect(await amounts(brandKey, 'accountId=ann')).toEqual([]);
    expect(parse((await brandKey.get('/v1/transfers?format=csv')).text)).toMatchObject([
      { amount: '-4', currency: 'JPY', brandId: 'north' },
      { amount: '200' },
    ]);
  });

  test('are closed to a token and to a key that may not read, and have no stakes', async () => {
    expect(verdictOf(await ann.get('/v1/transfers'))).toBe('403 forbidden');
    expect(verdictOf(await (await keyWith('till', ['cashier'])).get('/v1/transfers'))).toBe('403 forbidden');
    expect(faultOf(await auditor.get('/v1/transfers?kind=stake'))).toBe('400 kind');
  });

  test('a ledger can be downloaded as a file, with every field', async () => {
    const entries = await ann.list('/v1/accounts/ann/ledger');
    const rows = parse((await ann.get('/v1/accounts/ann/ledger?format=csv')).text);
    expect(rows.map(({ id }) => id)).toEqual(entries.map(({ id }) => id));
    expect(Object.keys(rows[0]).sort()).toEqual([...Object.keys(fee), 'currency'].sort());
    expect(Object.entries(rows[0]).at(-1)).toEqual(['currency', 'EUR']);
    expect(rows[0]).toMatchObject({ amount: '-30', reason: `'=1+1, "a fee"`, roundId: '' });
    expect(verdictOf(await brandKey.get('/v1/accounts/ann/ledger?format=csv'))).toBe('404 not-found');
  });
});

/** Bets at a new dealer table, and returns the round's path. */
async function stake(account, currency, ...bets) {
  const table = await casino.table('dealer', {}, { currency });
  const path = `/v1/rounds/${(await operator.do(`/v1/tables/${table.id}/rounds`)).id}`;
  await account.do(`${path}/bets`, { bets });
  return path;
}

test('minPayout finds the settlements that paid at least so much of one currency', async () => {
  for (const currency of ['SEK', 'NOK']) {
    const account = await casino.account({ currency });
    const path = await stake(account, currency, bet('player', 499), bet('tie', 500), bet('banker', 9000));
    await operator.do(`${path}/void`, { reason: 'So that the payouts are known' });
  }
  const found = async (query) =>
    (await auditor.list(`/v1/settlements?${query}`, 1)).map(
      ({ payout, currency }) => `${payout} ${currency}`,
    );
  expect(await found('minPayout=500&currency=sek')).toEqual(['9000 SEK', '500 SEK']);
  expect(await found('minPayout=9001&currency=SEK')).toEqual([]);
  expect(await found('currency=NOK')).toEqual(['9000 NOK', '500 NOK', '499 NOK']);
  expect(await brandKey.list('/v1/settlements?minPayout=1&currency=SEK')).toEqual([]);
  expect(faultOf(await auditor.get('/v1/settlements?minPayout=500'))).toBe('400 currency');
  expect(faultOf(await auditor.get('/v1/settlements?minPayout=5.00&currency=SEK'))).toBe('400 minPayout');
});

test("revenue can be filtered to one account's bets", async () => {
  const [account, other] = [
    await casino.account({ currency: 'DKK' }),
    await casino.account({ currency: 'DKK' }),
  ];
  const path = await stake(account, 'DKK', bet('tie', 300));
  await other.do(`${path}/bets`, { bets: [bet('tie', 500)] });
  await operator.do(`${path}/void`, { reason: 'No cards' });
  const revenue = `/v1/reports/revenue?accountId=${account.id}`;
  expect((await auditor.read(revenue)).data).toMatchObject([{ bets: 1, stakes: '300', refunds: '300' }]);
  expect(verdictOf(await brandKey.get(revenue))).toBe('404 not-found');
});

test('every route with a period reads a time without an offset in timeZone, and asks for one', async () => {
  const { id: tableId } = await casino.table('solo');
  const paths = operations
    .filter(({ parameters = [] }) => parameters.some(({ name }) => name === 'from'))
    .map(({ path }) => path.replace('accounts/{id}', 'accounts/ann').replace('{id}', tableId));
  expect(paths).toEqual(expect.arrayContaining(['/v1/rounds', '/v1/audit/export', '/v1/reports/rtp']));
  for (const path of paths) {
    // 06:00 in Tokyo is before this end, and in UTC after it.
    const period = `${path}?from=2026-01-01T06:00&to=2026-01-01T00:00Z`;
    const [inTokyo, nowhere] = [
      await operator.get(`${period}&timeZone=Asia/Tokyo`),
      await operator.get(period),
    ];
    expect([path, inTokyo.status, nowhere.body.errors]).toEqual([
      path,
      200,
      [{ field: 'from', message: expect.stringContaining('give a timeZone') }],
    ]);
  }
});

describe('a statement', () => {
  const statementOf = (account, query = '') => account.read(`/v1/accounts/${account.id}/statement?${query}`);

  test('adds up, and agrees with the ledger and the reconciliation', async () => {
    const account = await casino.account({ currency: 'CHF', balance: 10_000 });
    const voided = await stake(account, 'CHF', bet('tie', 300));
    const { createdAt: from } = await transfer(account, 'deposit', 5000);
    await operator.do(`${voided}/void`, { reason: 'A refund in the period, of a stake before it' });
    await transfer(account, 'withdrawal', 700);
    await transfer(account, 'adjustment', -25, { reason: 'A fee' });
    const dealt = await stake(account, 'CHF', bet('player', 1000), bet('banker', 1000));
    const { result } = await operator.do(`${dealt}/deal`);
    await stake(account, 'CHF', bet('player', 150));
    const { createdAt: to, balanceAfter } = await transfer(account, 'deposit', 1);

    const [payouts, closingBalance] = result.winner === 'banker' ? ['1950', '14075'] : ['2000', '14125'];
    const expected = {
      currency: 'CHF',
      openingBalance: '9700',
      deposits: '5000',
      withdrawals: '700',
      adjustments: '-25',
      stakes: '2150',
      payouts,
      refunds: '300',
      closingBalance,
    };
    const period = `from=${from}&to=${to}`;
    expect(await statementOf(account, period)).toEqual(expected);
    expect(String(balanceAfter - 1)).toBe(closingBalance);
    expect((await auditor.read(`/v1/reports/reconciliation?currency=CHF&${period}`)).data).toMatchObject([
      expected,
    ]);
    expect(await statementOf(account)).toMatchObject({
      openingBalance: '0',
      closingBalance: `${balanceAfter}`,
    });
  });

  test('has no balances with an operator wallet', async () => {
    const account = await casino.account({ wallet: 'operator' });
    await operator.do(`${await stake(account, 'EUR', bet('tie', 300))}/void`, { reason: 'No cards' });
    expect(await statementOf(account)).toMatchObject({
      openingBalance: null,
      stakes: '300',
      refunds: '300',
      closingBalance: null,
    });
  });

  test("is not for another account's token, or another brand's key", async () => {
    const [account, other] = [await casino.account(), await casino.account()];
    const path = `/v1/accounts/${account.id}/statement`;
    const responses = [await auditor.get(path), await other.get(path), await brandKey.get(path)];
    expect(responses.map(verdictOf)).toEqual(['200', '404 not-found', '404 not-found']);
  });

  describeOnPostgres('of a long ledger', () => {
    test('is exact beyond 2^53', async () => {
      const account = await casino.account({ currency: 'HUF', balance: 0 });
      await casino.sql(`
        INSERT INTO ledger_entry (id, sequence, amount, "createdAt", "accountId", kind)
        SELECT ('01900000000070008000' || lpad(to_hex(n), 12, '0'))::uuid, n, 9000000000001 * (n % 2 * 2 - 1), now(),
          '${account.id}', (ARRAY['withdrawal', 'deposit'])[n % 2 + 1]
        FROM generate_series(1, 4002) n;
        UPDATE account SET "ledgerSequence" = 4002 WHERE id = '${account.id}'`);
      expect(await statementOf(account)).toMatchObject({
        openingBalance: '0',
        deposits: '18009000000002001',
        withdrawals: '18009000000002001',
      });
    });
  });
});

describeOnPostgres("an account's records", () => {
  let entries, sharedId;

  beforeAll(async () => {
    const [account, twin] = [await casino.account({ id: 'e_e' }), await casino.account({ id: 'eve' })];
    const play = ({ id }) => account.do(`/v1/shoes/${id}/rounds`, { bets: [bet('player', 100)] });
    const [slow, quick] = [await casino.table('solo'), await casino.table('solo')];
    // One shoe stays live while others, of several lengths, start and finish.
    const slowShoe = await account.do('/v1/shoes', { tableId: slow.id });
    for (const rounds of [2, 0, 3, 1]) {
      const shoe = await account.do('/v1/shoes', { tableId: quick.id });
      for (let count = 0; count < rounds; count++) await play(shoe);
      await play(slowShoe);
      await account.do(`/v1/shoes/${shoe.id}/finish`);
    }
    const path = await stake(twin, 'EUR', bet('tie', 100));
    await account.do(`${path}/bets`, { bets: [bet('tie', 100)] });
    await transfer(twin, 'adjustment', 1, { reason: '"accountId":"e_e"' });
    await logged(casino);
    sharedId = (await operator.do(`${path}/deal`)).id;
    await logged(casino);
    entries = (await recordsOf(casino)).map((record, index) => ({ index, record }));
  });

  const list = async (query) => (await auditor.read(`/v1/audit/entries?${query}`)).data;
  const own = (isWanted = Boolean) =>
    entries.filter(({ record }) => record.accountId === 'e_e' && isWanted(record));

  test('come in order from any start', async () => {
    expect(await list('accountId=e_e')).toEqual(own());
    const rounds = own(({ type }) => type === 'solo-round');
    expect(rounds).toHaveLength(10);
    for (const { index: start } of own()) {
      const nextThree = (all) => all.filter(({ index }) => index >= start).slice(0, 3);
      expect(await list(`accountId=e_e&start=${start}&limit=3`)).toEqual(nextThree(own()));
      expect(await list(`accountId=e_e&start=${start}&limit=3&type=solo-round`)).toEqual(nextThree(rounds));
    }
  });

  test('can be filtered by type, round or period', async () => {
    const inRound = own(({ roundId }) => roundId === sharedId);
    expect(inRound.map(({ record }) => record.type)).toEqual(['bets-placed', 'bets-settled']);
    expect(await list(`accountId=e_e&roundId=${sharedId}`)).toEqual(inRound);
    const [solo] = own(({ type }) => type === 'solo-round');
    expect(await list(`accountId=e_e&roundId=${solo.record.roundId}`)).toEqual([solo]);
    expect(await list(`accountId=nobody&roundId=${solo.record.roundId}`)).toEqual([]);
    expect(await list('accountId=e_e&type=transfer')).toEqual(own(({ type }) => type === 'transfer'));
    expect(await list(`accountId=e_e&from=${inRound[1].record.loggedAt}`)).toEqual([inRound[1]]);
    expect(await list(`accountId=e_e&to=${inRound[1].record.loggedAt}`)).toEqual(own().slice(0, -1));
    expect(await list('accountId=nobody')).toEqual([]);
  });

  test('need the scope audit', async () => {
    expect(verdictOf(await brandKey.get('/v1/audit/entries?accountId=e_e'))).toBe('403 forbidden');
    expect(verdictOf(await (await keyWith('log', ['audit'])).get('/v1/audit/entries?limit=1000'))).toBe(
      '200',
    );
  });
});
