import pg from 'pg';
import { createDatabase, Postgres, sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { DatabaseProxy } from '../harness/proxy.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeWithOwnPostgres, useCasino } from '../support/casino.js';

const hand = { bets: [bet('player', 100)] };

describeWithOwnPostgres('a database that is up, but takes no bets', () => {
  let postgres, standby, proxy, url, solo;

  const casino = useCasino(async () => {
    postgres = await Postgres.create({ fsync: 'off' });
    url = await createDatabase(postgres.url);
    proxy = await DatabaseProxy.start(url);
    return { env: { DATABASE_URL: proxy.url } };
  });
  beforeAll(async () => (solo = await casino.solo()));
  afterAll(async () => {
    proxy.close();
    await Promise.all([postgres.destroy(), standby?.destroy()]);
  });

  const readiness = () => casino.nobody.get('/health/ready');

  async function setForDatabase(change) {
    await sql(postgres.url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} ${change}`);
  }

  async function expectUnready(cause) {
    await eventually(async () => expect((await readiness()).body.detail).toContain(cause));
    expect(verdictOf(await solo.account.post(solo.path, hand))).toBe('503 unavailable');
  }

  async function expectToHeal() {
    await eventually(() => casino.nobody.read('/health/ready'));
    await eventually(() => solo.account.do(solo.path, hand));
    await expectBooksToBalance(casino, [solo.account]);
  }

  async function whileHeld(statement, work) {
    const holder = new pg.Client(url);
    await holder.connect();
    await holder.query(`BEGIN; ${statement}`);
    await work().finally(() => holder.end());
  }

  test('read-only, which its connections would stay', async () => {
    await setForDatabase('SET default_transaction_read_only = on');
    proxy.reset();
    await expectUnready('read-only');
    await eventually(() => solo.account.read('/v1/rounds'));
    await setForDatabase('RESET default_transaction_read_only');
    await expectToHeal();
  });

  test.each(['account', 'bet', 'journal'])('with %s locked', async (table) => {
    await whileHeld(`LOCK ${table} IN SHARE MODE`, () => expectUnready('locked'));
    await expectToHeal();
  });

  test('locked rows leave it ready, and the probe leaves nothing in the log', async () => {
    const logSize = async () => {
      await eventually(async () => (await sql(url, 'SELECT FROM journal')).length === 0);
      return sql(url, 'SELECT size FROM log_head');
    };
    const before = await logSize();
    await whileHeld('SELECT FROM installation, log_head, game_table, account, shoe FOR UPDATE', () =>
      eventually(() => casino.nobody.read('/health/ready')),
    );
    expect(await logSize()).toEqual(before);
  });

  // The error is PostgreSQL's own for a file that cannot grow. Only a bet meets it when that file is bet's.
  test.each(['journal', 'bet'])('with no room in %s', async (table) => {
    await sql(
      url,
      `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
       CREATE TRIGGER no_room BEFORE INSERT ON ${table} EXECUTE FUNCTION no_room()`,
    );
    if (table === 'bet') await solo.account.post(solo.path, hand);
    await expectUnready('out of space');
    await sql(url, 'DROP FUNCTION no_room CASCADE');
    await expectToHeal();
  });

  test('a standby, until the address leads to the primary again', async () => {
    standby = await postgres.replicate();
    await sql(standby.url, 'SELECT pg_wal_replay_pause()');
    proxy.reset(standby.url);
    await expectUnready('read-only');
    await Promise.all(Array.from({ length: 5 }, () => solo.account.get('/v1/rounds')));

    proxy.pointAt(url);
    await expectToHeal();
    const { round } = await solo.account.do(solo.path, hand);
    const reads = await Promise.all(
      Array.from({ length: 5 }, () => solo.account.get(`/v1/rounds/${round.id}`)),
    );
    expect(reads.map(verdictOf)).toEqual(Array(5).fill('200'));
  });

  test('on another Neon branch, which only a setting tells apart', async () => {
    await setForDatabase("SET neon.timeline_id = '0123456789abcdef0123456789abcdef'");
    proxy.reset();
    await expectUnready('baccarat recover');
  });
});
