import { download, useFiles } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';
import { BOTH_SIDES, expectMoneyToAddUp, exportLog, playScenario } from './scenario.js';

describeOnPostgres.each(RELEASES)("$version beside today's build", (released) => {
  const release = useRelease(released);
  const { casino, wallet } = useCasinoWithWallet({ instances: 0, timeoutMs: 10_000 });
  const { operator } = casino;
  const save = useFiles();
  let old, current, played;

  beforeAll(async () => {
    old = await release.join(casino);
    current = await casino.addInstance();
    // From here on, a request that names no instance goes to today's build.
    casino.instances.reverse();
    played = await playScenario(casino, wallet);
    wallet.behave(played.wes);
  });

  test("the release replays every kind of POST that today's build took", async () => {
    for (const { caller, path, body, key, status, answer } of played.posts) {
      const again = await caller.at(old).post(path, body, key);
      expect([path, again.status, again.headers['idempotent-replayed']]).toEqual([path, status, 'true']);
      expect(answer).toMatchObject(again.body);
    }
  });

  test("each takes the other's tokens, revocations and cursors", async () => {
    for (const [here, there] of [
      [old, current],
      [current, old],
    ]) {
      const { id } = await casino.account();
      const { token } = await operator.at(here).do(`/v1/accounts/${id}/tokens`);
      expect(verdictOf(await casino.as(token).at(there).get(`/v1/accounts/${id}`))).toBe('200');
      await operator.at(here).delete(`/v1/accounts/${id}/tokens`);
      await eventually(async () => (await casino.as(token).at(there).get('/v1/bets')).status === 401);

      const lists = [
        'accounts',
        'accounts/ann/ledger',
        'tables',
        'tables/own/rules',
        'shoes',
        'rounds',
        'bets',
      ];
      for (const list of [...lists, 'settlements', 'wallet-transactions', 'reports/voids']) {
        const { nextCursor } = await operator.at(here).read(`/v1/${list}?limit=1`);
        const idsAt = async (instance) => {
          const { data } = await operator.at(instance).read(`/v1/${list}?cursor=${nextCursor}`);
          return data.map((item) => item.id ?? item.version ?? item.at);
        };
        expect([list, await idsAt(there)]).toEqual([list, await idsAt(here)]);
      }
    }
  });

  test.each(['internal', 'operator'])(
    'a hand sent to both at once is played once (%s wallet)',
    async (kind) => {
      const { account, path } = await casino.solo({}, { wallet: kind });
      const playAt = (instance, key) =>
        eventually(() => account.at(instance).do(path, { bets: BOTH_SIDES }, key));
      for (const key of 'abcdefgh') {
        const [fromOld, fromCurrent] = await Promise.all([playAt(old, key), playAt(current, key)]);
        expect(fromCurrent).toMatchObject(fromOld);
      }
      expect((await account.list('/v1/rounds?order=asc')).map(({ number }) => number)).toEqual([
        1, 2, 3, 4, 5, 6, 7, 8,
      ]);
      await expectMoneyToAddUp(casino, wallet, [account]);
    },
  );

  test('either opens, takes bets, cancels, and deals or voids, in every mix', async () => {
    const { id } = await casino.table('dealer');
    for (let mix = 0; mix < 8; mix++) {
      const [opener, closer] = [1, 2].map((bit) => operator.at(mix & bit ? old : current));
      const path = `/v1/rounds/${(await opener.do(`/v1/tables/${id}/rounds`)).id}`;
      const place = (bettor, instance) => bettor.at(instance).do(`${path}/bets`, { bets: BOTH_SIDES });
      const placed = await Promise.all(
        [played.ann, played.wes].flatMap((bettor) => [place(bettor, old), place(bettor, current)]),
      );
      await Promise.all(placed.slice(1, 3).map(({ bets }) => closer.do(`/v1/bets/${bets[0].id}/cancel`)));
      const round = await (mix & 4
        ? closer.do(`${path}/void`, { reason: 'A test' })
        : closer.do(`${path}/deal`));
      const bets = await operator.list(`/v1/bets?roundId=${round.id}`);
      expect(bets.filter(({ settlement }) => settlement)).toHaveLength(8);
    }
    await expectMoneyToAddUp(casino, wallet, [played.ann, played.bob, played.wes]);
  });

  test('both verifiers accept the log, the receipts and the rows', async () => {
    const receipts = [];
    const log = save('log.ndjson', await exportLog(casino));
    for (const { id } of [played.soloRound, played.sharedRound, played.voidRound]) {
      receipts.push(save(id, await download(played.ann, `/v1/rounds/${id}/receipt`)));
    }
    for (const subject of [log, ...receipts, '--database']) {
      expect(await release.verify(casino, subject)).toMatchObject(HOLDS);
      expect(await today.verify(casino, subject)).toMatchObject(HOLDS);
    }
  });
});
