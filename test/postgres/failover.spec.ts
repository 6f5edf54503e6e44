import { setTimeout as sleep } from 'node:timers/promises';
import { startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import { runCommand } from '../harness/instance.js';
import { Postgres, sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { DatabaseProxy } from '../harness/proxy.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, Casino, describeWithOwnPostgres } from '../support/casino.js';
import { WALLET_SECRET } from '../support/wallet.js';

const hand = { bets: [bet('player', 100)] };

describeWithOwnPostgres('BACCARAT_FAILOVER=synchronous', () => {
  let primary, standby, proxy, wallet, casino, solo, shared, cleanUps;

  async function replicate(name) {
    const copy = await primary.replicate({ cluster_name: name });
    cleanUps.push(() => copy.destroy());
    return copy;
  }

  async function waitFor(names) {
    await sql(primary.url, `ALTER SYSTEM SET synchronous_standby_names = '${names}'`);
    await sql(primary.url, 'SELECT pg_reload_conf()');
    const chosen = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'";
    await eventually(async () => (await sql(primary.url, chosen)).length === Number(names !== ''));
  }

  /** Cancels every wait for the standby, until the returned function is called. */
  function cancelWaits() {
    const state = { isOver: false };
    const running = (async () => {
      while (!state.isOver)
        await sql(
          primary.url,
          "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'",
        );
    })();
    const stop = () => ((state.isOver = true), running);
    cleanUps.push(stop);
    return stop;
  }

  async function moveTo(server) {
    await primary.crash();
    await sql(server.url, 'SELECT pg_promote()');
    proxy.reset(server.url);
    casino.databaseUrl = server.url;
  }

  const ready = (instance?) =>
    eventually(
      async () => (await (instance ? casino.nobody.at(instance) : casino.nobody).get('/health/ready')).ok,
    );
  const logged = () => eventually(async () => (await casino.sql('SELECT FROM journal')).length === 0);
  const recoveries = async () => (await casino.auditor.read('/v1/audit/entries?type=recovery')).data;
  const metric = async () =>
    /^baccarat_no_synchronous_standby (\d)/m.exec((await casino.auditor.get('/metrics')).text)[1];

  beforeEach(async () => {
    primary = await Postgres.create({ fsync: 'off' });
    cleanUps = [() => primary.destroy()];
    standby = await replicate('standby');
    await waitFor('standby');
    proxy = await DatabaseProxy.start(primary.url);
    wallet = await startReferenceWallet({ secret: WALLET_SECRET, startingBalance: 1000 });
    casino = await new Casino().open({
      env: {
        DATABASE_URL: proxy.url,
        BACCARAT_FAILOVER: 'synchronous',
        BACCARAT_WALLET_URL: wallet.url,
        BACCARAT_WALLET_SECRET: WALLET_SECRET,
      },
    });
    cleanUps.push(
      () => proxy.close(),
      () => wallet.close(),
      () => casino.close(),
    );
    casino.databaseUrl = primary.url;
    [solo, shared] = [await casino.solo(), await casino.dealerRound()];
    await solo.account.do(solo.path, hand);
    await solo.account.do(`${shared.path}/bets`, hand);
    await logged();
  });
  afterEach(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });

  test('instances resume by themselves, once, with new shoes and the same origin', async () => {
    const { operator, nobody } = casino;
    await Promise.all([casino.addInstance(), casino.addInstance()]);
    const key = await nobody.read('/v1/audit/key');
    await moveTo(standby);
    await Promise.all(casino.instances.map(ready));

    const ending = { cause: 'failover', by: null, reason: 'The database failed over from timeline 1 to 2.' };
    expect((await operator.read(shared.path)).void).toEqual(ending);
    expect((await operator.list('/v1/shoes')).map(({ finish }) => finish)).toEqual([ending, ending]);
    expect(verdictOf(await solo.account.post(solo.path, hand))).toBe('409 shoe-finished');
    const shoe = await solo.account.do('/v1/shoes', { tableId: solo.table.id });
    await solo.account.do(`/v1/shoes/${shoe.id}/rounds`, hand);
    await expectBooksToBalance(casino, [solo.account]);

    await logged();
    expect(await nobody.read('/v1/audit/key')).toEqual(key);
    expect(await recoveries()).toMatchObject([{ record: { cause: 'failover', origin: key.origin } }]);
    expect((await operator.read(`/v1/shoes/${shoe.id}`)).status).toBe('active');
    const verdict = await runCommand(['verify', '--database', '--key', key.verifierKey], casino.env);
    expect(verdict).toMatchObject({ code: 0, stdout: expect.stringContaining('timeline 1 to 2') });
  });

  test('nothing is sent that depends on a commit whose wait for the standby was cancelled', async () => {
    const { operator, nobody } = casino;
    const withWallet = await casino.solo({}, { wallet: 'operator' });
    // A refused bet teaches the instance the account's kind of wallet, so that its next bet starts with a debit.
    expect(verdictOf(await withWallet.account.post(withWallet.path, { bets: [bet('player', 1)] }))).toBe(
      '422 stake-out-of-range',
    );
    await logged();
    const replica = await replicate('replica');
    const auditor = casino.auditor.at(await casino.addInstance({ DATABASE_READ_URL: replica.url }));
    expect((await auditor.list('/v1/rounds')).length).toBe(2);
    const paths = [
      '/v1/rounds',
      '/v1/rounds?format=csv',
      '/v1/audit/checkpoint',
      '/v1/audit/export',
      '/v1/reports/rtp',
    ];
    for (const path of paths)
      expect([await operator.get(path), await auditor.get(path)].map(verdictOf)).toEqual(['200', '200']);
    const checkpoint = (await nobody.get('/v1/audit/checkpoint')).text;
    const stream = await fetch(
      `${casino.url}/v1/tables/${shared.table.id}/events?access_token=${solo.account.secret}`,
    );
    let events = '';
    const collect = new WritableStream({ write: (text) => void (events += text) });
    stream.body
      .pipeThrough(new TextDecoderStream())
      .pipeTo(collect)
      .catch(() => undefined);
    await eventually(() => events.includes('snapshot'));

    await standby.crash();
    const stopCancelling = cancelWaits();
    // Credentials that are cached get as far as the commit.
    const committed = (send, table, count) =>
      eventually(async () => {
        expect(verdictOf(await send())).toBe('503 unavailable');
        return (await casino.sql(`SELECT FROM ${table}`)).length === count;
      });
    await committed(() => solo.account.post(solo.path, hand, 'once'), 'round', 3);
    await committed(() => withWallet.account.post(withWallet.path, hand, 'once'), 'wallet_transaction', 1);
    await casino.sql(
      `SET synchronous_commit = local;
       INSERT INTO table_event SELECT id, "eventSequence" + 1, 'table-changed', '"unreplicated"', now() FROM game_table WHERE mode = 'dealer';
       UPDATE game_table SET "eventSequence" = "eventSequence" + 1 WHERE mode = 'dealer'`,
    );
    await eventually(async () => (await sql(replica.url, 'SELECT FROM round')).length === 3);

    const answers = [await solo.account.post(solo.path, hand, 'once'), await nobody.get('/health/ready')];
    for (const path of paths) answers.push(await operator.get(path), await auditor.get(path));
    expect(new Set(answers.map(verdictOf))).toEqual(new Set(['503 unavailable']));
    await sleep(1000);
    expect([wallet.applied, events.includes('unreplicated')]).toEqual([[], false]);

    await stopCancelling();
    await primary.crash();
    await moveTo(await standby.start());
    await ready();
    expect((await operator.list('/v1/rounds')).length).toBe(2);
    expect(verdictOf(await solo.account.post(solo.path, hand, 'once'))).toBe('409 shoe-finished');
    await logged();
    expect(await recoveries()).toMatchObject([
      { record: { previousSize: Number(checkpoint.split('\n')[1]) } },
    ]);
    // The replica went on along the timeline that was lost.
    expect(verdictOf(await auditor.get('/v1/rounds'))).toBe('503 unavailable');
  });

  test('a commit whose wait was cancelled is answered only once the standby is back, even after a restart', async () => {
    await standby.crash();
    const stopCancelling = cancelWaits();
    await eventually(async () => {
      expect(verdictOf(await solo.account.post(solo.path, hand, 'once'))).toBe('503 unavailable');
      return (await casino.sql('SELECT FROM round')).length === 3;
    });
    await stopCancelling();
    await primary.crash();
    await primary.start();
    for (let count = 0; count < 2; count++)
      expect(verdictOf(await solo.account.post(solo.path, hand, 'once'))).toBe('503 unavailable');
    await standby.start();
    const { round } = await eventually(() => solo.account.do(solo.path, hand, 'once'));
    expect(round.number).toBe(2);
    expect((await casino.sql('SELECT FROM round')).length).toBe(3);
  });

  test('with no standby named, play goes on with a warning and a metric', async () => {
    expect(await metric()).toBe('0');
    await standby.crash();
    await waitFor('');
    expect((await solo.account.do(solo.path, hand)).round.number).toBe(2);
    await eventually(async () => (await metric()) === '1');
    await eventually(() => casino.instances[0].log.includes('synchronous_standby_names is empty'));
  });

  describe('a restore to an earlier point, on a later timeline', () => {
    let backup;
    beforeEach(async () => {
      backup = await replicate('backup');
      await sql(backup.url, 'ALTER SYSTEM RESET synchronous_standby_names');
      await backup.crash();
      await solo.account.do(solo.path, hand);
      await logged();
      // The instance has seen the new head once it has logged what came after it.
      await solo.account.do(solo.path, hand);
      await logged();
      await primary.crash();
      await backup.start();
    });

    async function expectPlayToWaitForRecover(witness) {
      await eventually(() => witness.log.includes('lost signed records'));
      await eventually(async () =>
        expect(await casino.sql('SELECT identity FROM installation')).toEqual([{ identity: 'unknown' }]),
      );
      expect(verdictOf(await solo.account.post('/v1/shoes', { tableId: solo.table.id }))).toBe(
        '503 unavailable',
      );
      expect(await runCommand(['recover'], casino.env)).toMatchObject({ code: 0 });
      await ready();
    }

    test('stops play if an instance has seen more', async () => {
      await moveTo(backup);
      await expectPlayToWaitForRecover(casino.instances[0]);
    });

    test('stops play even if another instance has played past what that one saw', async () => {
      const [witness] = casino.instances;
      witness.freeze();
      await moveTo(backup);
      await ready(await casino.addInstance());
      await logged();
      witness.thaw();
      await expectPlayToWaitForRecover(witness);
    });
  });
});
