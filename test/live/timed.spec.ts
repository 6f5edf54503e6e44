import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, Casino, describeOnPostgres, useCasino } from '../support/casino.js';

const hand = { bets: [bet('player', 100), bet('tie', 100)] };
const quick = { bettingSeconds: 1, pauseSeconds: 0 };

const tableOf = (casino, { id }) => casino.operator.read(`/v1/tables/${id}`);
const roundsOf = (casino, { id }, filter = '') =>
  casino.operator.list(`/v1/rounds?tableId=${id}&order=asc${filter}`);
const finished = (casino, roundId) =>
  eventually(async () => {
    const round = await casino.operator.read(`/v1/rounds/${roundId}`);
    return round.status !== 'open' && round;
  });

/** Bets on whichever round is open. */
const betAt = (casino, table, account) =>
  eventually(
    async () =>
      (await account.do(`/v1/rounds/${(await tableOf(casino, table)).currentRoundId}/bets`, hand)).bets[0],
  );

describe('one instance', () => {
  const casino = useCasino({ env: { BACCARAT_SHOE_IDLE_SECONDS: '2' } });
  const { operator } = casino;

  test('a timed table opens, takes bets, deals, pauses and goes on', async () => {
    const [table, account] = [
      await casino.table('timed', { bettingSeconds: 2, pauseSeconds: 1 }),
      await casino.account(),
    ];
    const { roundId } = await betAt(casino, table, account);
    expect(verdictOf(await operator.post(`/v1/rounds/${roundId}/deal`))).toBe('409 wrong-table-mode');

    const round = await finished(casino, roundId);
    const next = await eventually(async () => (await roundsOf(casino, table))[round.number] ?? null);
    expect(Date.parse(round.closesAt) - Date.parse(round.openedAt)).toBe(2000);
    expect(round.finishedAt >= round.closesAt).toBe(true);
    expect(Date.parse(next.openedAt) - Date.parse(round.finishedAt)).toBeGreaterThanOrEqual(1000);
    expect((await account.list('/v1/bets')).map(({ status }) => status)).toEqual(['settled', 'settled']);
    await expectBooksToBalance(casino, [account]);
  });

  test('it goes on to the next shoe, and the roads follow the rounds', async () => {
    const table = await casino.table('timed', { ...quick, decks: 1, cutCard: 26 });
    const [shoe] = await eventually(async () => {
      const shoes = await operator.list(`/v1/shoes?tableId=${table.id}&order=asc`);
      return shoes.length > 1 && shoes;
    });
    expect(shoe.finish.cause).toBe('played-out');
    const winners = (await roundsOf(casino, table, `&shoeId=${shoe.id}`)).map(({ result }) => result.winner);
    const { beadPlate, counts } = await operator.read(`/v1/shoes/${shoe.id}/roads`);
    expect([beadPlate.map(({ winner }) => winner), counts.rounds]).toEqual([winners, winners.length]);
  });

  test('a pause lets the open round finish, and opens no other until it ends', async () => {
    const [table, account] = [await casino.table('timed', quick), await casino.account()];
    const { roundId } = await betAt(casino, table, account);
    await operator.change(`/v1/tables/${table.id}`, { status: 'paused' });
    expect((await finished(casino, roundId)).status).toBe('settled');
    await eventually(async () => (await tableOf(casino, table)).currentRoundId === null);
    await sleep(500);
    expect(await roundsOf(casino, table, '&status=open')).toEqual([]);

    await operator.change(`/v1/tables/${table.id}`, { status: 'open' });
    expect((await betAt(casino, table, account)).roundId).not.toBe(roundId);
  });

  test('a dealer round that is left open is voided', async () => {
    const account = await casino.account();
    const { round, path } = await casino.dealerRound({ voidAfterSeconds: 3 });
    await account.do(`${path}/bets`, hand);
    expect((await finished(casino, round.id)).void).toMatchObject({ cause: 'timeout', by: null });
    expect(await casino.balanceOf(account)).toBe(100_000);
  });

  test('an idle solo shoe is finished, and its seed published', async () => {
    const { account, shoe } = await casino.solo();
    await eventually(async () => (await account.read(`/v1/shoes/${shoe.id}`)).seed);
    expect((await account.read(`/v1/shoes/${shoe.id}`)).finish.cause).toBe('idle');
  });
});

