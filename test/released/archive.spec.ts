import { begin, checkpointOf, linesOf, sizeOf, useFiles } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';
import { exportLog, playScenario } from './scenario.js';

const PERIOD = 'from=2020-01-01&to=2100-01-01';
const REPORTS = [
  `/v1/reports/rtp?${PERIOD}`,
  `/v1/reports/revenue?${PERIOD}`,
  `/v1/reports/revenue?${PERIOD}&tableId=pit`,
  `/v1/reports/revenue?${PERIOD}&timeZone=Asia/Kathmandu`,
];
const LISTS = [
  '/v1/rounds',
  '/v1/bets',
  '/v1/settlements',
  '/v1/accounts/ann/ledger',
  '/v1/accounts/wes/ledger',
];
const EMBEDDED = { DATABASE_URL: undefined, BACCARAT_MASTER_KEY: undefined };

describe.each(RELEASES)('archiving what $version stored', (released) => {
  const release = useRelease(released);
  describeOnPostgres('in PostgreSQL, after an upgrade and a start', () =>
    testArchiving(released, release, { isStartedFirst: true }),
  );
  if (released.version === '0.1.0')
    describeOnPostgres('in PostgreSQL, as the first command', () => testArchiving(released, release, {}));
  else
    describe('in a data folder, as the first command', () =>
      testArchiving(released, release, { env: EMBEDDED }));
});

function testArchiving({ version }, release, { env = {}, isStartedFirst = false }) {
  const { casino, wallet } = useCasinoWithWallet({ instances: 0, timeoutMs: 10_000, env });
  const save = useFiles();
  const folder = `${save.folder}/archive`;
  const old = {};
  let played, rows;

  const readAll = (paths, read) => Promise.all(paths.map(async (path) => [path, await read(path)]));
  const readReports = () => readAll(REPORTS, async (path) => (await casino.operator.read(path)).data);
  const readLists = () => readAll(LISTS, (path) => casino.operator.list(path));
  const recordsIn = (log) => linesOf(log).flatMap(({ record }) => record ?? []);

  /** The service goes on with a pending wallet call, and no file holds a wallet's words. */
  const readRows = () =>
    readAll(
      [
        ...['round', 'bet', 'settlement', 'ledger_entry'].map((table) => `SELECT * FROM ${table}`),
        `SELECT * FROM wallet_transaction WHERE status <> 'pending'`,
        `SELECT * FROM log_entry WHERE index < ${sizeOf(old.checkpoint)}`,
      ],
      (source) => casino.sql(`SELECT to_jsonb(kept) - 'lastError' AS row FROM (${source}) kept ORDER BY 1`),
    );

  /** Only one process at a time can open a data folder. */
  async function run(...args) {
    if (!casino.databaseUrl) await casino.instances.at(-1).stop();
    const { code, stdout, stderr } = await today.run(args, casino.env);
    expect([code, code === 0 ? '' : stderr]).toEqual([0, '']);
    if (!casino.databaseUrl || casino.instances.length === 1) await casino.addInstance();
    return stdout;
  }

  beforeAll(async () => {
    const instance = await release.join(casino);
    played = await playScenario(casino, wallet, version !== '0.1.0');
    old.log = await exportLog(casino);
    old.checkpoint = await checkpointOf(casino);
    [old.reports, old.lists] = [await readReports(), await readLists()];
    await instance.stop();
    for (const [, lines] of old.reports) expect(lines).not.toEqual([]);
  }, 300_000);

  if (isStartedFirst) {
    test("the reports are the release's own, before the totals are filled and afterwards", async () => {
      expect(await today.run(['upgrade'], casino.env)).toMatchObject({ code: 0 });
      const counted = async () => Number((await casino.sql('SELECT * FROM totals_cursor'))[0].nextIndex);
      const holdingTotals = await begin(casino, 'SELECT FROM totals_cursor FOR UPDATE');
      await casino.addInstance();
      const whileHeld = [await readReports(), await counted()];
      await holdingTotals.commit();
      expect(whileHeld).toMatchObject([old.reports, 0]);

      await eventually(async () => (await counted()) >= sizeOf(old.checkpoint));
      expect(await readReports()).toMatchObject(old.reports);
      rows = await readRows();
    });
  }

  test('history leaves the database, and the reports stay as they were', async () => {
    const before = new Date().toISOString();
    expect(await run('archive', '--before', before, '--to', folder, '--allow-recent')).toMatch(
      /Deleted.* [1-9]\d* rounds/,
    );
    expect(verdictOf(await casino.operator.get(`/v1/rounds/${played.sharedRound.id}`))).toBe('410 archived');
    expect(await readReports()).toMatchObject(old.reports);
  });

  test('the archive verifies, and the log has only grown since a checkpoint of the release', async () => {
    const args = ['--archive', folder, '--since', save('checkpoint', old.checkpoint)];
    const { totals } = await release.verify(casino, save('old.ndjson', old.log));
    expect(await today.verify(casino, ...args)).toMatchObject({ ...HOLDS, totals });
    if (casino.databaseUrl) expect(await today.verify(casino, ...args, '--database')).toMatchObject(HOLDS);
  });

  test('restoring brings back the same records and rows', async () => {
    await run('archive', 'restore', '--since', '2020-01-01', '--from', folder);
    expect([await readLists(), await readReports()]).toMatchObject([old.lists, old.reports]);
    if (isStartedFirst) expect(await readRows()).toEqual(rows);

    const log = await exportLog(casino);
    expect(recordsIn(log).slice(0, recordsIn(old.log).length)).toEqual(recordsIn(old.log));
    const whole = casino.databaseUrl ? '--database' : save('log.ndjson', log);
    expect(await today.verify(casino, whole, '--since', save('checkpoint', old.checkpoint))).toMatchObject(
      HOLDS,
    );

    const { ann, bob, openRound } = played;
    expect(await casino.operator.do(`/v1/rounds/${openRound.id}/deal`)).toMatchObject({ status: 'settled' });
    await expectBooksToBalance(casino, [ann, bob]);
  });
}
