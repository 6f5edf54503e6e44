import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { BaccaratClient, RoundChecker } from '#client';
import { logged } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useSeats } from '../support/seats.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';
import { archiveBefore, timeBetween } from './run-archive.js';

const BETS = { bets: [bet('player', 500)] };
const GONE = '410 archived';
const idsOf = (rows) => rows.map(({ id }) => id);

describeOnPostgres('the API after archiving', () => {
  const { casino, wallet } = useCasinoWithWallet();
  const addBrand = useBrands(casino);
  const sit = useSeats(casino);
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
  });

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
    const startField = { rounds: 'openedAt', bets: 'placedAt', 'wallet-transactions': 'createdAt' };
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
      // Only a list with no `from` has what was open at the cut.
      if (startField[path]) whole.data = whole.data.filter((row) => row[startField[path]] >= cut);
      expect(await operator.read(`/v1/${path}?from=${cut}`)).toMatchObject(
        path === 'wallet-transactions' ? { data: whole.data.map(({ id }) => ({ id })) } : whole,
      );
      for (const period of [`from=${justBefore}`, `to=${cut}`])
        expect([path, verdictOf(await operator.get(`/v1/${path}?${period}`))]).toEqual([path, GONE]);
      if (!path.endsWith('statement'))
        expect((await operator.get(`/v1/${path}?format=csv`)).headers['archived-before']).toBe(cut);
    }
    expect(await ann.read('/v1/bets?limit=1000')).toEqual({
      data: [...laterHand.bets, await ann.read(`/v1/bets/${spanningBet.id}`), openBet],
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

  test('wallet reconcile neither passes an archived transaction nor calls it missing, and finds an invented one', async () => {
    const path = join(folder, 'calls.csv');
    const reconcile = (calls, ...flags) => {
      writeFileSync(
        path,
        ['transactionId,amount', ...calls.map(({ id, amount }) => `${id},${amount}`)].join('\n'),
      );
      return runCommand(['wallet', 'reconcile', path, ...flags], casino.env);
    };
    const calls = await operator.list(`/v1/wallet-transactions?accountId=${wes.id}`);
    const oldDebit = oldCalls.find(({ kind }) => kind === 'debit');
    const invented = { id: randomUUID().replace(/(?<=^.{14})4/, '5'), amount: 9 };
    const since = ['--from', cut];
    const cases = [
      [calls, [], 0, `confirmed 2 calls from ${cut}`],
      [[...oldCalls, ...calls], [], 2, 'Could not compare 2 rows'],
      // This debit's row is still there, because its credit is pending.
      [[{ id: owedHand.bets[0].debitId, amount: 1 }, ...calls], [], 2, 'Could not compare 1 row '],
      [[oldDebit, ...calls], since, 0, 'with 1 row outside the period'],
      [[oldDebit, ...calls, invented], since, 2, 'Could not compare 1 row '],
      [oldCalls, [], 1, 'Could not compare 2 rows'],
      [[...calls, invented], [], 1, `Not found: ${invented.id}`],
    ];
    for (const [rows, flags, expectedCode, words] of cases) {
      const { code, stdout, stderr } = await reconcile(rows, ...flags);
      expect([code, stdout + stderr]).toEqual([expectedCode, expect.stringContaining(words)]);
      expect(stdout.includes('No differences')).toBe(code === 0);
    }
    expect(await reconcile(calls, '--from', '2020-01-01')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cut),
    });
  });

  const moveCutTo = (time) => `UPDATE archive SET "archivedBefore" = '${time}', generation = generation + 1`;

  /** Runs these statements, past the guards of history, while a request waits to read that table. */
  async function changeDuring(table, statements, request) {
    const client = new pg.Client(casino.databaseUrl);
    await client.connect();
    try {
      await client.query(`BEGIN; SET LOCAL session_replication_role = replica; LOCK ${table}`);
      const response = request();
      const waiting = `SELECT FROM pg_locks WHERE relation = '${table}'::regclass AND NOT granted AND mode = 'AccessShareLock'`;
      await eventually(async () => (await client.query(waiting)).rowCount > 0);
      await client.query(`${statements}; COMMIT`);
      return await response;
    } finally {
      await client.end();
    }
  }

  test('a seat that is being followed loses its last round to the archive, and regains it whole', async () => {
    const seat = await sit(spanning.table, ann);
    const { lastRound } = seat.copy;
    expect(lastRound.bets).toHaveLength(2);
    await casino.sql(moveCutTo(await timeBetween(casino)));
    await seat.until((copy) => copy.lastRound === null);
    await casino.sql(moveCutTo(cut));
    await seat.until((copy) => copy.lastRound !== null);
    expect(seat.copy.lastRound).toEqual(lastRound);
  });

  /** Downloads a CSV file, and moves the cut between its first two pages. */
  async function downloadAsCutMoves(account, query, time) {
    const [first, second] = [new pg.Client(casino.databaseUrl), new pg.Client(casino.databaseUrl)];
    await Promise.all([first.connect(), second.connect()]);
    // Only Prisma quotes the table's name, so the service's background work does not match.
    const waiting = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event = 'relation' AND strpos(query, $1) > 0`;
    const untilWaiting = (words) => eventually(async () => (await casino.sql(waiting, [words])).length > 0);
    try {
      // Locks are granted in turn, so the first page is read between these two, and the second page waits.
      await first.query('BEGIN; LOCK settlement');
      const started = fetch(`${casino.url}/v1/settlements?format=csv&${query}`, {
        headers: { authorization: `Bearer ${account.secret}` },
      });
      await untilWaiting('"settlement"');
      const locked = second.query('BEGIN; LOCK settlement');
      await untilWaiting('LOCK settlement');
      await first.query('COMMIT');
      const [response] = await Promise.all([started, locked]);
      await second.query(`${moveCutTo(time)}; COMMIT`);
      expect(response.status).toBe(200);
      return await response.text().then(
        (text) => `${text.trim().split('\n').length - 1} rows`,
        () => 'broken off',
      );
    } finally {
      await Promise.all([first.end(), second.end()]);
    }
  }

  test('a download breaks off if the cut passes its start, and only then', async () => {
    const account = await casino.account();
    // An account's file is read 50 rows at a time.
    const bets = ['player', 'tie'].map((type) => bet(type, 100));
    for (let hand = 0; hand < 26; hand++) await account.do('/v1/rounds', { tableId: idle.id, bets });
    const after = (ms) => new Date(Date.parse(cut) + ms).toISOString();
    const outcomes = [];
    for (const [query, time] of [
      ['', after(1)],
      [`from=${after(2)}`, after(2)],
      [`from=${after(2)}`, after(3)],
    ]) {
      // The service learns of the last move here, so that the first page needs only one attempt.
      await account.get('/v1/settlements?format=csv');
      outcomes.push(await downloadAsCutMoves(account, query, time));
    }
    expect(outcomes).toEqual(['broken off', '52 rows', 'broken off']);
  });

  test.each([
    ['after the cut has moved', () => [owedHand.bets[0], 'SELECT']],
    ['as the cut moves', () => [laterHand.bets[0], moveCutTo(new Date().toISOString())]],
  ])('a settlement that is deleted during its read, %s, gets 410', async (_, prepare) => {
    const [{ id, settlement }, move] = prepare();
    const statements = `${move}; DELETE FROM settlement WHERE "betId" = '${id}'; DELETE FROM bet WHERE id = '${id}'`;
    const response = await changeDuring('bet', statements, () =>
      operator.get(`/v1/settlements/${settlement.id}`),
    );
    expect(verdictOf(response)).toBe(GONE);
  });

  test('a read during which the cut moves answers by the new cut', async () => {
    const { round } = await play(ann, solo.id);
    const move = moveCutTo(await timeBetween(casino));
    expect(verdictOf(await changeDuring('bet', move, () => ann.get(`/v1/rounds/${round.id}`)))).toBe(GONE);
  });
});
