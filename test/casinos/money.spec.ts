import { download, keyOf, logged, verify } from '../audit/auditor.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator } = casino;

const LARGEST = 1e12;
const CURRENCIES = {
  JPY: { minStake: 10, maxStake: 5000, bets: { tie: { maxStake: 50 } }, maxWinPerAccount: 4000 },
  FUN: { minStake: 1, maxStake: 1000 },
  GWEI: { minStake: 1, maxStake: LARGEST },
};

const report = async (name, query) => (await operator.read(`/v1/reports/${name}?${query}`)).data;
const pick = (lines, ...names) => lines.map((line) => names.map((name) => line[name]));

beforeAll(async () => {
  await operator.do('/v1/currencies', { code: 'gwei', exponent: 9 });
  await operator.do('/v1/currencies', { code: 'FUN', exponent: 0, play: true });
});

describe('currencies', () => {
  test('any caller reads them, and their accounts have their decimals', async () => {
    const account = await casino.account({ currency: 'GWEI' });
    expect(pick(await account.list('/v1/currencies?order=asc', 1), 'code', 'exponent', 'play')).toEqual([
      ['GWEI', 9, false],
      ['FUN', 0, true],
    ]);
    expect(await account.read('/v1/currencies/fun')).toMatchObject({ code: 'FUN', play: true });
    expect(await account.read(`/v1/accounts/${account.id}`)).toMatchObject({ currencyExponent: 9 });
  });

  test.each([
    [{ code: 'FUN' }, '409 already-exists'],
    ...[
      { code: 'EUR' },
      { code: 'XAU' },
      { code: 'B' },
      { code: 'B-C' },
      { exponent: 10 },
      { exponent: -1 },
      { play: 1 },
    ].map((fields) => [fields, '400 invalid-request']),
  ])('%j gets %s', async (fields, verdict) => {
    expect(verdictOf(await operator.post('/v1/currencies', { code: 'NEW', exponent: 2, ...fields }))).toBe(
      verdict,
    );
  });

  test('a table takes only those that exist, and not its own again', async () => {
    const { id } = await casino.table('solo');
    for (const code of ['NONE', 'EUR']) {
      const { body } = await operator.patch(`/v1/tables/${id}`, {
        rules: { currencies: { [code]: CURRENCIES.FUN } },
      });
      expect(body.errors).toMatchObject([{ field: `rules.currencies.${code}` }]);
    }
  });
});

