import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { COUNT_TOTALS_AGAIN } from '../support/totals.js';

const casino = useCasino();
const { operator, auditor } = casino;

const keys = {};
const accounts = {};

const revenue = async (query, caller = auditor) => (await caller.read(`/v1/reports/revenue?${query}`)).data;
const pick = (lines, ...names) => lines.map((line) => names.map((name) => line[name]));

/** Plays a shared round with a stake for each owner, and moves its settlements to `time`. */
async function playAt(time, tableId, stakes) {
  const round = await operator.do(`/v1/tables/${tableId}/rounds`);
  for (const [owner, amount] of Object.entries(stakes)) {
    const bets = [bet('player', amount)];
    await operator.do(`/v1/rounds/${round.id}/bets`, { accountId: accounts[owner].id, bets });
  }
  await operator.do(`/v1/rounds/${round.id}/deal`);
  const timeInId = Date.parse(time).toString(16).padStart(12, '0');
  await casino.sql(`
    SET session_replication_role = replica;
    UPDATE settlement SET "settledAt" = '${time}', id = ('${timeInId}' || right(replace(id::text, '-', ''), 20))::uuid
    WHERE "betId" IN (SELECT id FROM bet WHERE "roundId" = '${round.id}');
    ${COUNT_TOTALS_AGAIN}`);
}

beforeAll(async () => {
  for (const id of ['one', 'two']) await casino.table('dealer', {}, { id });
  for (const id of ['north', 'south']) {
    await operator.do('/v1/brands', { id });
    const terms = { name: id, scopes: ['read', 'play', 'cashier'], brandId: id };
    keys[id] = casino.as((await operator.do('/v1/keys', terms)).key);
    accounts[id] = await keys[id].do('/v1/accounts', {
      externalId: 'ann',
      currency: 'EUR',
      wallet: 'internal',
    });
    await keys[id].do(`/v1/accounts/${accounts[id].id}/transfers`, { kind: 'deposit', amount: 100_000 });
  }
  accounts.house = await casino.account({ id: 'ann' });
});

describeOnPostgres('groupBy', () => {
  beforeAll(async () => {
    await playAt('2025-01-15T12:00:00Z', 'one', { north: 100, south: 200, house: 400 });
    // In Malta these are 00:30 and 06:00 on 1 February.
    await playAt('2025-01-31T23:30:00Z', 'two', { north: 800 });
    await playAt('2025-02-01T05:00:00Z', 'one', { north: 1600, south: 3200 });
  });

  test.each([
    [
      '',
      [
        ['2025-01-15', null, 'one', null, 3, '700'],
        ['2025-01-31', null, 'two', null, 1, '800'],
        ['2025-02-01', null, 'one', null, 2, '4800'],
      ],
    ],
    [
      'groupBy=Brand,+MONTH,brand',
      [
        [null, '2025-01', null, 'north', 2, '900'],
        [null, '2025-01', null, 'south', 1, '200'],
        [null, '2025-01', null, null, 1, '400'],
        [null, '2025-02', null, 'north', 1, '1600'],
        [null, '2025-02', null, 'south', 1, '3200'],
      ],
    ],
    [
      'groupBy=table',
      [
        [null, null, 'one', null, 5, '5500'],
        [null, null, 'two', null, 1, '800'],
      ],
    ],
    [
      'groupBy=day,month,table,brand&brandId=south&to=2025-02-01',
      [['2025-01-15', '2025-01', 'one', 'south', 1, '200']],
    ],
  ])('"%s" sums each bet once, and leaves the rest null', async (query, lines) => {
    expect(pick(await revenue(query), 'day', 'month', 'tableId', 'brandId', 'bets', 'stakes')).toEqual(lines);
  });

  test.each([
    ['timeZone=UTC', { '2025-01': '1500', '2025-02': '4800' }],
    ['timeZone=Europe/Malta', { '2025-01': '700', '2025-02': '5600' }],
    ['timeZone=Europe/Malta&dayStartsAt=06:00', { '2025-01': '1500', '2025-02': '4800' }],
    ['timeZone=Europe/Malta&dayStartsAt=06:01', { '2025-01': '6300' }],
  ])('a month is made of gaming days, with %s', async (query, stakes) => {
    expect(pick(await revenue(`groupBy=month&${query}`), 'month', 'stakes')).toEqual(Object.entries(stakes));
  });

  test("a brand's key gets only its own lines, and the CSV ends with the month and the brand", async () => {
    const { text } = await keys.south.get('/v1/reports/revenue?groupBy=month,brand&format=csv');
    expect(text.trim().split('\r\n')).toEqual([
      'day,tableId,currency,bets,stakes,payouts,refunds,commission,grossGamingRevenue,month,brandId',
      expect.stringMatching(/^,,EUR,1,200,.*,2025-01,south$/),
      expect.stringMatching(/^,,EUR,1,3200,.*,2025-02,south$/),
    ]);
  });
});

