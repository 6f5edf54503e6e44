import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { COUNT_TOTALS_AGAIN } from '../support/totals.js';

describeOnPostgres('with rows that a superuser has altered', () => {
  const casino = useCasino();
  const report = async (name, query) => (await casino.auditor.read(`/v1/reports/${name}?${query}`)).data;
  const alter = (statement) =>
    casino.sql(`SET session_replication_role = replica; ${statement}; ${COUNT_TOTALS_AGAIN}`);

  const idAt = (time) => `${Date.parse(time).toString(16).padStart(12, '0')}70008000000000000000`;

  async function play(currency, stakes) {
    const table = await casino.table('solo', {}, { currency });
    const account = await casino.account({ currency });
    const shoe = await account.do('/v1/shoes', { tableId: table.id });
    const bets = [];
    for (const stake of stakes) {
      bets.push(...(await account.do(`/v1/shoes/${shoe.id}/rounds`, { bets: [bet('player', stake)] })).bets);
    }
    return { table, account, bets };
  }

  test('a rigged payout is flagged', async () => {
    const { table } = await play('EUR', Array(40).fill(100));
    await alter(`UPDATE settlement SET payout = 190 WHERE "tableId" = '${table.id}'`);
    expect(await report('rtp', `tableId=${table.id}`)).toMatchObject([
      { rounds: 40, actualRtp: 1.9, flagged: true, sampleTooSmall: false },
    ]);
  });

  test.each([
    ['balance', 'USD', 'UPDATE account SET balance = balance + 7 WHERE id =', '7'],
    ['payout', 'CHF', 'UPDATE settlement SET payout = payout + 7 WHERE "accountId" =', '-7'],
    ['stake', 'SEK', 'UPDATE bet SET amount = amount + 7 WHERE "accountId" =', '7'],
    ['deposit', 'NOK', `DELETE FROM ledger_entry WHERE kind = 'deposit' AND "accountId" =`, '100000'],
  ])('a wrong %s shows as a difference', async (_, currency, statement, difference) => {
    const { account } = await play(currency, [100]);
    expect(await report('reconciliation', `currency=${currency}`)).toMatchObject([{ difference: '0' }]);
    await alter(`${statement} '${account.id}'`);
    expect(await report('reconciliation', `currency=${currency}`)).toMatchObject([{ difference }]);
  });

  test('totals beyond 2^53 are exact', async () => {
    const { table } = await play('DKK', [100, 100]);
    await alter(`UPDATE bet SET amount = 9007199254740993 WHERE "tableId" = '${table.id}'`);
    expect(await report('rtp', 'currency=DKK')).toMatchObject([{ turnover: '18014398509481986' }]);
  });

  describe('as if the clock had stepped back', () => {
    let account, ledger;

    beforeAll(async () => {
      account = await casino.account({ currency: 'CZK', balance: 0 });
      ledger = `/v1/accounts/${account.id}/ledger`;
      for (const [day, kind, amount] of [
        [1, 'deposit', 1000],
        [4, 'deposit', 200],
        [2, 'deposit', 30],
        [3, 'withdrawal', 4],
        [5, 'deposit', 50_000],
      ]) {
        const { id } = await casino.operator.do(`/v1/accounts/${account.id}/transfers`, { kind, amount });
        const time = `2025-03-0${day}T12:00:00Z`;
        await alter(
          `UPDATE ledger_entry SET id = '${idAt(time)}', "createdAt" = '${time}' WHERE id = '${id}'`,
        );
      }
    });

    test.each([
      ['order=asc', [1, 2, 3, 4, 5]],
      ['order=desc', [5, 4, 3, 2, 1]],
      ['order=asc&from=2025-03-03', [2, 4, 5]],
      ['from=2025-03-02&to=2025-03-04', [4, 3]],
      ['from=2025-03-03&to=2025-03-04T01:00:01&timeZone=Pacific/Auckland', [4, 3]],
    ])('the ledger with %s is in sequence', async (query, sequences) => {
      for (const limit of [1, 2, 50])
        expect((await account.list(`${ledger}?${query}`, limit)).map(({ sequence }) => sequence)).toEqual(
          sequences,
        );
    });

    test("a cursor holds an entry's id, as released", async () => {
      const entries = await account.list(`${ledger}?order=asc`);
      const after = (id) => account.get(`${ledger}?cursor=${Buffer.from(`asc ${id}`).toString('base64url')}`);
      expect((await after(entries[1].id)).body.data).toEqual(entries.slice(2));
      expect((await after('019b76da-a800-7000-8000-000000000000')).status).toBe(400);
    });

    test.each([
      [1, '0', '1000'],
      [2, '1000', '1030'],
      [3, '1030', '1026'],
      [4, '1026', '1226'],
      [5, '1226', '51226'],
    ])('day %s reconciles, and so does its statement', async (day, openingBalance, closingBalance) => {
      expect(
        await report('reconciliation', `currency=CZK&from=2025-03-0${day}&to=2025-03-0${day + 1}`),
      ).toMatchObject([{ openingBalance, closingBalance, difference: '0' }]);
      expect(
        await account.read(
          `/v1/accounts/${account.id}/statement?from=2025-03-0${day}&to=2025-03-0${day + 1}`,
        ),
      ).toMatchObject({ openingBalance, closingBalance });
    });

    test('a debit that finished before it began counts when it finished', async () => {
      await alter(`
        INSERT INTO wallet_transaction (id, kind, status, "accountId", currency, amount, "tableId", "roundId",
          "debitIds", "roundClosed", attempts, "createdAt", "finishedAt")
        VALUES (gen_random_uuid(), 'debit', 'confirmed', '${account.id}', 'CZK', 70, 'any', gen_random_uuid(),
          '{}', false, 1, '2025-02-02T00:00:01Z', '2025-02-01T23:59:00Z')`);
      expect(await report('reconciliation', 'currency=CZK&to=2025-02-02')).toMatchObject([
        { walletDebits: '70' },
      ]);
    });
  });

  test('an abandoned shoe and its round are among the voids', async () => {
    const { table, round, path } = await casino.dealerRound();
    await (await casino.account()).do(`${path}/bets`, { bets: [bet('player', 300)] });
    await casino.operator.do(`${path}/void`, { reason: 'The seed is damaged.' });
    await alter(`
      UPDATE round SET "voidCause" = 'abandoned', key = NULL WHERE id = '${round.id}';
      UPDATE shoe SET status = 'finished', "finishCause" = 'abandoned', "finishedAt" = now() WHERE id = '${round.shoeId}'`);
    expect(await report('voids', `tableId=${table.id}&cause=abandoned`)).toMatchObject([
      { kind: 'void-round', cause: 'abandoned', bets: 1, refunds: '300' },
      { kind: 'early-finish', cause: 'abandoned' },
    ]);
  });

  /** Settles stakes of 100, 200, 400, … at these times, and returns a function that sums them by day. */
  async function settleAt(times) {
    const { table, bets } = await play(
      'PLN',
      times.map((_, place) => 100 * 2 ** place),
    );
    for (const [place, time] of times.entries()) {
      await alter(
        `UPDATE settlement SET id = '${idAt(time)}', "settledAt" = '${time}' WHERE "betId" = '${bets[place].id}'`,
      );
    }
    return async (query) =>
      (await report('revenue', `tableId=${table.id}&${query}`)).map(({ day, stakes }) => `${day} ${stakes}`);
  }

  test('days follow the clocks through both changes of daylight saving', async () => {
    // In Malta 30 March 2025 had 23 hours, and 26 October had 25.
    const times = [
      '2025-03-29T22:59:59.999Z',
      '2025-03-29T23:00:00.000Z',
      '2025-03-30T21:59:59.999Z',
      '2025-03-30T22:00:00.000Z',
      '2025-10-25T22:00:00.000Z',
      '2025-10-26T22:59:59.999Z',
      '2025-10-26T23:00:00.000Z',
    ];
    const stakesByDay = await settleAt(times);
    const inMalta = [
      '2025-03-29 100',
      '2025-03-30 600',
      '2025-03-31 800',
      '2025-10-26 4800',
      '2025-10-27 6400',
    ];
    expect(await stakesByDay('timeZone=Europe/Malta')).toEqual(inMalta);
    expect(await stakesByDay('timeZone=cet')).toEqual(inMalta);
    expect(await stakesByDay('timeZone=Europe/Malta&from=2025-03-30&to=2025-03-31')).toEqual([inMalta[1]]);
    expect(await stakesByDay('to=2025-04-01')).toEqual(['2025-03-29 300', '2025-03-30 1200']);
  });

  test('so do gaming days', async () => {
    // From 06:00 in Malta, 30 March 2024 had 23 hours, and 26 October had 25.
    const stakesByDay = await settleAt([
      '2024-03-30T04:59:59.999Z',
      '2024-03-30T05:00:00.000Z',
      '2024-03-31T03:59:59.999Z',
      '2024-03-31T04:00:00.000Z',
      '2024-10-26T03:59:59.999Z',
      '2024-10-26T04:00:00.000Z',
      '2024-10-27T04:59:59.999Z',
      '2024-10-27T05:00:00.000Z',
    ]);
    const inMalta = (query) => stakesByDay(`timeZone=Europe/Malta&${query}`);
    expect(await inMalta('dayStartsAt=06:00')).toEqual([
      '2024-03-29 100',
      '2024-03-30 600',
      '2024-03-31 800',
      '2024-10-25 1600',
      '2024-10-26 9600',
      '2024-10-27 12800',
    ]);
    expect(await inMalta('dayStartsAt=6:00&from=2024-03-30&to=2024-03-31')).toEqual(['2024-03-30 600']);
    expect(await inMalta('dayStartsAt=06:00:00&from=2024-10-26&to=2024-10-27')).toEqual(['2024-10-26 9600']);
    expect(await inMalta('dayStartsAt=06:00&from=2024-10-27T05:00&to=2024-10-27T06:00')).toEqual([
      '2024-10-26 6400',
    ]);
  });

  test('a gaming day starts once, though the clocks skip its start or show it twice', async () => {
    // In Malta: 01:59 and 03:00 in March, then 02:29, 02:30 and the second 02:15 in October.
    const stakesByDay = await settleAt([
      '2023-03-26T00:59:59.999Z',
      '2023-03-26T01:00:00.000Z',
      '2023-10-29T00:29:59.999Z',
      '2023-10-29T00:30:00.000Z',
      '2023-10-29T01:15:00.000Z',
    ]);
    expect(await stakesByDay('timeZone=Europe/Malta&dayStartsAt=02:30&to=2024-01-01')).toEqual([
      '2023-03-25 100',
      '2023-03-26 200',
      '2023-10-28 400',
      '2023-10-29 2400',
    ]);
  });
});
