import { setTimeout as sleep } from 'node:timers/promises';
import { holdLog, linesOf, tamper, useFiles } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, Casino, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';
import { BOTH_SIDES, expectMoneyToAddUp, exportLog, playScenario } from './scenario.js';

// The first release is the one whose format `baccarat upgrade` leaves behind.
const release = useRelease(RELEASES[0]);

/** Several turns of each loop in which an instance works unasked. */
const BACKGROUND_WORK_MS = 3000;

const isPending = async (casino) => (await casino.nobody.read('/v1/version')).upgradePending;

describeOnPostgres('a database of the first release', () => {
  const { casino, wallet } = useCasinoWithWallet({ instances: 0, timeoutMs: 5000 });
  const { operator } = casino;
  const save = useFiles();
  const damaged = {};
  let old, current, played;

  const command = (...args) => today.run(args, casino.env);
  const recordsOf = async (type) =>
    linesOf(await exportLog(casino)).flatMap(({ record }) => (record?.type === type ? record : []));
  const verifyAll = async (build) => [
    await build.verify(casino, save('log.ndjson', await exportLog(casino))),
    await build.verify(casino, '--database'),
  ];
  const voidDamagedRound = () =>
    operator.post(`${damaged.shared.path}/void`, { reason: 'It cannot be dealt' });
  const finishDamagedShoe = () => operator.post(`/v1/shoes/${damaged.solo.shoe.id}/finish`);

  beforeAll(async () => {
    old = await release.join(casino);
    played = await playScenario(casino, wallet);
    wallet.behave(played.wes);
    damaged.solo = await casino.solo();
    damaged.shared = await casino.dealerRound();
    await played.ann.do(`${damaged.shared.path}/bets`, { bets: [bet('player', 700), bet('tie', 100)] });
    await played.wes.do(`${damaged.shared.path}/bets`, { bets: [bet('banker', 300)] });
    damaged.shoeIds = [damaged.solo.shoe.id, damaged.shared.round.shoeId];
    const ids = damaged.shoeIds.map((id) => `'${id}'`);
    await tamper(
      casino.databaseUrl,
      `UPDATE shoe SET "sealedSeed" = left("sealedSeed", 40) WHERE id IN (${ids})`,
    );

    current = await casino.addInstance();
    // From here on, a request that names no instance goes to today's build.
    casino.instances.reverse();
    await operator.delete(`/v1/accounts/${played.revoked.id}/tokens`);
  });

  describe('before the upgrade', () => {
    test('the service says that it is pending', async () => {
      expect(await isPending(casino)).toBe(true);
    });

    test('a damaged shoe cannot be abandoned yet', async () => {
      for (const response of [await voidDamagedRound(), await finishDamagedShoe()]) {
        expect(verdictOf(response)).toBe('409 upgrade-pending');
        expect(response.body.detail).toContain('baccarat upgrade');
      }
    });

    test('recover sets damaged shoes aside, names them, and goes on', async () => {
      const { code, stdout, stderr } = await command('recover');
      expect({ code, stderr }).toMatchObject({ code: 0 });
      for (const id of damaged.shoeIds) expect(stdout + stderr).toContain(id);
      expect((await operator.list('/v1/shoes?status=active&order=asc')).map(({ id }) => id)).toEqual(
        damaged.shoeIds,
      );
      expect((await operator.read(`/v1/rounds/${played.openRound.id}`)).status).toBe('void');
    });

    test("the release's verifier accepts all that was written", async () => {
      expect(await verifyAll(release)).toMatchObject([HOLDS, HOLDS]);
    });
  });

  describe('the upgrade', () => {
    test('loses and repeats no hand, while both versions play', async () => {
      const seats = [];
      for (const instance of [old, current]) {
        for (const kind of ['internal', 'operator']) {
          seats.push({ instance, hands: [], ...(await casino.solo({ minStake: 1 }, { wallet: kind })) });
        }
      }
      let isOver = false;
      /** A bettor behind a load balancer, who repeats a failed request until today's build takes it. */
      async function play({ instance, account, table, path, hands }) {
        const body = { bets: [bet('player', 10), bet('banker', 10)] };
        while (!isOver) {
          const key = `hand ${hands.length}`;
          const first = await account.at(instance).post(path, body, key);
          const hand = first.ok ? first.body : await eventually(() => account.do(path, body, key));
          hands.push({ id: hand.round.id, verdict: verdictOf(first) });
          if (hands.length % 50 === 0) {
            const shoe = await eventually(() =>
              account.do('/v1/shoes', { tableId: table.id }, `after ${key}`),
            );
            path = `/v1/shoes/${shoe.id}/rounds`;
          }
          await sleep(20);
        }
      }
      const playing = Promise.all(seats.map(play));
      const twoMoreHands = async () => {
        const wanted = seats.map(({ hands }) => hands.length + 2);
        const waiting = eventually(() => seats.every(({ hands }, seat) => hands.length >= wanted[seat]));
        await Promise.race([playing, waiting]);
      };
      try {
        await twoMoreHands();
        expect(await command('upgrade')).toMatchObject({ code: 0 });
        await twoMoreHands();
      } finally {
        isOver = true;
        await playing;
      }

      for (const { instance, account, hands } of seats) {
        const rounds = await account.list('/v1/rounds?order=asc');
        expect(rounds.map(({ id }) => id)).toEqual(hands.map(({ id }) => id));
        expect([hands[0].verdict, hands.at(-1).verdict]).toEqual([
          '201',
          instance === old ? '503 unavailable' : '201',
        ]);
        await expectMoneyToAddUp(casino, wallet, [account]);
      }
    });

    test('is logged once, however often it is run', async () => {
      expect(await isPending(casino)).toBe(false);
      expect(await command('upgrade')).toMatchObject({ code: 0 });
      expect(await isPending(casino)).toBe(false);
      expect(await recordsOf('upgraded')).toHaveLength(1);
    });
  });

  describe('after the upgrade', () => {
    async function everyRow() {
      const tables = await casino.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
      const rowsOf = (table) => casino.sql(`SELECT whole::text FROM "${table}" whole ORDER BY 1`);
      const rows = {};
      for (const { tablename } of tables) rows[tablename] = await rowsOf(tablename);
      return rows;
    }

    test('an instance of the release, left alone with work to do, changes nothing', async () => {
      const { ann, wes } = played;
      const { account, path } = await casino.solo({}, { wallet: 'operator' });
      const shared = await casino.dealerRound();
      const { bets } = await ann.do(`${shared.path}/bets`, { bets: BOTH_SIDES });

      // Today's build leaves behind facts to log, a credit to send and a timed round to deal.
      const releaseLog = await holdLog(casino);
      wallet.misbehave(account, 'credit', { fail: true });
      await account.do(path, { bets: BOTH_SIDES });
      const timed = await casino.table('timed', { bettingSeconds: 1, pauseSeconds: 0 });
      await current.stop();
      await releaseLog();
      wallet.behave(account);
      await eventually(
        async () => (await casino.sql('SELECT FROM wallet_transaction WHERE "dueAt" < now()')).length > 0,
      );
      const before = { rows: await everyRow(), walletCalls: wallet.calls.length };
      expect(before.rows.journal).not.toEqual([]);

      const responses = [
        await account.post(path, { bets: BOTH_SIDES }),
        await ann.post(`${shared.path}/bets`, { bets: BOTH_SIDES }),
        await wes.post(`${shared.path}/bets`, { bets: BOTH_SIDES }),
        await ann.post(`/v1/bets/${bets[0].id}/cancel`),
        await operator.post(`${shared.path}/deal`),
        await operator.post(`${shared.path}/void`, { reason: 'A test' }),
        await operator.post('/v1/accounts', { id: 'late', currency: 'EUR' }),
        await operator.post(`/v1/accounts/${ann.id}/transfers`, { kind: 'deposit', amount: 100 }),
        await operator.patch(`/v1/tables/${shared.table.id}`, { name: 'Renamed' }),
        await operator.delete(`/v1/accounts/${ann.id}/tokens`),
      ];
      const commands = [await release.run(['recover'], casino.env), await release.run(['serve'], casino.env)];
      await sleep(BACKGROUND_WORK_MS);
      const after = { rows: await everyRow(), walletCalls: wallet.calls.length };
      current = await casino.addInstance();
      await old.stop();

      expect(after).toEqual(before);
      expect(responses.map(verdictOf)).toEqual(responses.map(() => '503 unavailable'));
      expect(commands).toMatchObject(
        Array(2).fill({ code: 2, stderr: expect.stringContaining('newer version') }),
      );
      await operator.change(`/v1/tables/${timed.id}`, { status: 'closed' });
      await expectMoneyToAddUp(casino, wallet, [account]);
    });

    test('a damaged shoe is abandoned, its bets are refunded, and its table plays on', async () => {
      const { ann, wes } = played;
      const { shared, solo, shoeIds } = damaged;
      await wallet.quiet(wes);
      const [annHad, wesHad] = [await casino.balanceOf(ann), wallet.balanceOf(wes)];
      expect((await voidDamagedRound()).body).toMatchObject({ status: 'void', result: null });
      expect((await finishDamagedShoe()).body).toMatchObject({ status: 'finished' });
      await expectMoneyToAddUp(casino, wallet, [ann, wes]);
      expect([await casino.balanceOf(ann), wallet.balanceOf(wes)]).toEqual([annHad + 800, wesHad + 300]);
      expect((await recordsOf('shoe-abandoned')).map(({ shoeId }) => shoeId).sort()).toEqual(
        shoeIds.toSorted(),
      );

      const round = await operator.do(`/v1/tables/${shared.table.id}/rounds`);
      expect(await operator.do(`/v1/rounds/${round.id}/deal`)).toMatchObject({
        number: 1,
        status: 'settled',
      });
      const shoe = await solo.account.do('/v1/shoes', { tableId: solo.table.id });
      expect(verdictOf(await solo.account.post(`/v1/shoes/${shoe.id}/rounds`, { bets: BOTH_SIDES }))).toBe(
        '201',
      );
    });

    test("the release's verifier asks for a newer one", async () => {
      const cannotCheck = { code: 2, stderr: expect.stringContaining('newer verifier') };
      expect(await verifyAll(release)).toMatchObject([cannotCheck, cannotCheck]);
    });

    test("today's verifier passes the whole log and the rows, with tokens revoked before and after", async () => {
      await operator.delete(`/v1/accounts/${played.bob.id}/tokens`);
      expect(await verifyAll(today)).toMatchObject([HOLDS, HOLDS]);
      await operator.delete(`/v1/accounts/${played.revoked.id}/tokens`);
      expect(await verifyAll(today)).toMatchObject([HOLDS, HOLDS]);
    });
  });
});

describe('no command is needed', () => {
  let casino;
  beforeEach(() => void (casino = new Casino()));
  afterEach(() => casino.close());

  test('by a new database', async () => {
    expect(await isPending(await casino.open())).toBe(false);
  });

  test("by the release's embedded database", async () => {
    await casino.open({ instances: 0, env: { DATABASE_URL: undefined } });
    await (await release.join(casino)).stop();
    await casino.addInstance();
    expect(await isPending(casino)).toBe(false);
  });
});
