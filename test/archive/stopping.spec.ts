import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseClock } from '../harness/database-clock.js';
import { runCommand, startCommand } from '../harness/instance.js';
import { endProcess, eventually } from '../harness/processes.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { OF_HELD_RUN, startHeldRun } from './held-run.js';

/** The database's clock is set to tomorrow's noon, so that no midnight adds a part. */
const NOON_MS = new Date().setUTCHours(36, 0, 0, 0);

describeOnPostgres('a run of `baccarat archive` that cannot finish', () => {
  const casino = useCasino({ instances: 0 });
  const other = useCasino();
  const root = mkdtempSync(join(tmpdir(), 'baccarat-archive-'));
  const folder = join(root, 'archive');
  const playedBetIds = [];
  let solo, verifierKey;

  beforeAll(async () => {
    await other.instances[0].stop();
    const clock = await DatabaseClock.install(casino.databaseUrl);
    await clock.set(new Date(NOON_MS).toISOString());
    await casino.addInstance();
    solo = await casino.solo();
    ({ verifierKey } = await casino.auditor.read('/v1/audit/key'));
  });
  afterAll(() => rmSync(root, { recursive: true }));

  const argsFor = (before, to = folder) => ['archive', '--before', before, '--to', to, '--allow-recent'];
  const archive = (before, to?, env = casino.env) => runCommand(argsFor(before, to), env);
  const storedBetIds = async () => (await casino.sql('SELECT id FROM bet ORDER BY id')).map(({ id }) => id);
  const manifest = () => JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  const readCut = async () =>
    (await casino.sql('SELECT "archivedBefore" FROM archive'))[0].archivedBefore?.toISOString();

  /** Plays a shoe's worth of history, and returns a time after it. */
  async function play() {
    let shoeId;
    for (let hand = 0; hand < 3; hand++) {
      const played = await solo.account.do('/v1/rounds', {
        tableId: solo.table.id,
        bets: [bet('player', 100), bet('tie', 100)],
      });
      playedBetIds.push(...played.bets.map(({ id }) => id));
      shoeId = played.round.shoeId;
    }
    await solo.account.do(`/v1/shoes/${shoeId}/finish`);
    // The last record before a cut stays, and so would the shoe that it ended.
    await casino.account({ balance: 0 });
    const behind =
      'SELECT FROM journal UNION ALL SELECT FROM totals_cursor, log_head WHERE "nextIndex" < size';
    await eventually(async () => (await casino.sql(behind)).length === 0);
    return (await casino.sql(`SELECT clock_timestamp() + '1 ms' AS now`))[0].now.toISOString();
  }

  async function expectFinished(before) {
    expect(await archive(before)).toMatchObject({ code: 0 });
    expect(await readCut()).toBe(before);
    expect(await storedBetIds()).toEqual([]);
    expect(await casino.sql('SELECT id FROM round')).toEqual([]);
    const counts = manifest()
      .files.filter(({ path }) => path.startsWith('bets/'))
      .map(({ count }) => count);
    expect(counts.reduce((sum, count) => sum + count)).toBe(playedBetIds.length);
  }

  const startBlockedBy = (statement, before) => startHeldRun(casino, statement, argsFor(before));

  test.each([
    [['--before', '2020-01-01'], 'Give both --before and --to.'],
    [['--before', '31/01/2020', '--to', folder], '--before must be a date such as'],
    [['--before', '2020-01-31 06:00', '--to', folder], '--before has no offset.'],
    [['--before', '2999-01-01', '--to', folder, '--allow-recent'], '--before is in the future.'],
    [['--before', new Date(NOON_MS - 29 * 86_400_000).toISOString(), '--to', folder], '--allow-recent'],
  ])('%j is refused, and makes no folder', async (args, message) => {
    const { code, stderr } = await runCommand(['archive', ...args], casino.env);
    expect([code, stderr, existsSync(folder)]).toEqual([2, expect.stringContaining(message), false]);
  });

  test('a time before all history archives nothing', async () => {
    const { code, stdout } = await runCommand(
      ['archive', '--before', '2020-01-01', '--to', folder],
      casino.env,
    );
    expect([code, stdout, await readCut()]).toEqual([
      0,
      expect.stringContaining('nothing to archive'),
      undefined,
    ]);
  });

  // A run first looks for what an earlier one left, so each lock must be one that only the new part needs.
  test.each([
    ['before it stores anything', 'LOCK log_leaves IN SHARE MODE', false, 6],
    ['after its files are listed', 'SELECT FROM installation FOR NO KEY UPDATE', false, 6],
    ['after the cut has moved', 'SELECT FROM settlement FOR KEY SHARE', true, 6],
    ['after the bets are deleted', 'SELECT FROM round FOR KEY SHARE', true, 0],
  ])('killed %s, it is finished by the next', async (_, lock, hasCutMoved, betsLeft) => {
    const before = await play();
    const { child, release } = await startBlockedBy(lock, before);
    await endProcess(child, 'SIGKILL');
    await release();
    expect((await readCut()) === before).toBe(hasCutMoved);
    expect(await storedBetIds()).toEqual(playedBetIds.slice(playedBetIds.length - betsLeft));
    await expectFinished(before);
  });

  /** Stops the service for the time of `work`, so that a run must sign its own record. */
  async function withoutService(work) {
    await casino.instances.at(-1).stop();
    await work().finally(() => casino.addInstance());
  }

  // A request's read may take 3 s, and the log's transaction waits 250 ms for a lock.
  test.each([
    ['a slow read', 'LOCK log_node', 3500],
    ['a failed try at signing the log', 'LOCK log_node IN SHARE MODE', 500],
  ])('%s does not stop it', async (_, lock, heldMs) => {
    const before = await play();
    await withoutService(async () => {
      const { ended, release } = await startBlockedBy(lock, before);
      await sleep(heldMs);
      await release();
      expect(await ended).toMatchObject({ code: 0 });
    });
    expect(await storedBetIds()).toEqual([]);
  });

  test('while a full disk keeps its record out of the log, it names the cause and deletes nothing', async () => {
    const before = await play();
    await withoutService(async () => {
      await casino.sql(`
        CREATE FUNCTION fill_disk() RETURNS trigger LANGUAGE plpgsql AS
          'BEGIN RAISE disk_full USING MESSAGE = ''No space left on device''; END';
        CREATE TRIGGER full_disk BEFORE INSERT ON log_node EXECUTE FUNCTION fill_disk()`);
      const runs = [await archive(before), await archive(before)];
      await casino.sql('DROP FUNCTION fill_disk CASCADE');
      for (const { code, stderr } of runs) {
        expect([code, stderr]).toEqual([2, expect.stringContaining('No space left on device')]);
        expect(stderr).not.toContain('does not take the facts');
      }
    });
    expect(await readCut()).toBe(before);
    expect(await storedBetIds()).toEqual(playedBetIds.slice(-6));
    await expectFinished(before);
  });

  test('it deletes nothing more while a file of the last part is damaged', async () => {
    const before = await play();
    const { path } = manifest().files.at(-1);
    const intact = readFileSync(join(folder, path));
    writeFileSync(join(folder, path), intact.subarray(1));
    const { code, stderr } = await archive(before);
    writeFileSync(join(folder, path), intact);
    expect([code, stderr]).toEqual([2, expect.stringContaining(path)]);
    expect(await storedBetIds()).toEqual(playedBetIds.slice(-6));
    await expectFinished(before);
  });

  test('it stops if a file that it must add exists with other contents', async () => {
    const before = await play();
    const { parts, files } = manifest();
    const last = files.findLast(({ path }) => path.startsWith('settlements/')).path;
    const taken = last.replace(/\d+(?=\.parquet)/, String(parts.length + 1).padStart(8, '0'));
    writeFileSync(join(folder, taken), 'Something else');
    for (let attempt = 0; attempt < 2; attempt++) {
      const { code, stderr } = await archive(before);
      expect([code, stderr]).toEqual([2, expect.stringContaining(taken)]);
    }
    expect(readFileSync(join(folder, taken), 'utf8')).toBe('Something else');
    expect(await storedBetIds()).toEqual(playedBetIds.slice(-6));

    // The files that it did store have an older checkpoint than a new run's would. They are kept.
    rmSync(join(folder, taken));
    const logFile = join(folder, taken.replace('settlements', 'log').replace('.parquet', '.ndjson.gz'));
    const stored = readFileSync(logFile);
    await expectFinished(await play());
    expect(readFileSync(logFile).equals(stored)).toBe(true);
  });

  test('a second run waits for the first, and takes over if that loses its lock', async () => {
    const before = await play();
    const first = await startBlockedBy('LOCK log_leaves IN SHARE MODE', before);
    first.child.kill('SIGSTOP');
    // If the lock's transaction had a snapshot, no deleted row could be cleared for as long as the run takes.
    expect(
      await casino.sql(
        `SELECT backend_xmin FROM pg_stat_activity WHERE ${OF_HELD_RUN} AND state = 'idle in transaction' AND query ~ 'advisory'`,
      ),
    ).toEqual([{ backend_xmin: null }]);
    await first.release();
    const second = startCommand(argsFor(before), casino.env);
    await eventually(() => second.output.stderr.includes('Waiting for another run'));
    expect(await storedBetIds()).toEqual(playedBetIds.slice(-6));

    await casino.sql(
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${OF_HELD_RUN} AND state = 'idle in transaction' AND query ~ 'advisory|log_leaves'`,
    );
    expect(await second.ended).toMatchObject({ code: 0 });
    const finished = manifest();
    first.child.kill('SIGCONT');
    expect(await first.ended).toMatchObject({ code: 2 });
    expect(manifest()).toEqual(finished);
    await expectFinished(before);
  });

  test('a row that differs from the log is neither stored nor deleted', async () => {
    const before = await play();
    const changePayout = (change) =>
      casino.sql(
        `SET session_replication_role = replica; UPDATE settlement SET payout = payout + ${change} WHERE "betId" = '${playedBetIds.at(-1)}'`,
      );
    const files = readdirSync(folder, { recursive: true });
    await changePayout(1);
    const { code, stderr } = await archive(before);
    await changePayout(-1);
    expect([code, stderr]).toEqual([2, expect.stringContaining('payout')]);
    expect(readdirSync(folder, { recursive: true })).toEqual(files);
    expect(await storedBetIds()).toEqual(playedBetIds.slice(-6));
    await expectFinished(before);
  });

  test('it refuses the archive of another log, a new place, and a place with other files', async () => {
    const before = await play();
    const refusals = [
      await archive(new Date().toISOString(), folder, other.env),
      await archive(before, join(root, 'new')),
      await archive(new Date().toISOString(), root, other.env),
    ];
    expect(refusals.map(({ code, stderr }) => [code, stderr])).toEqual([
      [2, expect.stringContaining('is the archive of another log')],
      [2, expect.stringContaining('is in another archive')],
      [2, expect.stringContaining('A new archive needs an empty place')],
    ]);
  });

  test('other statements still cannot delete, and the newest run only what is before the cut', async () => {
    const [{ runId }] = await casino.sql('SELECT "runId" FROM archive');
    for (const table of [
      'settlement',
      'ledger_entry',
      'log_entry',
      'log_leaves',
      'wallet_transaction',
      'archive',
    ])
      await expect(casino.sql(`DELETE FROM ${table}`)).rejects.toThrow(`DELETE on ${table} is refused`);
    const asRun = (statement) => casino.sql(`SET baccarat.archive_run = '${runId}'; ${statement}`);
    for (const table of ['settlement', 'ledger_entry', 'log_entry'])
      await expect(asRun(`DELETE FROM ${table}`)).rejects.toThrow(`a row of ${table} that is not archived`);
    await expect(asRun('UPDATE settlement SET payout = 0')).rejects.toThrow(
      'UPDATE on settlement is refused',
    );
  });

  test('after all that, the archive and the database verify', async () => {
    const { code, stdout } = await runCommand(
      ['verify', '--archive', folder, '--database', '--key', verifierKey],
      casino.env,
    );
    expect([code, stdout]).toEqual([0, expect.any(String)]);
  });
});
