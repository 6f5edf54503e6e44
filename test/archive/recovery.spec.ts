import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { rowsPathOf } from '../../apps/cli/src/archive/manifest.js';
import { checkpointOf, keyOf, logged, useFiles } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { Postgres, postgresProgram, sql } from '../harness/postgres.js';
import { expectBooksToBalance } from '../support/books.js';
import { bet, describeWithOwnPostgres, useCasino } from '../support/casino.js';
import { avoidMidnight, timeBetween } from './run-archive.js';

const [OLD_KEY, NEW_KEY] = ['11'.repeat(32), '22'.repeat(32)];
const STAKE = 100;

// The role is no superuser, and the tables are not in the schema `public`.
describeWithOwnPostgres('an archive through recoveries and a change of the master key', () => {
  avoidMidnight();
  let server, url;
  const casino = useCasino(async () => {
    server = await Postgres.create({ fsync: 'off' });
    await sql(server.url, 'CREATE ROLE baccarat LOGIN');
    await sql(server.url, 'CREATE DATABASE casino OWNER baccarat');
    url = `postgresql://baccarat@127.0.0.1:${server.port}/casino`;
    return { env: { DATABASE_URL: `${url}?schema=play` } };
  });
  afterAll(() => server.destroy());
  const { operator } = casino;
  const save = useFiles();
  const [folder, copy] = ['archive', 'copy'].map((name) => join(save.folder, name));
  const keys = [];

  const baccarat = (...args) => runCommand(args, casino.env);
  const tryArchive = (before, to) => baccarat('archive', '--before', before, '--to', to, '--allow-recent');
  const manifestOf = (place) => JSON.parse(readFileSync(join(place, 'manifest.json'), 'utf8'));

  async function succeed(running) {
    const { code, stdout, stderr } = await running;
    expect([code, code === 0 ? '' : stdout + stderr]).toEqual([0, '']);
    return stdout;
  }

  /** Plays a hand, and returns a time after it. */
  async function play() {
    await operator.do('/v1/rounds', { tableId: 'own', accountId: 'ann', bets: [bet('player', STAKE)] });
    return timeBetween(casino);
  }

  const verify = async (...args) => succeed(baccarat('verify', '--key', await keyOf(casino), ...args));

  async function expectAllToVerify(place, hands) {
    await logged(casino);
    await verify('--archive', place, '--database');
    const { data } = await operator.read('/v1/reports/revenue');
    expect(data).toMatchObject([{ bets: hands, stakes: `${hands * STAKE}` }]);
  }

  const takeBackup = () => execFileSync(postgresProgram('pg_dump'), ['--clean', url]);

  async function restoreBackup(dump) {
    await casino.instances.at(-1).kill();
    execFileSync(postgresProgram('psql'), ['--set=ON_ERROR_STOP=1', '--quiet', url], { input: dump });
  }

  async function recover() {
    await succeed(baccarat('recover', '--reason', 'The disk failed'));
    await casino.addInstance();
  }

  // The tests read the tables on connections of their own.
  beforeAll(() => (casino.databaseUrl = `${url}?options=-csearch_path%3Dplay`));

  test('after a change of the master key, a run that adds nothing lets the new key verify it all', async () => {
    await casino.account({ id: 'ann' });
    await casino.table('solo', { reshuffle: 'cut-card' }, { id: 'own' });
    const first = await play();
    const kept = save('kept.txt', await checkpointOf(casino));
    keys.push(await keyOf(casino));
    await succeed(tryArchive(first, folder));

    await casino.instances[0].stop();
    casino.env.BACCARAT_MASTER_KEY = `${NEW_KEY},${OLD_KEY}`;
    expect(await tryArchive(await timeBetween(casino), folder)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('again after `baccarat rotate`'),
    });
    await succeed(baccarat('rotate', '--reason', 'It may have leaked'));
    casino.env.BACCARAT_MASTER_KEY = NEW_KEY;
    await casino.addInstance();
    keys.push(await keyOf(casino));
    await succeed(tryArchive(first, folder));
    expect(manifestOf(folder).parts).toHaveLength(1);
    await verify('--archive', folder);
    await succeed(tryArchive(await play(), folder));
    await verify('--archive', folder, '--key', keys[0], '--since', kept);
  });

  test('a backup from before the last run is refused until the recovery, and then catches up', async () => {
    const third = await play();
    // A part's export ends one record after its period.
    await casino.account();
    await logged(casino);
    const backup = takeBackup();
    await succeed(tryArchive(third, folder));
    await play();
    const { files } = manifestOf(folder);

    await restoreBackup(backup);
    for (const refused of [
      await tryArchive(third, folder),
      await baccarat('archive', 'restore', '--since', '2020-01-01', '--from', folder),
    ])
      expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('baccarat recover') });
    await recover();
    keys.push(await keyOf(casino));
    await verify('--archive', folder, '--database', '--key', keys[1]);
    expect(await succeed(tryArchive(third, folder))).toMatch(/Deleted.* 1 settled bet/);
    expect(manifestOf(folder).files).toEqual(files);
    await verify('--archive', folder);

    await succeed(tryArchive(await play(), folder));
    await expectAllToVerify(folder, 4);
  });

  test("each part's export verifies alone with the key that the manifest names", async () => {
    const { parts, files } = manifestOf(folder);
    expect([...new Set(parts.map(({ verifierKey }) => verifierKey))]).toEqual(keys);
    expect(new Set(keys.map((key) => key.split('+')[0])).size).toBe(2);
    for (const { number, verifierKey } of parts) {
      const { path } = files.find((file) => file.part === number && file.path.startsWith('log/'));
      const text = save('part.ndjson', gunzipSync(readFileSync(join(folder, path))));
      await succeed(baccarat('verify', text, '--key', verifierKey));
    }
  });

  test("with a backup that is older than the archive's records, the page's copy takes its place", async () => {
    await play();
    const backup = takeBackup();
    const { length: partsOfBackup } = manifestOf(folder).parts;
    await succeed(tryArchive(await play(), folder));
    // A file in its way stops the next run in the middle of a part.
    const stoppedAt = await play();
    const obstacle = join(folder, rowsPathOf('ledger_entry', stoppedAt.slice(0, 10), partsOfBackup + 2));
    writeFileSync(obstacle, 'Something else');
    expect(await tryArchive(stoppedAt, folder)).toMatchObject({ code: 2 });
    rmSync(obstacle);
    expect(manifestOf(folder).unfinished).toMatchObject({ number: partsOfBackup + 2 });
    const lostKey = await keyOf(casino);
    await restoreBackup(backup);
    await recover();
    const before = await play();
    const refused = await tryArchive(before, folder);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('older than them') });

    const [{ parts: keptParts }] = await casino.sql('SELECT parts FROM archive');
    expect(keptParts).toBe(partsOfBackup);
    cpSync(folder, copy, { recursive: true });
    const manifest = manifestOf(copy);
    for (const path of readdirSync(copy, { recursive: true }))
      if (Number(/part-(\d+)/.exec(path)?.[1]) > keptParts) rmSync(join(copy, path));
    manifest.parts = manifest.parts.filter(({ number }) => number <= keptParts);
    manifest.files = manifest.files.filter(({ part }) => part <= keptParts);
    writeFileSync(join(copy, 'manifest.json'), JSON.stringify({ ...manifest, unfinished: null }));

    await succeed(tryArchive(before, copy));
    await expectAllToVerify(copy, 6);
    await succeed(baccarat('verify', '--archive', folder, '--key', lostKey));
  });

  test('restoring brings back the rounds of every key and origin', async () => {
    await succeed(baccarat('archive', 'restore', '--since', '2020-01-01', '--from', copy));
    expect(await operator.list('/v1/rounds')).toHaveLength(6);
    await expectBooksToBalance(casino, [{ id: 'ann' }]);
    await verify('--database');
  });
});
