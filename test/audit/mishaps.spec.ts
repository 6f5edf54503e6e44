import { runCommand } from '../harness/instance.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { download, keyOf, linesOf, logged, tamper, verify } from './auditor.js';

describeOnPostgres('the log after a damaged seed or a wrong clock', () => {
  const casino = useCasino();
  const verified = async (caller, path) => verify(await download(caller, path), await keyOf(casino));

  test('a shoe that was abandoned stands out in the receipt of its round, in a period and in the database', async () => {
    const account = await casino.account();
    const table = await casino.table('dealer');
    const round = await casino.operator.do(`/v1/tables/${table.id}/rounds`);
    await account.do(`/v1/rounds/${round.id}/bets`, { bets: [bet('player', 100)] });
    await logged(casino);
    await tamper(casino.databaseUrl, `UPDATE shoe SET "sealedSeed" = 'damaged' WHERE id = '${round.shoeId}'`);
    // The instance remembers the seeds that it has made.
    await casino.instances[0].stop();
    await casino.addInstance();
    await casino.operator.post(`/v1/rounds/${round.id}/deal`);
    await logged(casino);

    const found = {
      failures: [],
      abandonedShoes: [{ shoeId: round.shoeId, roundId: round.id, betCount: 1 }],
    };
    const path = `/v1/rounds/${round.id}/receipt`;
    const [abandoned, refund] = linesOf(await download(account, path))
      .slice(-2)
      .map(({ record }) => record);
    expect([abandoned.type, refund.bets[0].outcome]).toEqual(['shoe-abandoned', 'refund']);
    expect(await verified(account, path)).toMatchObject({ ...found, receipt: { cards: null } });
    expect(await verified(casino.auditor, `/v1/audit/export?from=${abandoned.loggedAt}`)).toMatchObject(
      found,
    );
    const { stdout } = await runCommand(['verify', '--database', '--json', '--key', await keyOf(casino)], {
      DATABASE_URL: casino.databaseUrl,
    });
    expect(JSON.parse(stdout)).toMatchObject(found);
  });

  test('a period that looks empty because the clock once ran ahead says so', async () => {
    const { account, path } = await casino.solo();
    await logged(casino);
    const from = new Date();
    await casino.sql(`UPDATE log_head SET "loggedAt" = now() + interval '1 day'`);
    await casino.account();
    await account.do(path, { bets: [bet('player', 100)] });
    await logged(casino);
    const period = `from=${from.toISOString()}&to=${new Date(Date.now() + 60_000).toISOString()}`;
    expect(await verified(casino.auditor, `/v1/audit/export?${period}`)).toMatchObject({
      ok: true,
      counts: { settledRounds: 0 },
      notChecked: expect.arrayContaining([
        expect.stringMatching(/Some records \(4\) were logged over 15 minutes after/),
      ]),
    });
  });
});