describe('a table with several currencies', () => {
  const accounts = {};
  beforeAll(async () => {
    for (const currency of ['EUR', 'JPY', 'FUN', 'USD'])
      accounts[currency] = await casino.account({ currency });
  });

  async function roundWithBets() {
    const made = await casino.dealerRound({ currencies: CURRENCIES });
    for (const [currency, amount] of Object.entries({ EUR: 200, JPY: 30, FUN: 4 }))
      await accounts[currency].do(`${made.path}/bets`, { bets: [bet('player', amount)] });
    return made;
  }

  test('each has its own limits and totals', async () => {
    const { path } = await roundWithBets();
    const place = async (currency, ...bets) =>
      verdictOf(await accounts[currency].post(`${path}/bets`, { bets }));
    expect(await place('USD', bet('player', 200))).toBe('422 currency-mismatch');
    expect(await place('EUR', bet('banker', 30))).toBe('422 stake-out-of-range');
    expect(await place('JPY', bet('tie', 51))).toBe('422 stake-out-of-range');
    expect(await place('JPY', bet('player', 3971))).toBe('422 limit-reached');
    expect([await place('JPY', bet('player', 3970)), await place('EUR', bet('player', 9000))]).toEqual([
      '201',
      '201',
    ]);
    expect((await accounts.USD.read(`${path}/totals`)).data).toEqual([
      { currency: 'EUR', bettors: 1, stakes: { player: 9200 }, greatestWin: 9200 },
      { currency: 'FUN', bettors: 1, stakes: { player: 4 }, greatestWin: 4 },
      { currency: 'JPY', bettors: 1, stakes: { player: 4000 }, greatestWin: 4000 },
    ]);
  });

  test('reports keep them apart, and leave play money out unless it is named', async () => {
    const { table, path } = await roundWithBets();
    await operator.do(`${path}/deal`);
    for (const [name, column] of Object.entries({ revenue: 'stakes', rtp: 'turnover' })) {
      const lines = async (query = '') =>
        pick(await report(name, `tableId=${table.id}${query}`), 'currency', column);
      expect(await lines()).toEqual([
        ['EUR', '200'],
        ['JPY', '30'],
      ]);
      expect(await lines('&currency=JPY')).toEqual([['JPY', '30']]);
      expect(await lines('&currency=FUN')).toEqual([['FUN', '4']]);
    }
    expect(pick(await report('reconciliation', ''), 'currency', 'difference')).toEqual(
      ['EUR', 'GWEI', 'JPY', 'USD'].map((currency) => [currency, '0']),
    );
    expect(await report('reconciliation', 'currency=FUN')).toMatchObject([
      { deposits: '100000', stakes: '8', difference: '0' },
    ]);
  });

  test("a void has a line for each, and a solo shoe's is its owner's", async () => {
    const { table, path } = await roundWithBets();
    await operator.do(`${path}/void`, { reason: 'Misdeal' });
    const lines = async (query, limit?) =>
      pick(await operator.list(`/v1/reports/voids?${query}`, limit), 'currency', 'bets', 'refunds');
    for (const limit of [1, 10])
      expect(await lines(`tableId=${table.id}`, limit)).toEqual([
        ['EUR', 1, '200'],
        ['JPY', 1, '30'],
      ]);
    expect(await lines(`tableId=${table.id}&currency=FUN`)).toEqual([['FUN', 1, '4']]);

    const solo = await casino.solo({ currencies: CURRENCIES }, { currency: 'JPY' });
    await solo.account.do(`/v1/shoes/${solo.shoe.id}/finish`);
    expect(await lines(`tableId=${solo.table.id}`)).toEqual([['JPY', 0, '0']]);
  });

  test('the largest amounts stay exact', async () => {
    const { table, account, path } = await casino.solo(
      { currencies: CURRENCIES },
      { currency: 'GWEI', balance: LARGEST },
    );
    for (let times = 0; times < 20; times++)
      await operator.do(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount: LARGEST });
    const stake = BigInt(LARGEST - 1);
    let net = 0n;
    for (let times = 0; times < 20; times++) {
      const { round } = await account.do(path, { bets: [bet('banker', Number(stake))] });
      net += { banker: (stake * 95n) / 100n, player: -stake, tie: 0n }[round.result.winner];
    }
    expect(BigInt(await casino.balanceOf(account))).toBe(21n * BigInt(LARGEST) + net);
    expect(await report('rtp', `tableId=${table.id}`)).toMatchObject([
      { currency: 'GWEI', turnover: String(20n * stake), payouts: String(20n * stake + net) },
    ]);
    expect(await report('reconciliation', 'currency=GWEI')).toMatchObject([{ difference: '0' }]);
  });
});

