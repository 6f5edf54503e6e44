import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

describeOnPostgres('with rows that a superuser has altered', () => {
  const casino = useCasino();
  const report = async (name, query) => (await casino.auditor.read(`/v1/reports/${name}?${query}`)).data;
  const alter = (statement) => casino.sql(`SET session_replication_role = replica; ${statement}`);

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
    const { table, bets } = await play('PLN', [100, 200, 400, 800, 1600, 3200, 6400]);
    for (const [place, time] of times.entries()) {
      const id = `${Date.parse(time).toString(16).padStart(12, '0')}70008000000000000000`;
      await alter(
        `UPDATE settlement SET id = '${id}', "settledAt" = '${time}' WHERE "betId" = '${bets[place].id}'`,
      );
    }
    const stakesByDay = async (query) =>
      (await report('revenue', `tableId=${table.id}&${query}`)).map(({ day, stakes }) => `${day} ${stakes}`);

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
});
