import { execFileSync } from 'node:child_process';
import { runCommand } from '../harness/instance.js';
import { createDatabase, Postgres, postgresProgram, sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { DatabaseProxy } from '../harness/proxy.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, Casino, describeWithOwnPostgres } from '../support/casino.js';

const hand = { bets: [bet('player', 100)] };

describeWithOwnPostgres('restores and replicas', () => {
  let primary, replica, proxy, casino, url, solo, shared;

  beforeAll(async () => (primary = await Postgres.create({ fsync: 'off' })));
  afterAll(() => primary.destroy());

  beforeEach(async () => {
    url = await createDatabase(primary.url);
    proxy = await DatabaseProxy.start(url);
    casino = await new Casino().open({ env: { DATABASE_URL: proxy.url } });
    [solo, shared] = [await casino.solo(), await casino.dealerRound()];
    await solo.account.do(solo.path, hand);
    await solo.account.do(`${shared.path}/bets`, hand);
  });
  afterEach(async () => {
    await casino.close();
    proxy.close();
    await replica?.destroy();
  });

  const onReplica = () => url.replace(`${primary.port}`, `${replica.port}`);
  const logged = () => eventually(async () => (await casino.sql('SELECT FROM journal')).length === 0);
  const baccarat = (...args) => runCommand(args, casino.env);

  async function replicated() {
    const [{ lsn }] = await sql(url, 'SELECT pg_current_wal_lsn() AS lsn');
    await eventually(
      async () => (await sql(replica.url, 'SELECT pg_last_wal_replay_lsn() >= $1 AS done', [lsn]))[0].done,
    );
  }

  async function expectPlayToBeStopped() {
    const detail = expect.stringContaining('baccarat recover');
    await eventually(async () =>
      expect((await casino.nobody.get('/health/ready')).body).toMatchObject({ detail }),
    );
    expect((await solo.account.post(solo.path, hand)).body).toMatchObject({ code: 'unavailable', detail });
    expect((await casino.operator.post(`${shared.path}/deal`)).body).toMatchObject({
      code: 'unavailable',
      detail,
    });
  }

  let linkHolder;

  /** Plays more rounds after the copy was made, and waits until they are in the log. */
  async function playWhatWillBeLost() {
    await solo.account.do(solo.path, hand);
    await casino.operator.do(`${shared.path}/deal`);
    const { url: link } = await casino.operator.do(`${shared.path}/links`, { accountId: solo.account.id });
    linkHolder = casino.as(link.split('#token=')[1]);
    await linkHolder.read('/v1/links/current');
    await logged();
    return casino.nobody.read('/v1/audit/key');
  }

  async function expectRecoveryFrom(published) {
    await expectPlayToBeStopped();
    const recovered = await baccarat('recover', '--reason', 'Disk failed');
    expect(recovered).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Rounds voided: 1. Shoes finished: 2.'),
    });

    const { operator } = casino;
    const ending = { cause: 'recovery', by: null, reason: 'Disk failed' };
    expect((await operator.read(shared.path)).void).toEqual(ending);
    expect((await operator.list('/v1/shoes')).map(({ finish }) => finish)).toEqual([ending, ending]);
    expect(verdictOf(await linkHolder.get('/v1/links/current'))).toBe('401 unauthenticated');
    const bettor = casino.as((await operator.do(`/v1/accounts/${solo.account.id}/tokens`)).token);
    expect(verdictOf(await bettor.post(solo.path, hand))).toBe('409 shoe-finished');
    const shoe = await bettor.do('/v1/shoes', { tableId: solo.table.id });
    await bettor.do(`/v1/shoes/${shoe.id}/rounds`, hand);
    await expectBooksToBalance(casino, [solo.account]);

    await logged();
    const { origin, verifierKey } = await casino.nobody.read('/v1/audit/key');
    expect([origin === published.origin, recovered.stdout.includes(verifierKey)]).toEqual([false, true]);
    const { data } = await operator.read('/v1/audit/entries?type=recovery');
    expect(data).toMatchObject([{ record: { previousOrigin: published.origin, reason: 'Disk failed' } }]);
    expect(await baccarat('verify', '--database', '--key', verifierKey)).toMatchObject({ code: 0 });
  }

  test('a restored dump is noticed at the start, and deals no published key again', async () => {
    const dump = execFileSync(postgresProgram('pg_dump'), ['--clean', url]);
    const published = await playWhatWillBeLost();
    await casino.instances[0].stop();
    execFileSync(postgresProgram('psql'), ['--set=ON_ERROR_STOP=1', '--quiet', url], { input: dump });

    const { log } = await casino
      .addInstance()
      .then((instance) => eventually(() => instance.log.includes('Listening') && instance));
    expect(log).toContain('baccarat recover');
    await expectRecoveryFrom(published);
  });

  test('a replica promoted with lost commits is noticed on reconnecting', async () => {
    replica = await primary.replicate();
    await replicated();
    await sql(replica.url, 'SELECT pg_promote()');
    const published = await playWhatWillBeLost();
    proxy.reset(onReplica());
    await expectRecoveryFrom(published);
  });

  test('after a lossless failover the shoes end, and the open round, the tokens and the log go on', async () => {
    replica = await primary.replicate();
    await logged();
    await replicated();
    const key = await casino.nobody.read('/v1/audit/key');
    await sql(replica.url, 'SELECT pg_promote()');
    proxy.reset(onReplica());
    await expectPlayToBeStopped();

    expect(await baccarat('recover', '--lossless')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Shoes finished: 1.'),
    });
    expect(verdictOf(await solo.account.post(solo.path, hand))).toBe('409 shoe-finished');
    expect((await casino.operator.do(`${shared.path}/deal`)).status).toBe('settled');
    expect(await casino.operator.list('/v1/shoes')).toMatchObject(
      Array(2).fill({ finish: { cause: 'recovery' } }),
    );
    expect(await casino.nobody.read('/v1/audit/key')).toEqual(key);
  });

  test("DATABASE_READ_URL serves exports, reports and auditors' reads, and nobody else's", async () => {
    replica = await primary.replicate();
    await logged();
    await replicated();
    await sql(replica.url, 'SELECT pg_wal_replay_pause()');
    const instance = await casino.addInstance({ DATABASE_READ_URL: onReplica() });
    const [operator, auditor] = [casino.operator.at(instance), casino.auditor.at(instance)];
    const { round } = await solo.account.do(solo.path, { bets: [bet('player', 4321)] });
    await logged();

    const knowsIt = async () => [
      (await auditor.get('/v1/rounds')).text.includes(round.id),
      (await operator.get('/v1/rounds?format=csv')).text.includes(round.id),
      String(
        await (
          await fetch(`${instance.url}/v1/audit/export`, {
            headers: { authorization: `Bearer ${operator.secret}` },
          })
        ).text(),
      ).includes(round.id),
      (await operator.get('/v1/reports/rtp')).text.includes('"4421"'),
    ];
    expect(verdictOf(await operator.get(`/v1/rounds/${round.id}`))).toBe('200');
    expect(await knowsIt()).toEqual([false, false, false, false]);
    await sql(replica.url, 'SELECT pg_wal_replay_resume()');
    await replicated();
    expect(await knowsIt()).toEqual([true, true, true, true]);
  });
});