describe('win limits', () => {
  const bets = [bet('player', 1000), bet('banker', 1000), bet('player-dragon-bonus', 100)];

  test("a solo hand may stand to win the account's limit, and no more", async () => {
    const { table, account, path } = await casino.solo({ maxWinPerAccount: 4000 });
    const { round } = await account.do(path, { bets });
    expect(verdictOf(await account.get(`/v1/rounds/${round.id}/totals`))).toBe('409 wrong-table-mode');
    await operator.change(`/v1/tables/${table.id}`, { rules: { maxWinPerAccount: 3999 } });
    expect(verdictOf(await account.post(path, { bets }))).toBe('422 limit-reached');
    await operator.change(`/v1/tables/${table.id}`, { rules: { maxWinPerAccount: null } });
    expect(verdictOf(await account.post(path, { bets }))).toBe('201');
  });

  test('a round at its win limit takes bets on other outcomes, and more bets after a cancel', async () => {
    const { path } = await casino.dealerRound({ maxWinPerRound: 4000 });
    const [ann, bob, cyd] = [await casino.account(), await casino.account(), await casino.account()];
    const place = async (one) => verdictOf(await bob.post(`${path}/bets`, { bets: [one] }));
    const [small] = (await cyd.do(`${path}/bets`, { bets: bets.slice(0, 1) })).bets;
    const [, large] = (await ann.do(`${path}/bets`, { bets: bets.slice(1) })).bets;
    expect([await place(bet('player', 100)), await place(bet('banker', 3000))]).toEqual([
      '422 table-full',
      '201',
    ]);
    for (const caller of [ann, operator])
      expect(verdictOf(await caller.post(`/v1/bets/${large.id}/cancel`))).toBe('409 bet-not-cancellable');
    await cyd.do(`/v1/bets/${small.id}/cancel`);
    expect(await place(bet('player', 100))).toBe('201');
    expect((await bob.read(`${path}/totals`)).data).toEqual([
      {
        currency: 'EUR',
        bettors: 2,
        stakes: { player: 100, banker: 4000, 'player-dragon-bonus': 100 },
        greatestWin: 3800,
      },
    ]);
  });
});

test('the bets on sixes, sevens and perfect pairs pay as their rule cards say', async () => {
  const wins = (result, side, total) =>
    result.winner === side && result[side].total === total && result[side].cards.length;
  const pays = {
    'banker-two-card-six': (result) => ({ 2: 22 })[wins(result, 'banker', 6)],
    'banker-three-card-six': (result) => ({ 3: 50 })[wins(result, 'banker', 6)],
    'tie-on-six': ({ player, banker }) => (player.total === 6 && banker.total === 6 ? 35 : undefined),
    'player-seven': (result) => ({ 2: 6, 3: 15 })[wins(result, 'player', 7)],
    'perfect-pairs': ({ player, banker }) =>
      ({ 1: 25, 2: 200 })[[player, banker].filter(({ cards }) => cards[0] === cards[1]).length],
  };
  const types = Object.keys(pays);
  const rules = { bets: Object.fromEntries(types.map((type) => [type, {}])) };
  const { table, account } = await casino.solo(rules, { balance: 10_000_000 });
  const odds = (await account.read(`/v1/tables/${table.id}/odds`)).bets;
  expect(types.map((type) => (odds.find((one) => one.type === type).houseEdge * 100).toFixed(4))).toEqual([
    '14.3325',
    '15.2533',
    '30.7354',
    '18.2961',
    '8.0470',
  ]);

  // The rarest wins about one hand in fifty.
  const won = new Set();
  for (let shoe; won.size < types.length;) {
    shoe ??= await account.do('/v1/shoes', { tableId: table.id });
    const { round, bets } = await account.do(`/v1/shoes/${shoe.id}/rounds`, {
      bets: types.map((type) => bet(type, 100)),
    });
    const expected = types.map((type) => 100 * ((pays[type](round.result) ?? -1) + 1));
    expect(bets.map(({ settlement }) => settlement.payout)).toEqual(expected);
    for (const { type, settlement } of bets) if (settlement.payout > 0) won.add(type);
    if (round.lastInShoe) shoe = undefined;
  }
  expect((await report('rtp', `tableId=${table.id}`)).map(({ type }) => type).sort()).toEqual(types.sort());
});

test('the log of all this play verifies', async () => {
  await logged(casino);
  const exported = await download(casino.auditor, '/v1/audit/export');
  expect(await verify(exported, await keyOf(casino))).toMatchObject({ ok: true, failures: [] });
});
