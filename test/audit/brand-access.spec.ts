// Logs in which the house let somebody play, launch or deposit whom the service would have refused.
import {
  changeTable,
  createTable,
  makeBrand,
  makeCurrency,
  makeKey,
  openAccount,
  proposeRules,
  setBrandStatus,
  sharedBetRequest,
  soloHandRequest,
  startSession,
  transfer,
} from '#casino';
import { bet, staking } from '../support/stacked-casino.js';
import { endingWith, forger, judge, LoggedCasino, periodAfter } from './logged-casino.js';

const DEMO = { role: 'key', name: 'demo', brandId: 'north' };
const bets = [bet('player', 100)];
const launch = (accountId, tableId, account?) =>
  startSession({ accountId, tableId, lossLimit: null, realityCheckSeconds: null, ttlSeconds: 60 }, account);
const deposit = (accountId) =>
  transfer({ accountId, kind: 'deposit', amount: 9000, reference: null, reason: null });
const hand = (tableId = 'solo') =>
  staking(soloHandRequest({ tableId, accountId: 'ann', bets, clientSeed: '' }));
const failuresOf = async (records) =>
  (await judge(forger.export(records))).failures.map(({ message }) => message);
const refusedAs = (code) => [expect.stringContaining(code)];

function opened() {
  const casino = new LoggedCasino();
  for (const id of ['north', 'south']) casino.run(makeBrand(id, {}));
  casino.run(makeCurrency({ code: 'FUN', exponent: 0, play: true }));
  casino.run(makeCurrency({ code: 'BTC', exponent: 8, play: false }));
  casino.run(makeKey({ name: 'demo', scopes: ['play'], brandId: 'north', keyHash: 'demo' }));
  casino.withTable('dealer').withTable('solo', {}, 'solo');
  casino.run(openAccount({ accountId: 'ann', currency: 'EUR', brandId: 'north' }));
  casino.run(deposit('ann'));
  casino.run(hand());
  casino.roundId = casino.openRound().id;
  casino.wait(1);
  return casino;
}

/** Logs changes that the service then takes no notice of. */
function logOnly(casino, ...commands) {
  const rows = ['brand', 'game_table'].flatMap((table) => casino.state.all(table).map((row) => [table, row]));
  for (const command of commands) casino.run(command);
  for (const row of rows) casino.state.put(row);
}

const actions = {
  'a hand': () => hand(),
  'a shared bet': ({ roundId }) => staking(sharedBetRequest(roundId, 'ann', bets)),
  'a launch': () => launch('ann', 'solo'),
  'a launch without a table': () => launch('ann', null),
};
const changes = {
  'the brand was suspended': setBrandStatus('north', 'suspended'),
  'it lost the solo table': changeTable('solo', { brandIds: ['south'] }),
  'it lost the shared table': changeTable('table', { brandIds: [] }),
  'the table was closed': changeTable('solo', { status: 'closed' }),
};

test.each([
  ...Object.keys(actions).map((action) => [action, 'the brand was suspended', 'account-suspended']),
  ['a hand', 'it lost the solo table', 'not-found'],
  ['a launch', 'it lost the solo table', 'not-found'],
  ['a shared bet', 'it lost the shared table', 'not-found'],
  ['a launch', 'the table was closed', 'table-not-open'],
])('%s may be logged just after %s, but not an hour later', async (action, change, code) => {
  for (const [seconds, expected] of [
    [1, []],
    [3600, refusedAs(code)],
  ]) {
    const casino = opened();
    logOnly(casino, changes[change]);
    casino.wait(seconds);
    casino.run(actions[action](casino));
    expect(await failuresOf(casino.records)).toEqual(expected);
  }
});

test("a launch that missed two changes of its table's brands verifies in a period that starts between them", async () => {
  const casino = opened();
  casino.wait(3600);
  const first = casino.records.length;
  logOnly(casino, changeTable('solo', { brandIds: ['south'] }), changeTable('solo', { brandIds: [] }));
  casino.run(launch('bob', 'solo', { accountId: 'bob', currency: 'EUR', brandId: 'north' }));
  for (const start of [first - 1, first, first + 1])
    expect([start, (await judge(await periodAfter(casino.records, start))).failures]).toEqual([start, []]);
});