describeOnPostgres('timed tables with faults', () => {
  let casino;
  beforeEach(async () => (casino = await new Casino().open()));
  afterEach(() => casino.close());

  test('a bet or cancel after closesAt is refused, even while the deal is late', async () => {
    const [account, table] = [await casino.account(), await casino.table('timed', { bettingSeconds: 2 })];
    const placed = await betAt(casino, table, account);
    await casino.sql('UPDATE game_table SET "dueAt" = NULL');
    await eventually(
      async () =>
        (await casino.sql('SELECT FROM round WHERE id = $1 AND "closesAt" < now()', [placed.roundId]))
          .length > 0,
    );

    expect(verdictOf(await account.post(`/v1/rounds/${placed.roundId}/bets`, hand))).toBe(
      '409 betting-closed',
    );
    expect(verdictOf(await account.post(`/v1/bets/${placed.id}/cancel`))).toBe('409 betting-closed');
    expect((await account.read(`/v1/rounds/${placed.roundId}`)).status).toBe('open');
  });

  test('instances share the tables, take over from one that is killed, and catch up after a full stop', async () => {
    await casino.addInstance();
    const account = await casino.account();
    const tables = await Promise.all(Array.from({ length: 5 }, () => casino.table('timed', quick)));
    for (const table of tables) await betAt(casino, table, account);
    await casino.instances[0].kill();
    await finished(casino, (await betAt(casino, tables[0], account)).roundId);

    const overdue = await betAt(casino, tables[1], account);
    await casino.instances[1].kill();
    await sleep(1500);
    await casino.addInstance();
    expect((await finished(casino, overdue.roundId)).status).toBe('settled');
    await eventually(async () => (await account.list('/v1/bets?status=open')).length === 0);
    await expectBooksToBalance(casino, [account]);
    for (const table of tables) {
      const numbers = (await roundsOf(casino, table)).map(({ number }) => number);
      expect(numbers).toEqual(numbers.map((_, place) => place + 1));
    }
  });

  test('tables that fail hold up no other, and go on once they are repaired', async () => {
    await casino.sql(
      `ALTER TABLE round ADD CONSTRAINT broken CHECK ("tableId" <> 'broken' OR status = 'open')`,
    );
    const [broken, sound] = await Promise.all([
      casino.table('timed', quick, { id: 'broken' }),
      casino.table('timed', quick),
    ]);
    await eventually(async () => (await roundsOf(casino, sound, '&status=settled')).length >= 3);
    const [stuck, ...others] = await roundsOf(casino, broken);
    expect([stuck.status, others]).toEqual(['open', []]);

    await casino.sql('ALTER TABLE round DROP CONSTRAINT broken');
    const { proof } = await finished(casino, stuck.id);
    // PostgreSQL's error quoted the row, with a key that was then still secret.
    expect(casino.instances[0].log).toContain('A table could not take its next step');
    expect(casino.instances[0].log).not.toContain(proof.key.slice(0, 32));
  });

  test('idempotency keys are kept for 30 days, and then cleared', async () => {
    for (const id of ['old', 'recent']) await casino.operator.do('/v1/accounts', { id, currency: 'EUR' }, id);
    await casino.sql(
      `UPDATE request SET "createdAt" = now() - CASE answer ->> 'id' WHEN 'old' THEN interval '31 days' ELSE '29 days' END`,
    );
    // A debit that is still pending leaves such a row.
    await casino.sql(`INSERT INTO request VALUES (gen_random_uuid(), gen_random_uuid(), '2020-01-01', null)`);
    await casino.addInstance();
    await eventually(async () =>
      expect(await casino.sql(`SELECT answer ->> 'id' AS id FROM request ORDER BY 1`)).toEqual([
        { id: 'recent' },
        { id: null },
      ]),
    );
  });
});
