import 'reflect-metadata';
import { AccountsService } from '#api/accounts/accounts.service';
import { BetsService } from '#api/bets/bets.service';
import { RoundsService } from '#api/rounds/rounds.service';
import { SettlementsService } from '#api/settlements/settlements.service';
import { ShoesService } from '#api/shoes/shoes.service';
import { Reader } from '#api/auth/reader';
import { Database } from '#api/database/database';
import { tamper } from '../audit/auditor.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const ROWS = 10_000;
const LIMIT = 10;

describeOnPostgres("a brand whose rows are all older than the others'", () => {
  const casino = useCasino();
  let database, tableId;

  beforeAll(async () => {
    const { account, path, table } = await casino.solo();
    await account.do(path, { bets: [bet('player', 100)] });
    await casino.instances[0].stop();
    tableId = table.id;

    const id = `('00000000-0000-7000-8000-' || lpad(n::text, 12, '0'))`;
    const copies = (name, columns = '') => `
      INSERT INTO ${name} SELECT copy.* FROM ${name} original, generate_series(1, ${ROWS}) n, json_populate_record(original,
        json_build_object('id', ${id}, 'brandId', CASE WHEN n <= ${ROWS / 2} THEN 'north' ELSE 'south' END ${columns})) copy;`;
    await tamper(
      casino.databaseUrl,
      copies('account', `, 'createdAt', to_timestamp(n)`) +
        copies('shoe', `, 'accountId', ${id}`) +
        copies('round', `, 'shoeId', ${id}`) +
        copies('bet') +
        copies('settlement', `, 'betId', ${id}`),
    );
    await casino.sql('ANALYZE');
    database = Database.connect(casino.databaseUrl, 'public', {});
  });
  afterAll(() => database.close());

  /** Returns the most rows that any step of a plan looked at. */
  const widest = (plan) =>
    Math.max(
      (plan['Actual Rows'] + (plan['Rows Removed by Filter'] ?? 0)) * plan['Actual Loops'],
      ...(plan.Plans ?? []).map(widest),
    );

  test.each(
    Object.entries({
      accounts: new AccountsService(null, null, null, { lastOf: async () => new Map() }),
      shoes: new ShoesService(),
      rounds: new RoundsService(),
      bets: new BetsService(),
      settlements: new SettlementsService(),
    }),
  )('the list of %s reads a page, and no more', async (_, service) => {
    const reader = Reader.of(database, { role: 'key', name: 'north', scopes: ['read'], brandId: 'north' });
    const spy = jest.spyOn(database.pools.read, 'query');
    for (const filter of [{}, { tableId }])
      expect((await service.list(reader, { limit: LIMIT, ...filter })).data).toHaveLength(LIMIT);
    const statements = spy.mock.calls.map(([statement]) => statement);
    spy.mockRestore();

    expect(statements.length).toBeGreaterThan(1);
    for (const { text, values } of statements) {
      const [{ 'QUERY PLAN': plans }] = await casino.sql(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, values);
      expect([text, widest(plans[0].Plan) < 5 * LIMIT]).toEqual([text, true]);
    }
  });
});