test('a table that was created for other brands was never open to all', async () => {
  const casino = opened();
  const kind = { game: 'mini-baccarat', mode: 'solo', currency: 'EUR' };
  casino.run(
    createTable({ ...kind, tableId: 'vip', name: 'VIP', rules: proposeRules(kind, {}), brandIds: ['north'] }),
  );
  const index = casino.records.length - 1;
  casino.run(launch('ann', 'vip'));
  const withBrands = (after) => casino.records.with(index, { ...casino.records[index], after });
  expect(await failuresOf(casino.records)).toEqual([]);
  expect(await failuresOf(withBrands(['south']))).toEqual(refusedAs('not-found'));
  expect(await failuresOf(withBrands(['nobody']).slice(0, -1))).toEqual(refusedAs('no brand nobody'));
});

test('a launch in a currency that its table lacks fails, unless release 0.2.0 logged it', async () => {
  const casino = opened();
  casino.withAccount('yen', { currency: 'JPY' }).run(launch('yen', null));
  const at = (fields) => failuresOf(endingWith(casino.records, 'session-started', fields));
  expect(await at({ tableId: 'solo', rulesVersion: 1 })).toEqual(refusedAs('currency-mismatch'));
  expect(await at({ tableId: 'solo', rulesVersion: 2 })).toEqual(refusedAs('rules-changed'));
  expect(await at({ tableId: 'solo' })).toEqual([]);
});

test('the scope play allows the first deposit of a new play-money account, and no other', async () => {
  async function depositAfter(currency, between) {
    const casino = opened();
    casino.run(openAccount({ accountId: 'new', currency, brandId: 'north' }), DEMO);
    between(casino);
    casino.run(deposit('new'), DEMO);
    return failuresOf(casino.records);
  }
  expect(await depositAfter('FUN', String)).toEqual([]);
  for (const currency of ['EUR', 'BTC'])
    expect(await depositAfter(currency, String)).toEqual(refusedAs('cashier'));
  expect(await depositAfter('FUN', (casino) => casino.wait(1))).toEqual(refusedAs('cashier'));
  expect(await depositAfter('FUN', (casino) => casino.run(deposit('new'), DEMO))).toEqual(
    refusedAs('cashier'),
  );
});

test("a key that is made through the API cannot change a brand's status, nor a table's brands without the scope", async () => {
  for (const change of ['the brand was suspended', 'it lost the solo table']) {
    const casino = opened();
    casino.run(makeKey({ name: 'till', scopes: ['play', 'cashier'], brandId: null, keyHash: 'till' }));
    casino.run(changes[change], { role: 'key', name: 'till' });
    expect(await failuresOf(casino.records)).toEqual(refusedAs('forbidden'));
  }
});

test('every period of an honest log verifies, though it lacks the brands, accounts and tables before it', async () => {
  const casino = opened();
  for (const command of [
    setBrandStatus('north', 'suspended'),
    openAccount({ accountId: 'bob', currency: 'EUR', brandId: 'north' }),
    setBrandStatus('north', 'active'),
    changeTable('solo', { brandIds: ['south'] }),
    changeTable('solo', {
      brandIds: ['north', 'south'],
      rules: { currencies: { FUN: { minStake: 1, maxStake: 9 } } },
    }),
    hand(),
    launch('ann', 'solo'),
    makeKey({ name: 'late', scopes: ['play'], brandId: 'north', keyHash: 'late' }),
  ]) {
    casino.wait(3600);
    casino.run(command);
  }
  const account = { accountId: 'fun', currency: 'FUN', brandId: 'north', startingBalance: 500 };
  casino.run(launch('fun', 'solo', account), { ...DEMO, name: 'late' });
  expect(await failuresOf(casino.records)).toEqual([]);
  for (let start = 1; start < casino.records.length - 1; start++)
    expect([start, (await judge(await periodAfter(casino.records, start))).failures]).toEqual([start, []]);
});
