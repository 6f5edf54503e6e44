import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { BaccaratClient, RoundChecker } from '#client';
import { sendCsv } from '../../apps/api/src/http/csv.js';
import { logged } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';
import { archiveBefore, timeBetween } from './run-archive.js';

const BETS = { bets: [bet('player', 500)] };
const GONE = '410 archived';
const idsOf = (rows) => rows.map(({ id }) => id);

describeOnPostgres('the API after archiving', () => {
  const { casino, wallet } = useCasinoWithWallet();
  const addBrand = useBrands(casino);
  const { operator } = casino;
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-archive-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  let cut, ann, wes, owed, brand, guest, solo, idle, done, open, spanning, link, oldCursor, oldCalls, deposit;
  let firstHand, laterHand, finishedShoeId, walletHand, owedHand, doneBet, cancelledBet, openBet, spanningBet;
  const play = (account, tableId, key?) => account.do('/v1/rounds', { tableId, ...BETS }, key);
  const betOn = async ({ path }, key?) => (await ann.do(`${path}/bets`, BETS, key)).bets[0];
  const transfer = { kind: 'deposit', amount: 700, reference: 'slip-1' };

  beforeAll(async () => {
    [ann, wes, owed] = await Promise.all(
      ['internal', 'operator', 'operator'].map((kind) => casino.account({ wallet: kind })),
    );
    [solo, idle] = await Promise.all([casino.table('solo', { reshuffle: 'cut-card' }), casino.table('solo')]);
    deposit = await operator.do(`/v1/accounts/${ann.id}/transfers`, transfer, 'deposit');
    finishedShoeId = (await play(ann, solo.id)).round.shoeId;
    await ann.do('/v1/shoes', { tableId: solo.id });
    firstHand = await play(ann, solo.id, 'hand');
    for (let hand = 0; hand < 2; hand++) await play(ann, solo.id);
    await play(ann, idle.id);

    walletHand = await play(wes, idle.id, 'wallet-hand');
    await wallet.quiet(wes);
    oldCalls = await operator.list(`/v1/wallet-transactions?accountId=${wes.id}`);
    wallet.misbehave(owed, 'credit', { fail: true });
    owedHand = await play(owed, idle.id);
    brand = await addBrand();
    guest = await brand.launch();
    await play(guest, idle.id);
    await brand.wallet.quiet(guest);

    const table = await casino.table('dealer');
    const round = await operator.do(`/v1/tables/${table.id}/rounds`, undefined, 'open');
    done = { table, round, path: `/v1/rounds/${round.id}` };
    [open, spanning] = [await casino.dealerRound(), await casino.dealerRound()];
    [doneBet, cancelledBet, openBet, spanningBet] = [
      await betOn(done, 'bet'),
      await betOn(done),
      await betOn(open),
      await betOn(spanning),
    ];
    await ann.do(`/v1/bets/${cancelledBet.id}/cancel`, undefined, 'cancel');
    await ann.do(`/v1/bets/${(await betOn(spanning)).id}/cancel`);
    await guest.do(`${done.path}/bets`, BETS);
    await operator.do(`${done.path}/deal`, undefined, 'deal');
    await brand.wallet.quiet(guest);
    const { url } = await operator.do(`${done.path}/links`, { accountId: ann.id }, 'link');
    link = casino.as(url.split('#token=')[1]);
    oldCursor = (await ann.read('/v1/bets?limit=1')).nextCursor;
    expect((await ann.read('/v1/bets')).archivedBefore).toBeNull();

    cut = await timeBetween(casino);
    await operator.do(`${spanning.path}/deal`);
    laterHand = await play(ann, solo.id);
    await play(wes, solo.id);
    await wallet.quiet(wes);
    await logged(casino);
    await archiveBefore(casino, cut, join(folder, 'archive'));
    expect(await casino.sql('SELECT FROM bet WHERE id = $1', [doneBet.id])).toEqual([]);
  }, 120_000);

  test('what is archived gets 410, whether or not its row is still there', async () => {
    const paths = [
      ...[firstHand, owedHand, done].flatMap(({ round: { id } }) => [
        `/v1/rounds/${id}`,
        ...['bets', 'settlements', 'wallet-transactions'].map((list) => `/v1/${list}?roundId=${id}`),
      ]),
      ...[firstHand, owedHand].flatMap(({ bets: [{ id, settlement }] }) => [
        `/v1/bets/${id}`,
        `/v1/settlements/${settlement.id}`,
      ]),
      ...oldCalls.flatMap(({ id }) => [
        `/v1/wallet-transactions/${id}`,
        `/v1/bets?walletTransactionId=${id}`,
      ]),
      ...['rounds', 'bets', 'settlements'].map((list) => `/v1/${list}?shoeId=${finishedShoeId}`),
      `/v1/shoes/${finishedShoeId}/roads`,
      `${done.path}/totals`,
      `/v1/accounts/${ann.id}/ledger/${deposit.id}`,
      `/v1/bets?sessionId=${guest.sessionId}`,
      `/v1/bets?cursor=${oldCursor}`,
      `/v1/accounts/${ann.id}/ledger?cursor=${oldCursor}`,
    ];
    for (const path of paths) {
      const { status, body } = await operator.get(path);
      expect([path, status, body.archivedBefore]).toEqual([path, 410, cut]);
    }
    expect(verdictOf(await link.get('/v1/links/current'))).toBe(GONE);
  });

  test("a brand cannot tell another's old round from a missing one, and a new id is still not found", async () => {
    const missing = (id) => `${id.slice(0, 24)}000000000000`;
    for (const { id } of [firstHand.round, laterHand.round]) {
      const verdicts = [
        await brand.key.get(`/v1/rounds/${id}`),
        await brand.key.get(`/v1/rounds/${missing(id)}`),
      ];
      expect(verdicts.map(verdictOf)).toEqual(
        Array(2).fill(id === firstHand.round.id ? GONE : '404 not-found'),
      );
    }
  });

  test('lists and reports start at the cut, say so, and refuse an earlier period', async () => {
    const justBefore = new Date(Date.parse(cut) - 1).toISOString();
    const lists = [
      'rounds',
      'bets',
      'settlements',
      'transfers',
      'wallet-transactions',
      `accounts/${ann.id}/ledger`,
      'reports/voids',
    ];
    for (const path of [...lists, 'reports/reconciliation', `accounts/${ann.id}/statement`]) {
      const { archivedBefore, ...whole } = await operator.read(`/v1/${path}`);
      expect([path, archivedBefore]).toEqual([path, cut]);
      expect(await operator.read(`/v1/${path}?from=${cut}`)).toMatchObject(
        path === 'wallet-transactions' ? { data: whole.data.map(({ id }) => ({ id })) } : whole,
      );
      for (const period of [`from=${justBefore}`, `to=${cut}`])
        expect([path, verdictOf(await operator.get(`/v1/${path}?${period}`))]).toEqual([path, GONE]);
      if (!path.endsWith('statement'))
        expect((await operator.get(`/v1/${path}?format=csv`)).headers['archived-before']).toBe(cut);
    }
    expect(await ann.read('/v1/bets?limit=1000')).toEqual({
      data: laterHand.bets,
      nextCursor: null,
      archivedBefore: cut,
    });
    expect(idsOf(await ann.list('/v1/shoes'))).toContain(finishedShoeId);
    expect(idsOf(await operator.list('/v1/transfers?reference=slip-1'))).toEqual([deposit.id]);
  });

  test('the books balance from the cut', async () => {
    const { payout } = (await ann.read(`/v1/bets/${spanningBet.id}`)).settlement;
    const payouts = payout + laterHand.bets[0].settlement.payout;
    const balance = await casino.balanceOf(ann);
    const sums = {
      openingBalance: `${balance - payouts + 500}`,
      stakes: '500',
      payouts: `${payouts}`,
      closingBalance: `${balance}`,
    };
    expect(await ann.read(`/v1/accounts/${ann.id}/statement`)).toMatchObject(sums);
    expect((await operator.read('/v1/reports/reconciliation')).data).toMatchObject([
      { ...sums, openStakes: '500', difference: '0', walletStakes: '500', walletDifference: '0' },
    ]);
  });

  test('what was open or pending at the cut is served whole', async () => {
    const bets = await ann.list(`/v1/bets?roundId=${spanning.round.id}`, 1);
    expect(bets.map(({ status }) => status)).toEqual(['refunded', 'settled']);
    expect(await ann.list(`/v1/settlements?roundId=${spanning.round.id}`, 1)).toHaveLength(2);
    await ann.read(`/v1/settlements/${bets[0].settlement.id}`);
    expect((await ann.read(`${spanning.path}/totals`)).data).toMatchObject([{ stakes: { player: 500 } }]);
    for (const caller of [ann, operator]) {
      expect(idsOf(await caller.list('/v1/rounds?status=open'))).toEqual([open.round.id]);
      expect(idsOf(await caller.list('/v1/bets?status=open'))).toEqual([openBet.id]);
    }
    const [credit] = await operator.list('/v1/wallet-transactions?status=pending');
    expect(await operator.read(`/v1/wallet-transactions/${credit.id}`)).toMatchObject({
      roundId: owedHand.round.id,
    });
    await ann.do(`/v1/bets/${openBet.id}/cancel`);
  });

  test('a shoe that was in play at the cut can still be checked', async () => {
    const { round, bets } = laterHand;
    const rounds = await ann.list(`/v1/rounds?shoeId=${round.shoeId}&order=asc`, 2);
    expect(rounds.map((each) => each.bets)).toEqual([undefined, undefined, undefined, bets]);
    const client = new BaccaratClient({ baseUrl: casino.url, token: ann.secret });
    expect((await new RoundChecker(client).check(round, bets)).verdict).toBe('verified');
    const seat = await ann.read(`/v1/tables/${solo.id}/seat`);
    expect(seat).toMatchObject({
      winners: rounds.map(({ result }) => result.winner),
      lastRound: { id: round.id, bets },
    });
    await ann.read(`/v1/shoes/${round.shoeId}/roads`);
    for (const { id } of [idle, done.table])
      expect(await ann.read(`/v1/tables/${id}/seat`)).toMatchObject({
        winners: [expect.any(String)],
        lastRound: null,
      });
  });

  test('a write that names an archived round gets 410, and so does a repeat, and no money moves', async () => {
    const books = async () => [
      await casino.balanceOf(ann),
      wallet.balanceOf(wes),
      wallet.callsOf(wes, 'debit').length,
    ];
    const before = await books();
    const responses = [
      await ann.post('/v1/rounds', { tableId: solo.id, ...BETS }, 'hand'),
      await wes.post('/v1/rounds', { tableId: idle.id, ...BETS }, 'wallet-hand'),
      await wes.post(`/v1/rounds/${walletHand.round.id}/bets`, BETS),
      await operator.post(`/v1/tables/${done.table.id}/rounds`, undefined, 'open'),
      await operator.post(`${done.path}/void`, { reason: 'Too late' }),
    ];
    for (const key of [(name) => name, () => undefined]) {
      responses.push(
        await ann.post(`${done.path}/bets`, BETS, key('bet')),
        await ann.post(`/v1/bets/${cancelledBet.id}/cancel`, undefined, key('cancel')),
        await operator.post(`${done.path}/deal`, undefined, key('deal')),
        await operator.post(`${done.path}/links`, { accountId: ann.id }, key('link')),
      );
    }
    expect(responses.map(verdictOf)).toEqual(responses.map(() => GONE));
    expect(await operator.do(`/v1/accounts/${ann.id}/transfers`, transfer, 'deposit')).toEqual(deposit);
    expect(verdictOf(await operator.post(`/v1/accounts/${ann.id}/transfers`, transfer))).toBe(
      '409 already-exists',
    );
    expect(await books()).toEqual(before);
  });

  test('a brand keeps its revenue at a table that it has lost, and where all its bets are archived', async () => {
    await operator.change(`/v1/tables/${done.table.id}`, { brandIds: [(await addBrand()).id] });
    const { data } = await brand.key.read(`/v1/reports/revenue?tableId=${done.table.id}`);
    expect(data).toMatchObject([{ stakes: '500' }]);
  });

  test('wallet reconcile calls no archived transaction missing, and still finds an invented one', async () => {
    const path = join(folder, 'calls.csv');
    const reconcile = (calls, ...flags) => {
      writeFileSync(
        path,
        ['transactionId,amount', ...calls.map(({ id, amount }) => `${id},${amount}`)].join('\n'),
      );
      return runCommand(['wallet', 'reconcile', path, ...flags], casino.env);
    };
    const calls = await operator.list(`/v1/wallet-transactions?accountId=${wes.id}`);
    const whole = await reconcile([...oldCalls, ...calls]);
    expect(whole).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`confirmed 2 calls from ${cut}`),
    });
    expect(whole.stdout).toContain('Not compared: 1 row');
    const id = randomUUID().replace(/(?<=^.{14})4/, '5');
    expect(await reconcile([...calls, { id, amount: 9 }])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`Not found: ${id}`),
    });
    expect(await reconcile(calls, '--from', '2020-01-01')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cut),
    });
  });

  /** Moves the cut to the present while the request waits to read that table. */
  async function moveCutDuring(table, request) {
    const client = new pg.Client(casino.databaseUrl);
    await client.connect();
    try {
      await client.query(`BEGIN; LOCK ${table}`);
      const response = request();
      const waiting = `SELECT FROM pg_locks WHERE relation = '${table}'::regclass AND NOT granted AND mode = 'AccessShareLock'`;
      await eventually(async () => (await client.query(waiting)).rowCount > 0);
      await client.query(
        'UPDATE archive SET "archivedBefore" = clock_timestamp(), generation = generation + 1; COMMIT',
      );
      return await response;
    } finally {
      await client.end();
    }
  }

  test('a read during which the cut moves answers by the new cut', async () => {
    const response = await moveCutDuring('bet', () => ann.get(`/v1/rounds/${laterHand.round.id}`));
    expect(verdictOf(response)).toBe(GONE);
  });
});

test('a download during which the cut moves breaks off', async () => {
  const reply = { request: {}, header: () => reply, type: () => reply };
  const pages = [
    { data: [{ id: 1 }], nextCursor: 'next', archivedBefore: null },
    { data: [], nextCursor: null, archivedBefore: '2026-03-01T00:00:00.000Z' },
  ];
  const file = await sendCsv(reply, { name: 'bets', header: 'id' }, async () => pages.shift());
  await expect(file.toArray()).rejects.toMatchObject({ code: 'archived' });
});
