import { setTimeout as sleep } from 'node:timers/promises';
import { holdLog, linesOf, tamper, useFiles } from '../audit/auditor.js';
import { opening } from '../audit/sealed-facts.js';
import { eventually } from '../harness/processes.js';
import { createFirstFormat } from '../postgres/first-format.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';
import { BOTH_SIDES, expectMoneyToAddUp, exportLog } from './scenario.js';

/** Long enough for several turns of each of an instance's background loops. */
const BACKGROUND_WORK_MS = 2500;

const HAND = { bets: [bet('player', 10), bet('banker', 10)] };

/** The first release has none of these. */
const NEWER_POSTS = [
  ['/v1/brands', { id: 'north' }],
  ['/v1/keys', { name: 'till', scopes: ['read'] }],
  ['/v1/currencies', { code: 'BTC', exponent: 8 }],
  ['/v1/sessions', { externalId: 'Zoë', currency: 'EUR' }],
  [
    '/v1/tables',
    {
      id: 'newer',
      game: 'mini-baccarat',
      mode: 'solo',
      currency: 'EUR',
      rules: { maxWinPerRound: 1_000_000, bets: { 'tie-on-six': {} } },
    },
  ],
];

/** Plays a seat's next hand, and returns the verdict. After a failure the same idempotency key is used again. */
async function playHand(seat) {
  const { account, table, roundIds } = seat;
  const key = `hand ${roundIds.length}`;
  if (roundIds.length % 50 === 49 || seat.needsShoe) {
    const shoe = await account.post('/v1/shoes', { tableId: table.id }, `shoe for ${key}`);
    if (!shoe.ok) return verdictOf(shoe);
    seat.path = `/v1/shoes/${shoe.body.id}/rounds`;
  }
  const hand = await account.post(seat.path, HAND, key);
  seat.needsShoe = hand.body.code === 'shoe-finished';
  if (hand.ok) roundIds.push(hand.body.round.id);
  return verdictOf(hand);
}

const DATABASES = [
  ...RELEASES.map((released) => ({ name: released.version, released })),
  { name: '0.2.0 that was never upgraded', released: RELEASES[1], startsInFirstFormat: true },
];