test.each(['week', '', 'day,', 'day;table', 'day&groupBy=table'])('groupBy=%s is refused', async (value) => {
  const { status, body } = await auditor.get(`/v1/reports/revenue?groupBy=${value}`);
  expect([status, body.errors[0].field]).toEqual([400, 'groupBy']);
});

describe('a filter that names nothing is refused', () => {
  async function expectMissing(caller, path, what) {
    const response = await caller.get(`/v1/${path}`);
    expect([path, verdictOf(response), response.body.detail]).toEqual([
      path,
      '404 not-found',
      `There is no ${what}. Check the id.`,
    ]);
  }

  test.each(['rtp', 'revenue', 'reconciliation', 'voids'])('by %s', async (name) => {
    for (const path of [`reports/${name}?format=json`, `reports/${name}?format=csv`]) {
      await expectMissing(auditor, `${path}&brandId=North`, 'brand North');
      await expectMissing(keys.north, `${path}&brandId=south`, 'brand south');
      await expectMissing(auditor, `${path}&currency=EURO`, 'currency EURO');
      if (name !== 'reconciliation') await expectMissing(auditor, `${path}&tableId=three`, 'table three');
      expect(verdictOf(await keys.north.get(`/v1/${path}&brandId=north&currency=usd`))).toBe('200');
    }
  });

  test('as an account', async () => {
    await expectMissing(auditor, 'reports/revenue?accountId=Ann', 'account Ann');
    await expectMissing(auditor, 'accounts/Ann/statement', 'account Ann');
    await expectMissing(keys.north, 'reports/revenue?accountId=ann', 'account ann');
    await expectMissing(auditor, 'reports/revenue?accountId=ann&brandId=north', 'account ann');
    expect(await revenue('accountId=ann&to=2020-01-01')).toEqual([]);
  });

  test('as a table that is closed to the brand, unless the brand has played there', async () => {
    const { table, path } = await casino.dealerRound();
    const stake = { accountId: accounts.north.id, bets: [bet('player', 100)] };
    await operator.do(`${path}/bets`, stake);
    await operator.do(`${path}/deal`);
    const next = await operator.do(`/v1/tables/${table.id}/rounds`);
    await operator.do(`/v1/rounds/${next.id}/bets`, stake);
    await operator.do(`/v1/rounds/${next.id}/void`, { reason: 'Misdeal' });
    const reports = ['revenue', 'rtp', 'voids'].map((name) => `reports/${name}?tableId=${table.id}`);
    const readAll = () => Promise.all(reports.map((report) => keys.north.read(`/v1/${report}`)));
    const before = await readAll();
    for (const { data } of before) expect(data).not.toEqual([]);

    await operator.do('/v1/brands', { id: 'west' });
    await operator.change(`/v1/tables/${table.id}`, { brandIds: ['west'] });
    expect(await readAll()).toEqual(before);
    for (const report of reports) {
      await expectMissing(keys.south, report, `table ${table.id}`);
      await expectMissing(auditor, `${report}&brandId=south`, `table ${table.id}`);
    }
  });
});
