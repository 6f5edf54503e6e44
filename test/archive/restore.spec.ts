import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { DatabaseClock } from '../harness/database-clock.js';
import { CLI, runCommand } from '../harness/instance.js';
import { endProcess, eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';

const BEFORE_EVERYTHING = '2020-01-01';

/** Runs both commands on a folder that lasts for the enclosing block. */
function useArchive(casino) {
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-restore-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const restoreArgs = (since, from = folder) => ['archive', 'restore', '--since', since, '--from', from];
  async function succeed(args) {
    const run = await runCommand(args, casino.env);
    expect([run.code, run.code === 0 ? '' : run.stderr]).toEqual([0, '']);
    return run;
  }
  return {
    folder,
    restoreArgs,
    archive: (before) => succeed(['archive', '--before', before, '--to', folder, '--allow-recent']),
    restore: (since) => succeed(restoreArgs(since)),
  };
}

describeOnPostgres('`baccarat archive restore`', () => {
  // The clock jumps by days, and the service would otherwise finish idle shoes at moments of its own choosing.
  const env = { BACCARAT_SHOE_IDLE_SECONDS: String(30 * 86_400) };
  const { casino, wallet } = useCasinoWithWallet({ instances: 0, env });
  const { folder, restoreArgs, archive, restore } = useArchive(casino);
  const { operator } = casino;
  const LATE = '2026-03-05T00:00:00.000Z';
  /** The first is inside a part, a quarter of an hour, a round and two cut-card shoes. The second is the end of a part. */
  const CUTS = ['2026-03-03T12:07:00.000Z', '2026-03-02T00:00:00.000Z'];
  const restored = {};
  let clock, logSize, straddling, original, archived, answers, files;

  const hand = async (tableId, accountId) =>
    (await operator.do('/v1/rounds', { tableId, accountId, bets: [bet('player', 100), bet('banker', 100)] }))
      .round;
  const stake = async (round, accountId) =>
    (await operator.do(`/v1/rounds/${round.id}/bets`, { accountId, bets: [bet('player', 100)] })).bets[0];
  const deposit = (id) => operator.do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 5000 });
  const finishShoe = (round) => operator.do(`/v1/shoes/${round.shoeId}/finish`, { reason: 'Closing' });

  async function moveClock(time) {
    await eventually(async () => (await casino.sql('SELECT FROM journal')).length === 0);
    await clock.set(time);
  }

  /** The commands log their own records, so those from `logSize` on are left out. No file holds a wallet's words. */
  async function dump() {
    const rowsOf = async (source) =>
      (await casino.sql(`SELECT to_jsonb(kept) - 'lastError' AS row FROM (${source}) kept`)).map(
        ({ row }) => row,
      );
    const tables = {
      cut: await rowsOf('SELECT "archivedBefore", "firstIndex" FROM archive'),
      log: await rowsOf(`SELECT * FROM log_entry WHERE index < ${logSize} ORDER BY index`),
    };
    for (const table of ['round', 'bet', 'settlement', 'ledger_entry', 'wallet_transaction'])
      tables[table] = await rowsOf(`SELECT * FROM ${table} ORDER BY id`);
    return tables;
  }

  async function answersFrom(from) {
    const paths = ['rounds', 'bets', 'settlements', 'reports/revenue', 'reports/reconciliation'];
    const bodies = await Promise.all(
      paths.map((path) => operator.read(`/v1/${path}?from=${from}&to=${LATE}`)),
    );
    bodies.push(await operator.read(`/v1/reports/revenue?from=2026-03-01&to=${from}`));
    return bodies.map((body) => ({ ...body, archivedBefore: undefined }));
  }

  const readFiles = () =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((path) => /\.(parquet|gz|json)$/.test(path))
        .map((path) => [path, readFileSync(join(folder, path), 'base64')]),
    );

  beforeAll(async () => {
    clock = await DatabaseClock.install(casino.databaseUrl);
    await clock.set('2026-03-01T10:00:00Z');
    await casino.addInstance();
    for (const id of ['ann', 'bob', 'dot']) await casino.account({ id });
    await casino.account({ id: 'wes', wallet: 'operator' });
    await casino.table('solo', { reshuffle: 'every-round' }, { id: 'fresh' });
    await casino.table('solo', { reshuffle: 'cut-card' }, { id: 'cut' });
    await casino.table('dealer', { reshuffle: 'cut-card', voidAfterSeconds: 7 * 86_400 }, { id: 'pit' });

    await deposit('dot');
    await finishShoe(await hand('cut', 'ann'));
    await hand('fresh', 'ann');
    await hand('cut', 'bob');
    const dealt = await operator.do('/v1/tables/pit/rounds');
    await stake(dealt, 'ann');
    await operator.do(`/v1/rounds/${dealt.id}/deal`);
    straddling = await operator.do('/v1/tables/pit/rounds');
    await stake(straddling, 'ann');
    await stake(straddling, 'wes');
    await operator.do(`/v1/bets/${(await stake(straddling, 'bob')).id}/cancel`);

    // This credit is resolved by hand and archived. Its confirmation comes late, and goes into another part.
    wallet.misbehave({ id: 'wes' }, 'credit', { fail: true });
    const { id: roundId } = await hand('fresh', 'wes');
    const [credit] = await casino.sql(
      `SELECT id FROM wallet_transaction WHERE kind = 'credit' AND "roundId" = $1`,
      [roundId],
    );
    await eventually(
      async () =>
        (await operator.post(`/v1/wallet-transactions/${credit.id}/resolve`, { reason: 'Paid by hand' }))
          .status < 300,
    );
    wallet.behave({ id: 'wes' });
    await moveClock('2026-03-02T10:00:00Z');
    await archive('2026-03-02');
    await restore(BEFORE_EVERYTHING);
    await casino.sql(
      `UPDATE wallet_transaction SET status = 'confirmed', "wasResolved" = true, "finishedAt" = now() WHERE id = $1`,
      [credit.id],
    );
    await hand('cut', 'bob');

    await moveClock('2026-03-03T10:00:00Z');
    await hand('fresh', 'ann');
    await moveClock('2026-03-03T12:03:00Z');
    await hand('cut', 'bob');
    await moveClock('2026-03-03T12:10:00Z');
    await operator.do(`/v1/rounds/${straddling.id}/deal`);
    await finishShoe(await hand('cut', 'bob'));
    await wallet.quiet({ id: 'wes' });

    await moveClock('2026-03-04T10:00:00Z');
    await finishShoe(straddling);
    await finishShoe(await hand('fresh', 'ann'));
    await hand('fresh', 'dot');
    await deposit('bob');
    await moveClock('2026-03-06T10:00:00Z');
    logSize = Number((await casino.sql('SELECT size FROM log_head'))[0].size);
    original = await dump();
    answers = [await answersFrom(CUTS[0]), await answersFrom(CUTS[1])];
    await archive(LATE);
    [archived, files] = [await dump(), readFiles()];
  });

  test('a time at or after the cut is nothing to do', async () => {
    expect((await restore(LATE)).stdout).toContain('nothing to restore');
    expect(await dump()).toEqual(archived);
  });

  test('it refuses another archive, and a time that it cannot read', async () => {
    const refusals = [
      await runCommand(restoreArgs(CUTS[0], join(folder, 'rounds')), casino.env),
      await runCommand(restoreArgs('2026-03-03 12:00'), casino.env),
    ];
    expect(refusals.map(({ code, stderr }) => [code, stderr])).toEqual([
      [2, expect.stringContaining('is in another archive')],
      [2, expect.stringContaining('--since has no offset.')],
    ]);
  });

  test('a damaged file stops it before the API shows anything, and archiving clears what it left', async () => {
    const path = Object.keys(files).find((each) => each.startsWith('bets/day=2026-03-01'));
    const rounds = await operator.read('/v1/rounds');
    writeFileSync(join(folder, path), 'Something else');
    const { code, stderr } = await runCommand(restoreArgs(CUTS[0]), casino.env);
    writeFileSync(join(folder, path), files[path], 'base64');
    expect([code, stderr]).toEqual([2, expect.stringContaining(`${path} was changed or damaged`)]);

    expect((await dump()).round.map(({ id }) => id)).toContain(straddling.id);
    expect(verdictOf(await operator.get(`/v1/rounds/${straddling.id}`))).toBe('410 archived');
    expect(await operator.read('/v1/rounds')).toEqual(rounds);
    await archive(LATE);
    expect(await dump()).toEqual(archived);
  });

  test('a record without the hash that the database kept for it does not come back', async () => {
    const flipBitOfFirstLeaf = () =>
      casino.sql(`
        SET session_replication_role = replica;
        UPDATE log_leaves SET hashes = set_bit(hashes, 0, 1 - get_bit(hashes, 0)) WHERE "firstIndex" = 0`);
    await flipBitOfFirstLeaf();
    const { code, stderr } = await runCommand(restoreArgs(BEFORE_EVERYTHING), casino.env);
    await flipBitOfFirstLeaf();
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining("The archive's record 0 does not have the hash"),
    ]);
    expect((await dump()).cut).toEqual(archived.cut);
    await archive(LATE);
    expect(await dump()).toEqual(archived);
  });

  test('a run that is killed midway is finished by the next, and the API answers as it did', async () => {
    const blocker = new pg.Client(casino.databaseUrl);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK settlement IN SHARE MODE');
    const child = spawn(process.execPath, [CLI, ...restoreArgs(CUTS[0])], { env: casino.env, cwd: folder });
    const blocked = 'SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))';
    await eventually(async () => (await casino.sql(blocked, [blocker.processID])).length > 0);
    await endProcess(child, 'SIGKILL');
    await blocker.end();
    const left = await dump();
    expect([left.cut, left.bet.length > 0, left.settlement]).toEqual([archived.cut, true, []]);

    for (const [place, since] of CUTS.entries()) {
      expect((await restore(since)).stdout).toContain(`History from ${since} on is back`);
      expect(await operator.read('/v1/audit/archive')).toEqual({ archivedBefore: since });
      expect(await answersFrom(since)).toEqual(answers[place]);
      restored[since] = await dump();
    }
  });

  test('restoring everything gives back every record and row', async () => {
    const { stdout, stderr } = await restore(BEFORE_EVERYTHING);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('All history is back'),
      expect.stringContaining('Part 1 is read'),
    ]);
    expect(await dump()).toEqual(original);
    expect(await casino.sql('SELECT parts, digest FROM archive')).toEqual([{ parts: 0, digest: null }]);
  });

  test('archiving at those times leaves what restoring did, and changes no file', async () => {
    for (const since of CUTS.toReversed()) {
      await archive(since);
      expect(await dump()).toEqual(restored[since]);
    }
    await archive(LATE);
    expect(await dump()).toEqual(archived);
    expect(readFiles()).toEqual(files);
  });
});

describe('`baccarat archive restore` on the embedded database', () => {
  const casino = useCasino({ env: { DATABASE_URL: undefined } });
  const { archive, restore } = useArchive(casino);

  test('brings back a round', async () => {
    const { account, shoe, path } = await casino.solo();
    const { round } = await account.do(path, { bets: [bet('player', 100)] });
    await account.do(`/v1/shoes/${shoe.id}/finish`);
    await casino.account();
    const answer = await casino.operator.read(`/v1/rounds/${round.id}`);
    await casino.instances[0].stop();

    expect((await archive(new Date().toISOString())).stdout).toMatch(/Deleted.* 1 round, 1 settled bet/);
    expect((await restore(BEFORE_EVERYTHING)).stdout).toMatch(/Added.* 1 round, 1 settled bet/);
    await casino.addInstance();
    expect(await casino.operator.read(`/v1/rounds/${round.id}`)).toEqual(answer);
  });
});
