import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { lockFolder } from '#api/database/embedded-lock';
import { Instance, OPERATOR_KEY, runCommand, TEST_SETTINGS } from '../harness/instance.js';
import { eventually, findProgram } from '../harness/processes.js';
import { Caller } from '../support/caller.js';

const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Takes the lock as version 0.2.0 does. */
const lockAsOldVersion = (dataDir) =>
  lockfile.lock(dataDir, { lockfilePath: join(dataDir, 'lock'), stale: 8000, update: 1000 });

test.each(['recover', 'upgrade', 'rotate --reason why'])('%s makes no embedded database', async (command) => {
  const cwd = mkdtempSync(join(folder, 'empty-'));
  expect(await runCommand(command.split(' '), {}, cwd)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('DATABASE_URL is not set'),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test('of several that lock a folder together, at most one gets it', async () => {
  const dataDir = mkdtempSync(join(folder, 'race-'));
  const unlock = await lockFolder(dataDir);
  expect(await lockFolder(dataDir)).toBeNull();
  await unlock();
  mkdirSync(join(dataDir, 'lock'));
  utimesSync(join(dataDir, 'lock'), 0, 0);
  const holders = (await Promise.all([1, 2, 3].map(() => lockFolder(dataDir)))).filter(Boolean);
  expect(holders.length).toBeLessThan(2);
  await holders[0]?.();
});

test('a folder can be locked from a working folder that the process may not enter', async () => {
  const [dataDir, closed] = [mkdtempSync(join(folder, 'data-')), mkdtempSync(join(folder, 'closed-'))];
  const workingFolder = process.cwd();
  process.chdir(closed);
  // Root may enter any folder, so a removed one stands for a forbidden one. Node remembers the path from this call.
  rmSync(process.cwd(), { recursive: true });
  try {
    const unlock = await lockFolder(dataDir);
    expect(await lockFolder(dataDir).finally(unlock)).toBeNull();
  } finally {
    process.chdir(workingFolder);
  }
});

test('a folder that version 0.2.0 holds is refused', async () => {
  const dataDir = mkdtempSync(join(folder, 'old-'));
  const unlock = await lockAsOldVersion(dataDir);
  expect(await lockFolder(dataDir).finally(unlock)).toBeNull();
});

describe('one data folder', () => {
  // The path is longer than a socket's may be.
  const dataDir = join(folder, 'long'.repeat(30));
  const env = { ...TEST_SETTINGS, BACCARAT_DATA_DIR: dataDir };
  let instance;
  const operator = new Caller(() => instance.url, OPERATOR_KEY);
  beforeAll(async () => (instance = await Instance.start(env)));
  afterAll(() => instance.kill());

  test('stays locked while its process is suspended, against version 0.2.0 too', async () => {
    instance.freeze();
    // The lock looks as it would after a long suspension.
    utimesSync(join(dataDir, 'lock'), 0, 0);
    await expect(lockAsOldVersion(dataDir)).rejects.toThrow('ENOTEMPTY');
    expect(await runCommand(['upgrade'], env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Another process is using'),
    });
    instance.thaw();
    await operator.read('/v1/accounts/demo');
  });

  (findProgram('prlimit') ? test : test.skip)(
    'ends its process with the cause when its log cannot be written, and keeps what was acknowledged',
    async () => {
      const account = await operator.do('/v1/accounts', { id: 'before', currency: 'EUR' });
      execFileSync('prlimit', [`--pid=${instance.child.pid}`, '--fsize=1']);
      await expect(operator.do('/v1/accounts', { id: 'after', currency: 'EUR' })).rejects.toThrow();
      await eventually(() => instance.child.exitCode === 2 && instance.greeting.includes('has stopped'));
      expect(instance.greeting).toMatch(/has stopped: could not write to log file .*File too large/);

      instance = await Instance.start(env);
      expect(await operator.read('/v1/accounts/before')).toEqual(account);
      expect((await operator.list('/v1/accounts')).map(({ id }) => id)).not.toContain('after');
    },
  );

  test('is free as soon as its process is killed', async () => {
    await instance.kill();
    const unlock = await lockFolder(dataDir);
    await unlock();
    expect(existsSync(join(dataDir, 'lock'))).toBe(false);
  });

  test('is named by a command that uses it', async () => {
    expect(await runCommand(['upgrade'], env)).toMatchObject({
      code: 0,
      stderr: `Using the embedded database in ${dataDir}.\n`,
    });
  });

  test('syncs each commit, and reuses the space of dead rows and of the log', () => {
    const script = `
      import fs from 'node:fs';
      import { syncBuiltinESMExports } from 'node:module';
      import { Database } from '#api/database/database';
      import { startEmbedded } from '#api/database/embedded';
      import { vacuumAndCheckpoint } from '#api/database/embedded-upkeep';
      let syncs = 0;
      const { fsyncSync } = fs;
      fs.fsyncSync = (descriptor) => (syncs++, fsyncSync(descriptor));
      syncBuiltinESMExports();

      const embedded = await startEmbedded(process.argv[1]);
      const { query } = Database.connectEmbedded(embedded);
      await query('CREATE TABLE note (text text)');
      syncs = 0;
      for (let count = 0; count < 10; count++) await query("INSERT INTO note VALUES ('')");
      const syncsOfTenCommits = syncs;

      // Each pass writes 20 MB.
      for (let pass = 0; pass < 8; pass++) {
        await query("INSERT INTO note SELECT repeat('x', 1000) FROM generate_series(1, 20000)");
        await query('DELETE FROM note');
        await query('SELECT pg_stat_force_next_flush()');
        await vacuumAndCheckpoint(query);
      }
      const [sizes] = await query(
        "SELECT pg_relation_size('note')::int AS table, (SELECT sum(size)::int FROM pg_ls_waldir()) AS log",
      );
      console.log(JSON.stringify({ syncsOfTenCommits, ...sizes }));
      await embedded.stop();`;
    const args = ['--input-type=module', '--eval', script, dataDir];
    const result = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    expect(result.syncsOfTenCommits).toBeGreaterThanOrEqual(10);
    expect(result.table).toBeLessThan(25e6);
    expect(result.log).toBeLessThan(100e6);
  });
});
