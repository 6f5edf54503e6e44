import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { TABLE_FOLDERS } from '../../apps/cli/src/archive/manifest.js';
import { logged } from '../audit/auditor.js';
import { DUCKDB, duckdb, sqlText } from '../harness/duckdb.js';
import { runCommand } from '../harness/instance.js';
import { SEAWEEDFS, startS3 } from '../harness/s3.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';

const PAGE = readFileSync(join(__dirname, '../../docs/archive.md'), 'utf8');
const EXTERNAL_ID = 'name-that-only-the-casino-knows';
/** The reference wallet says this when it is told to fail. */
const WALLET_WORDS = 'Failing on purpose';

/** Returns the page's first block in this language after these words. */
function codeAfter(language, words) {
  expect(PAGE).toContain(words);
  return new RegExp(`\`{3}${language}\n(.*?)\`{3}`, 's').exec(PAGE.slice(PAGE.indexOf(words)))[1];
}

const sqlAfter = (words) => codeAfter('sql', words);

const pick = (row, names) => Object.fromEntries(names.split(' ').map((name) => [name, row[name]]));
const sorted = (rows) => rows.toSorted((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
const withIsoTimes = (row) =>
  JSON.parse(JSON.stringify(row), (name, value) =>
    name.endsWith('At') && value ? new Date(value).toISOString() : value,
  );

async function play(casino, wallet, brand) {
  const { operator } = casino;
  await operator.do('/v1/currencies', { code: 'CHIPS', exponent: 0, play: true });
  const [ann, wes] = [await casino.account({ id: 'ann' }), await brand.launch({ externalId: EXTERNAL_ID })];
  const bettors = [
    [ann, 'EUR'],
    [wes, 'EUR'],
    [await casino.account({ currency: 'JPY' }), 'JPY'],
    [await casino.account({ currency: 'CHIPS' }), 'CHIPS'],
  ];
  for (const [account, currency] of bettors) {
    const table = await casino.table('solo', {}, { currency });
    const path = `/v1/shoes/${(await account.do('/v1/shoes', { tableId: table.id })).id}/rounds`;
    for (let round = 0; round < 6; round++) {
      if (round === 3)
        await operator.change(`/v1/tables/${table.id}`, { rules: { bets: { tie: { pays: 9 } } } });
      const bets = [bet('player', 500), bet('banker', 333 + round), bet('tie', 100)];
      await account.do(path, { bets, clientSeed: `é "${round}" 😀` });
    }
  }

  const { table, path } = await casino.dealerRound();
  await ann.do(`${path}/bets`, { bets: [bet('player', 700), bet('banker', 101)] });
  for (const account of [ann, wes]) {
    const { bets } = await account.do(`${path}/bets`, { bets: [bet('banker', 400), bet('tie', 150)] });
    await account.do(`/v1/bets/${bets[1].id}/cancel`);
  }
  brand.wallet.misbehave(wes, 'debit', { refuse: 'insufficient-funds' });
  await wes.post(`${path}/bets`, { bets: [bet('player', 100)] });
  brand.wallet.behave(wes);
  await operator.do(`${path}/deal`);

  const voided = `/v1/rounds/${(await operator.do(`/v1/tables/${table.id}/rounds`)).id}`;
  for (const account of [ann, wes]) await account.do(`${voided}/bets`, { bets: [bet('player', 250)] });
  const val = await casino.account({ wallet: 'operator' });
  await val.do(`${voided}/bets`, { bets: [bet('banker', 200)] });
  const faults = [{ fail: true }];
  wallet.faults.set(val.id, () => faults.pop());
  await operator.do(`${voided}/void`, { reason: 'The camera failed' });
  await operator.do('/v1/accounts/ann/transfers', { kind: 'withdrawal', amount: 5000, reference: 'w-1' });
  await operator.do('/v1/accounts/ann/transfers', {
    kind: 'adjustment',
    amount: -25,
    reason: "Ann's fee, 5 €",
  });
  await Promise.all([brand.wallet.quiet(wes), wallet.quiet(val)]);
}

/** What the API answers from the database. It leaves play money out of a report unless the request names it. */
async function askApi({ auditor }) {
  const report = async (path) => [
    ...(await auditor.read(path)).data,
    ...(await auditor.read(`${path}&currency=CHIPS`)).data,
  ];
  return {
    revenue: await report('/v1/reports/revenue?groupBy=month&timeZone=Europe/Malta'),
    rtp: await report('/v1/reports/rtp?format=json'),
    ledger: await auditor.list('/v1/accounts/ann/ledger'),
    rounds: await auditor.list('/v1/rounds'),
    bets: await auditor.list('/v1/bets'),
    settlements: await auditor.list('/v1/settlements'),
    calls: await auditor.list('/v1/wallet-transactions'),
  };
}

(DUCKDB ? describeOnPostgres : describe.skip)('an archive in DuckDB', () => {
  let s3;
  beforeAll(async () => (s3 = SEAWEEDFS && (await startS3())));
  afterAll(() => s3?.stop());
  const { casino, wallet } = useCasinoWithWallet();
  const addBrand = useBrands(casino);
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-queries-'));
  let api;

  async function archiveTo(url, env = {}) {
    const args = ['archive', '--before', new Date().toISOString(), '--to', url, '--allow-recent'];
    expect(await runCommand(args, { ...casino.env, ...env })).toMatchObject({ code: 0 });
  }

  beforeAll(async () => {
    await play(casino, wallet, await addBrand());
    api = await askApi(casino);
    await logged(casino);
    await sleep(2);
    await archiveTo(folder);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  async function expectTheApisFigures(location, options?) {
    const run = (heading) => duckdb(location + sqlAfter('Then name the tables') + sqlAfter(heading), options);

    const revenueFields = 'month currency bets stakes payouts refunds commission grossGamingRevenue';
    const revenue = await run('### Revenue by month');
    expect(sorted(revenue)).toEqual(sorted(api.revenue.map((line) => pick(line, revenueFields))));
    expect(new Set(revenue.map(({ currency }) => currency))).toEqual(new Set(['CHIPS', 'EUR', 'JPY']));
    expect(revenue.reduce((sum, { refunds }) => sum + Number(refunds), 0)).toBe(2 * 150 + 2 * 250 + 200);

    const entryFields = 'sequence createdAt kind amount balanceAfter roundId reference reason';
    const entries = api.ledger.toSorted((a, b) => a.sequence - b.sequence);
    expect((await run("### One account's history")).map(withIsoTimes)).toEqual(
      entries.map((entry) => pick(entry, entryFields)),
    );

    const rtpFields = 'tableId rulesVersion type currency rounds bets turnover payouts actualRtp';
    expect(await run('### Return by bet').then(sorted)).toEqual(
      sorted(api.rtp.map((line) => pick(line, rtpFields))).map((line) => ({
        ...line,
        actualRtp: expect.closeTo(line.actualRtp, 5),
      })),
    );
  }

  test("the page's queries give the API's figures from a folder", () =>
    expectTheApisFigures(sqlAfter('Tell DuckDB where').replace("'/srv/baccarat-archive'", sqlText(folder))));

  async function rowsIn(name) {
    const rows = await duckdb(`SELECT to_json(found)::VARCHAR AS json FROM '${name}/*/*.parquet' found`, {
      folder,
    });
    return rows.map(({ json }) => withIsoTimes(JSON.parse(json)));
  }

  test("each row has the API's fields and values, and the day of its folder", async () => {
    const flatRounds = api.rounds.map(({ result, proof, void: voided, beacon, ...round }) => ({
      ...round,
      ...proof,
      ...(result && { playerCards: result.player.cards, playerTotal: result.player.total }),
      ...(result && { bankerCards: result.banker.cards, bankerTotal: result.banker.total }),
      ...(result && { winner: result.winner, natural: result.natural }),
      ...(voided && { voidCause: voided.cause, voidBy: voided.by, voidReason: voided.reason }),
      day: round.finishedAt.slice(0, 10),
    }));
    const expected = {
      rounds: flatRounds,
      bets: api.bets.map(({ settlement, ...placed }) => placed),
      settlements: api.settlements,
      'wallet-transactions': api.calls.map(({ lastError, ...call }) => call),
    };
    const byId = (rows) => rows.toSorted((a, b) => a.id.localeCompare(b.id));
    for (const [name, rows] of Object.entries(expected))
      expect(byId(await rowsIn(name))).toMatchObject(byId(rows));
    const ledger = (await rowsIn('ledger')).filter(({ accountId }) => accountId === 'ann');
    expect(byId(ledger)).toMatchObject(byId(api.ledger));
  });

  test("no file holds an externalId or a wallet's words", async () => {
    expect(JSON.stringify(api.calls)).toContain(WALLET_WORDS);
    expect(JSON.stringify(await casino.auditor.list('/v1/accounts'))).toContain(EXTERNAL_ID);

    const texts = [readFileSync(join(folder, 'manifest.json'), 'utf8')];
    for (const path of readdirSync(folder, { recursive: true }))
      if (path.endsWith('.gz')) texts.push(gunzipSync(readFileSync(join(folder, path))).toString());
    for (const name of Object.values(TABLE_FOLDERS)) texts.push(JSON.stringify(await rowsIn(name)));
    expect(texts.filter((text) => text.includes('The camera failed'))).toHaveLength(2);
    expect(texts.filter((text) => text.includes(EXTERNAL_ID) || text.includes(WALLET_WORDS))).toEqual([]);
  });

  (SEAWEEDFS ? test : test.skip)("the page's queries give the API's figures from S3", async () => {
    // A database whose history is all back can start another archive.
    const restore = ['archive', 'restore', '--since', '2020-01-01', '--from', folder];
    expect(await runCommand(restore, casino.env)).toMatchObject({ code: 0 });
    await archiveTo(`s3://${s3.bucket}/baccarat`, s3.env);
    const python = codeAfter('python', 'For S3, use').replace('casino-history', s3.bucket);
    await expectTheApisFigures('', { s3, python });
  });
});
