import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

describeOnPostgres('the table clock', () => {
  const casino = useCasino();
  const { operator } = casino;

  const nextRoundAt = ({ id }, earlier?) =>
    eventually(async () => {
      const { currentRoundId } = await operator.read(`/v1/tables/${id}`);
      return currentRoundId !== earlier && currentRoundId;
    });

  // To the service, times that move an hour ahead are a clock that steps an hour back.
  const stepBack = ({ id }) =>
    casino.sql(
      `WITH moved AS (UPDATE game_table SET "dueAt" = "dueAt" + interval '1 hour' WHERE id = $1 RETURNING "currentRoundId")
      UPDATE round SET "closesAt" = "closesAt" + interval '1 hour' FROM moved WHERE id = "currentRoundId"`,
      [id],
    );

  test('a timed table goes on after the clock steps back, during a round or a pause', async () => {
    const table = await casino.table('timed', { bettingSeconds: 300, pauseSeconds: 300 });
    const [account, first] = [await casino.account(), await nextRoundAt(table)];
    await account.do(`/v1/rounds/${first}/bets`, { bets: [bet('player', 100)] });

    await stepBack(table);
    const voided = await eventually(async () => (await operator.read(`/v1/rounds/${first}`)).void);
    expect(voided).toEqual({ cause: 'timeout', by: null, reason: "The database's clock was set back." });
    expect(await casino.balanceOf(account)).toBe(100_000);

    await stepBack(table);
    const second = await nextRoundAt(table, first);
    expect(await operator.read(`/v1/rounds/${second}`)).toMatchObject({ number: 2, status: 'open' });
  });

  test('600 tables that fall due together are each dealt once, and log no error', async () => {
    const model = await casino.table('timed', { bettingSeconds: 300, pauseSeconds: 300 });
    await nextRoundAt(model);
    await casino.sql(
      `WITH copies AS (
        INSERT INTO game_table SELECT (jsonb_populate_record(model, jsonb_build_object(
          'id', 'copy-' || n, 'dueAt', now(), 'currentShoeId', null, 'currentRoundId', null))).*
        FROM game_table model, generate_series(1, 600) n WHERE id = $1 RETURNING id)
      INSERT INTO rule_version SELECT (json_populate_record(model, json_build_object('tableId', id))).*
      FROM rule_version model, copies WHERE "tableId" = $1`,
      [model.id],
    );
    const statuses = () =>
      casino.sql(`SELECT status, count(*)::integer FROM round WHERE "tableId" LIKE 'copy-%' GROUP BY 1`);
    await eventually(async () => expect(await statuses()).toEqual([{ status: 'open', count: 600 }]));
    await casino.sql(`UPDATE game_table SET "dueAt" = now() WHERE id LIKE 'copy-%'`);
    await eventually(async () => expect(await statuses()).toEqual([{ status: 'settled', count: 600 }]));
    expect(casino.instances[0].log.split('\n').filter((line) => line.includes('"level":"error"'))).toEqual(
      [],
    );
  });
});
