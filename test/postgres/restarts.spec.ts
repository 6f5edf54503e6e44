import { cpSync, renameSync, rmSync } from 'node:fs';
import { BaccaratClient, SoloSeat } from '#client';
import { runCommand } from '../harness/instance.js';
import { Postgres } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, Casino, describeWithOwnPostgres } from '../support/casino.js';

const hand = { bets: [bet('player', 100)], clientSeed: 'known' };

test('a copied data folder of the embedded database takes no bet on a key that was seen', async () => {
  const casino = await new Casino().open({ env: { DATABASE_URL: undefined } });
  const folder = casino.env.BACCARAT_DATA_DIR;
  try {
    const [solo, shared] = [await casino.solo(), await casino.dealerRound()];
    const [placed] = (await solo.account.do(`${shared.path}/bets`, { bets: hand.bets })).bets;
    await casino.instances[0].stop();
    cpSync(folder, `${folder}-copy`, { recursive: true });
    await casino.addInstance();
    const { result } = await casino.operator.do(`${shared.path}/deal`);
    await casino.instances[1].stop();
    rmSync(folder, { recursive: true });
    renameSync(`${folder}-copy`, folder);

    await casino.addInstance();
    expect(verdictOf(await solo.account.post(solo.path, hand))).toBe('409 shoe-finished');
    expect(verdictOf(await solo.account.post(`/v1/bets/${placed.id}/cancel`))).toBe('409 betting-closed');
    expect((await casino.operator.do(`${shared.path}/deal`)).result).toEqual(result);
  } finally {
    await casino.close();
  }
});

describeWithOwnPostgres('a shoe and the run of the database server', () => {
  let server, casino;

  beforeAll(async () => {
    server = await Postgres.create({ fsync: 'off' });
    casino = await new Casino().open({ env: { DATABASE_URL: server.url } });
  });
  afterAll(async () => {
    await casino.close();
    await server.destroy();
  });

  const finishOf = async ({ id }) => (await casino.operator.read(`/v1/shoes/${id}`)).finish;
  const untilServing = () => eventually(() => casino.account());

  test('a restart of an instance ends nothing', async () => {
    const [solo, shared] = [await casino.solo(), await casino.dealerRound()];
    await casino.instances.at(-1).kill();
    await casino.addInstance();
    expect((await solo.account.do(solo.path, hand)).round.shoeId).toBe(solo.shoe.id);
    await solo.account.do(`${shared.path}/bets`, { bets: hand.bets });
    await casino.operator.do(`${shared.path}/deal`);
    expect(await finishOf({ id: shared.round.shoeId })).toBeNull();
  });

  test('a base backup that is started without `recover` takes no bet on a key that was seen', async () => {
    const [solo, unused, shared] = [await casino.solo(), await casino.solo(), await casino.dealerRound()];
    const first = await solo.account.post(solo.path, hand, 'first');
    await solo.account.do(`${shared.path}/bets`, { bets: hand.bets });
    const backup = await server.takeBaseBackup();
    await solo.account.do(solo.path, hand);
    const { result } = await casino.operator.do(`${shared.path}/deal`);
    await casino.instances.at(-1).kill();
    await server.restore(backup);
    await casino.addInstance();

    expect(verdictOf(await solo.account.post(solo.path, hand))).toBe('409 shoe-finished');
    expect((await solo.account.post(solo.path, hand, 'first')).body).toEqual(first.body);
    expect(verdictOf(await solo.account.post(`${shared.path}/bets`, { bets: hand.bets }))).toBe(
      '409 betting-closed',
    );
    await eventually(async () => expect(await finishOf(unused.shoe)).toMatchObject({ cause: 'restart' }));
    expect((await casino.operator.do(`${shared.path}/deal`)).result).toEqual(result);
    expect(await finishOf({ id: shared.round.shoeId })).toMatchObject({ cause: 'restart' });
    await expectBooksToBalance(casino, [solo.account]);
  });

  test('a crash of one server process ends the shoes too, and a seat carries on before they are swept', async () => {
    const { table, account, shoe } = await casino.solo();
    const client = new BaccaratClient({ baseUrl: casino.url, token: account.secret });
    const seat = new SoloSeat(client, { tableId: table.id, accountId: account.id });
    expect((await seat.play(hand.bets)).round.shoeId).toBe(shoe.id);

    const startTime = () => casino.sql('SELECT pg_postmaster_start_time()');
    const before = await startTime();
    const checkpointer = () =>
      casino.sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'");
    const [{ pid }] = await checkpointer();
    process.kill(pid, 'SIGKILL');
    await eventually(async () => (await checkpointer())[0].pid !== pid);
    await untilServing();
    expect(await startTime()).toEqual(before);

    expect(await seat.play(hand.bets)).toMatchObject({
      round: { number: 1 },
      verification: { verdict: 'verified' },
    });
    expect(await finishOf(shoe)).toMatchObject({ cause: 'restart' });
    await eventually(async () => (await casino.sql('SELECT FROM journal')).length === 0);
    const { verifierKey } = await casino.nobody.read('/v1/audit/key');
    expect(await runCommand(['verify', '--database', '--key', verifierKey], casino.env)).toMatchObject({
      code: 0,
    });
  });
});