describeOnPostgres.each(DATABASES)('a database of $name', ({ released, startsInFirstFormat }) => {
  const release = useRelease(released);
  const { casino, wallet } = useCasinoWithWallet({ instances: 0, timeoutMs: 5000 });
  const { operator } = casino;
  const save = useFiles();
  const damaged = {};
  let old, ann, wes, rex, shared, placed, owed, unanswered, seats;

  /** Leaves behind a credit and a rollback to send, and an open round. */
  async function leaveWork() {
    shared = await casino.dealerRound();
    [placed] = (await ann.do(`${shared.path}/bets`, { bets: BOTH_SIDES })).bets;
    [owed, unanswered] = [await soloSeat('operator'), await soloSeat('operator')];
    wallet.misbehave(owed.account, 'credit', { fail: true });
    await owed.account.do(owed.path, HAND);
    wallet.faults.set(unanswered.account.id, () => ({ fail: true }));
    expect(verdictOf(await unanswered.account.post(unanswered.path, HAND))).toBe('503 wallet-unavailable');
  }

  async function damageShoes() {
    damaged.solo = await casino.solo();
    damaged.shared = await casino.dealerRound();
    await ann.do(`${damaged.shared.path}/bets`, { bets: [bet('player', 700), bet('tie', 100)] });
    await wes.do(`${damaged.shared.path}/bets`, { bets: [bet('banker', 300)] });
    const ids = `'${damaged.solo.shoe.id}', '${damaged.shared.round.shoeId}'`;
    await tamper(
      casino.databaseUrl,
      `UPDATE shoe SET "sealedSeed" = left("sealedSeed", 40) WHERE id IN (${ids})`,
    );
  }

  const soloSeat = async (kind) => ({
    roundIds: [],
    ...(await casino.solo({ minStake: 1 }, { wallet: kind })),
  });

  beforeAll(async () => {
    if (startsInFirstFormat) await createFirstFormat(casino.databaseUrl);
    old = await release.join(casino);
    [ann, rex, wes] = [
      await casino.account(),
      await casino.account(),
      await casino.account({ wallet: 'operator' }),
    ];
    await operator.delete(`/v1/accounts/${rex.id}/tokens`);
    await damageShoes();
    seats = [await soloSeat('internal'), await soloSeat('operator')];

    // All that follows waits in the journal until the upgrade is over.
    const releaseLog = await holdLog(casino);
    await casino.account({ id: 'waiting', balance: 0 });
    await leaveWork();
    await casino.table('timed', { bettingSeconds: 1, pauseSeconds: 0 }, { id: 'clock' });
    for (const seat of seats) expect(await playHand(seat)).toBe('201');

    let isUpgraded = false;
    const playing = seats.map(async (seat) => {
      while (!isUpgraded && (await playHand(seat)) === '201') await sleep(50);
    });
    const result = await today.run(['upgrade'], casino.env);
    isUpgraded = true;
    await Promise.all(playing);
    await releaseLog();
    expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Upgraded/) });
  }, 300_000);

  async function everyRow() {
    const tables = await casino.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    const rows = {};
    for (const { tablename } of tables)
      rows[tablename] = await casino.sql(`SELECT whole::text FROM "${tablename}" whole ORDER BY 1`);
    return rows;
  }

  test('the instance that still runs refuses every write, changes no row and sends nothing to the wallet', async () => {
    // A call that was sent before the upgrade may still store its answer.
    await sleep(1000);
    for (const { account } of [owed, unanswered]) wallet.behave(account);
    const due = await casino.sql(
      `UPDATE wallet_transaction SET "dueAt" = now() WHERE status = 'pending' RETURNING kind`,
    );
    expect(due).toEqual(expect.arrayContaining([{ kind: 'credit' }, { kind: 'rollback' }]));
    const before = { rows: await everyRow(), walletCalls: wallet.calls.length };
    expect(before.rows.journal).not.toEqual([]);

    const responses = [
      ...(await Promise.all(seats.map(({ account, path }) => account.post(path, HAND)))),
      await ann.post(`${shared.path}/bets`, { bets: BOTH_SIDES }),
      await wes.post(`${shared.path}/bets`, { bets: BOTH_SIDES }),
      await ann.post(`/v1/bets/${placed.id}/cancel`),
      await ann.post('/v1/shoes', { tableId: owed.table.id }),
      await operator.post(`${shared.path}/deal`),
      await operator.post(`${shared.path}/void`, { reason: 'A test' }),
      await operator.post('/v1/accounts', { id: 'late', currency: 'EUR' }),
      await operator.post(`/v1/accounts/${ann.id}/transfers`, { kind: 'deposit', amount: 100 }),
      await operator.post(`/v1/accounts/${ann.id}/tokens`),
      await operator.patch(`/v1/tables/${shared.table.id}`, { name: 'Renamed' }),
      await operator.delete(`/v1/accounts/${ann.id}/tokens`),
      await casino.nobody.get('/health/ready'),
    ];
    if (released.version !== '0.1.0')
      for (const post of NEWER_POSTS) responses.push(await operator.post(...post));
    const [restart] = await Promise.all([release.run(['serve'], casino.env), sleep(BACKGROUND_WORK_MS)]);

    expect({ rows: await everyRow(), walletCalls: wallet.calls.length }).toEqual(before);
    expect(responses.map(verdictOf)).toEqual(responses.map(() => '503 unavailable'));
    expect(restart).toMatchObject({ code: 2, stderr: expect.stringContaining('newer version') });
  });

  describe("under today's build", () => {
    beforeAll(async () => {
      await casino.sql('INSERT INTO journal (fact) VALUES ($1)', [JSON.stringify(opening('forged'))]);
      await old.kill();
      await casino.addInstance();
      await operator.change('/v1/tables/clock', { status: 'closed' });
    });

    test('no hand is lost or played twice, and the wallet gets what it was owed', async () => {
      for (const seat of seats) {
        await eventually(async () => (await playHand(seat)) === '201');
        expect((await seat.account.list('/v1/rounds?order=asc')).map(({ id }) => id)).toEqual(seat.roundIds);
      }
      const accounts = [...seats, owed, unanswered].map(({ account }) => account);
      await expectMoneyToAddUp(casino, wallet, accounts);
    });

    test('every feature works', async () => {
      for (const post of NEWER_POSTS)
        expect([post, verdictOf(await operator.post(...post))]).toEqual([post, '201']);
    });

    test('a damaged shoe is abandoned, its bets are refunded, and its table plays on', async () => {
      const { shared, solo } = damaged;
      const [annHad, wesHad] = [await casino.balanceOf(ann), wallet.balanceOf(wes)];
      expect(await operator.do(`${shared.path}/void`, { reason: 'It cannot be dealt' })).toMatchObject({
        status: 'void',
        void: { cause: 'abandoned' },
      });
      await eventually(async () =>
        expect(await operator.read(`/v1/shoes/${solo.shoe.id}`)).toMatchObject({
          finish: { cause: 'abandoned' },
        }),
      );
      await expectMoneyToAddUp(casino, wallet, [ann, wes]);
      expect([await casino.balanceOf(ann), wallet.balanceOf(wes)]).toEqual([annHad + 800, wesHad + 300]);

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

    test('the log has the upgrade and the revocation once, and the waiting facts, but no later row without a MAC', async () => {
      const records = linesOf(await exportLog(casino)).flatMap(({ record }) => record ?? []);
      const ofType = (wanted) => records.filter(({ type }) => type === wanted);
      expect(ofType('upgraded')).toMatchObject([{ format: 2 }]);
      expect(ofType('tokens-revoked')).toMatchObject([{ accountId: rex.id, tokenEpoch: 1 }]);
      const opened = ofType('account-opened').map(({ accountId }) => accountId);
      expect([opened.includes('waiting'), opened.includes('forged')]).toEqual([true, false]);
      expect(await casino.sql('DELETE FROM set_aside RETURNING cause')).toEqual([{ cause: 'unsealed' }]);
    });

    test("today's verifier passes the log and the rows, and the release's asks for a newer one", async () => {
      for (const { id } of [rex, ann]) await operator.delete(`/v1/accounts/${id}/tokens`);
      const log = save('log.ndjson', await exportLog(casino));
      expect(await today.verify(casino, log)).toMatchObject(HOLDS);
      expect(await today.verify(casino, '--database')).toMatchObject(HOLDS);
      expect(await release.verify(casino, log)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('newer verifier'),
      });
    });
  });
});
