// The reconciliation of one day among 200, with a step of the clock in the middle of them.
import pg from 'pg';
import { readReconciliation } from '#api/reports/read-reconciliation';
import { reportFilterOf } from '#api/reports/report-filter';
import { withVisibleRows } from '#api/auth/row-visibility';
import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const DAYS = 200;
const PER_DAY = 48;
const ROWS = DAYS * PER_DAY;
const START_MS = Date.parse('2025-01-01');
const dayOf = (number) => new Date(START_MS + number * 86_400_000).toISOString();

/** Row `n` is written half an hour after row `n - 1`. */
const TIME = `(timestamptz '2025-01-01 00:10Z' + (n - 1) * interval '30 minutes')`;
const idAt = (time) =>
  `(lpad(to_hex((extract(epoch FROM ${time}) * 1000)::bigint), 12, '0') || '70008000' || lpad(to_hex(n), 12, '0'))::uuid`;

/** The rows that a plan took from tables, including those that it then filtered out. */
const rowsReadBy = (plan) =>
  (plan['Relation Name']
    ? (plan['Actual Rows'] + (plan['Rows Removed by Filter'] ?? 0)) * plan['Actual Loops']
    : 0) + (plan.Plans ?? []).reduce((sum, each) => sum + rowsReadBy(each), 0);

describeOnPostgres('the reconciliation of a long history', () => {
  const casino = useCasino();
  const lineOf = async (currency, day) =>
    (
      await casino.auditor.read(
        `/v1/reports/reconciliation?currency=${currency}&from=${dayOf(day)}&to=${dayOf(day + 1)}`,
      )
    ).data[0];

  /** Deposits 1 at each time, as SQL in terms of `n`. */
  const deposit = (accountId, first, last, time) => `
    INSERT INTO ledger_entry (id, sequence, amount, "balanceAfter", "createdAt", "accountId", kind, "brandId")
    SELECT ${idAt(time)}, n, 1, n, ${time}, '${accountId}', 'deposit', 'north' FROM generate_series(${first}, ${last}) n;
    UPDATE account SET balance = ${last}, "ledgerSequence" = ${last} WHERE id = '${accountId}';`;

  beforeAll(async () => {
    await casino.operator.do('/v1/brands', { id: 'north' });
    for (const currency of ['SEK', 'NOK', 'DKK'])
      await casino.operator.do('/v1/accounts', { id: currency, currency, brandId: 'north' });
    const { account, path } = await casino.solo();
    await account.do(path, { bets: [bet('player', 100)] });
    const copyOf = (table, fields) => `
      INSERT INTO ${table} SELECT (jsonb_populate_record(model, jsonb_build_object(${fields}, 'accountId', 'DKK', 'brandId', 'north'))).*
      FROM (SELECT * FROM ${table} LIMIT 1) source, LATERAL (SELECT ROW(source.*)::${table} AS model) typed, generate_series(1, ${ROWS}) n;`;
    // Each bet and credit takes 25 minutes, but the first takes 150 days.
    const finished = `(${TIME} + CASE n WHEN 1 THEN interval '150 days' ELSE interval '25 minutes' END)`;
    await casino.sql(`
      SET session_replication_role = replica; SET TIME ZONE 'UTC';
      ${deposit('SEK', 1, ROWS, TIME)}
      ${deposit('NOK', 1, 300, `(${TIME} - CASE WHEN n BETWEEN 250 AND 259 THEN interval '4 days' ELSE '0' END)`)}
      ${copyOf('bet', `'id', ${idAt(TIME)}, 'currency', 'DKK', 'roundId', gen_random_uuid()`)}
      ${copyOf('settlement', `'id', ${idAt(finished)}, 'betId', ${idAt(TIME)}`)}
      INSERT INTO wallet_transaction (id, kind, status, "accountId", "brandId", currency, amount, "tableId", "roundId",
        "debitIds", "roundClosed", attempts, "createdAt", "finishedAt")
      SELECT gen_random_uuid(), 'credit', 'confirmed', 'DKK', 'north', 'DKK', 7, 'any', gen_random_uuid(), '{}', true, 1,
        ${TIME}, ${finished} FROM generate_series(1, ${ROWS}) n`);
    // An instance checks the ledger's order as it starts.
    await casino.addInstance();
    await eventually(
      async () =>
        (await casino.sql(`SELECT FROM ledger_order WHERE sequence IN (300, ${ROWS})`)).length === 2,
    );
    await casino.sql('ANALYZE');
  });

  test.each([undefined, 'north'])('reads about a day for the brand %s', async (brandId) => {
    const client = new pg.Client(casino.databaseUrl);
    await client.connect();
    let rowsRead = 0;
    const explaining = async (statement, values) => {
      const text = withVisibleRows(null, statement, brandId);
      const { rows } = await client.query(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, values);
      rowsRead += rowsReadBy(rows[0]['QUERY PLAN'][0].Plan);
      return (await client.query(text, values)).rows;
    };
    try {
      await client.query('BEGIN');
      await readReconciliation(explaining, reportFilterOf({ from: dayOf(100), to: dayOf(101) }));
    } finally {
      await client.end();
    }
    // Four tables have a day's rows each. Joins read the few accounts again, and a scan of any one of them would read 200 days.
    expect(rowsRead).toBeGreaterThanOrEqual(4 * PER_DAY);
    expect(rowsRead).toBeLessThan(10 * PER_DAY);
  });

  test('counts what was open at the end of the day, however long it stayed so', async () => {
    expect(await lineOf('SEK', 100)).toMatchObject({
      openingBalance: '4800',
      deposits: '48',
      closingBalance: '4848',
    });
    expect(await lineOf('DKK', 100)).toMatchObject({
      openStakes: '200',
      walletCredits: '336',
      owedToWallet: '14',
    });
    expect(await lineOf('DKK', 160)).toMatchObject({ openStakes: '100', owedToWallet: '7' });
  });

  test('is exact after steps of the clock, whether or not their entries have been checked', async () => {
    const closingBalances = async () => {
      const lines = await Promise.all([0, 1, 2, 3, 4, 5, 6].map((day) => lineOf('NOK', day)));
      expect(lines.map(({ difference }) => difference)).toEqual(Array(7).fill('0'));
      return lines.map(({ closingBalance }) => Number(closingBalance));
    };
    // Ten deposits of day 5 are stamped on day 1.
    expect(await closingBalances()).toEqual([48, 106, 154, 202, 250, 288, 300]);
    await casino.sql(deposit('NOK', 301, 301, `timestamptz '2025-01-01 23:59Z'`));
    expect(await closingBalances()).toEqual([49, 107, 155, 203, 251, 289, 301]);
  });
});
