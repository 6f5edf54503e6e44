import { readAccounts, readTables } from '#api/seats/read-seats';
import { Database } from '#api/database/database';
import { deleteChangesBefore } from '#api/database/seat-changes';
import { tamper } from '../audit/auditor.js';
import { Postgres } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { DatabaseProxy } from '../harness/proxy.js';
import { bet, Casino, describeWithOwnPostgres } from '../support/casino.js';
import { useSeats } from '../support/seats.js';

describeWithOwnPostgres('seats and the database', () => {
  const casino = new Casino();
  const sit = useSeats(casino);
  let server, proxy, seating;

  beforeAll(async () => {
    server = await Postgres.create({ fsync: 'off' });
    await casino.open({ env: { DATABASE_URL: server.url } });
    proxy = await DatabaseProxy.start(server.url);
    seating = await casino.addInstance({ DATABASE_URL: proxy.url, DATABASE_PREPARED_STATEMENTS: 'false' });
  });
  afterAll(async () => {
    await casino.close();
    proxy.close();
    await server.destroy();
  });

  const deposit = ({ id }) =>
    casino.operator.do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 1 });

  test('idle seats are not read, and a deal is read once for all of them', async () => {
    const { table, path } = await casino.dealerRound();
    const accounts = await Promise.all(Array.from({ length: 10 }, () => casino.account()));
    for (const account of accounts) await account.do(`${path}/bets`, { bets: [bet('player', 100)] });
    const seats = await Promise.all(accounts.map((account) => sit(table, account, seating)));
    const counts = { polls: 0, tables: 0, accounts: 0 };
    proxy.onSend = (bytes) => {
      counts.polls += Number(bytes.includes('WITH unseen'));
      counts.tables += Number(bytes.includes('AS "roundRules"'));
      counts.accounts += Number(bytes.includes('AS pending'));
    };
    await deposit(await casino.account());
    await eventually(() => counts.polls > 15);
    expect(counts).toMatchObject({ tables: 0, accounts: 0 });

    await casino.operator.do(`${path}/deal`);
    for (const seat of seats) await seat.until(({ lastRound }) => lastRound?.bets[0].settlement);
    expect(counts).toMatchObject({ tables: 1, accounts: 1 });
  });

  test('a change whose notice a crash destroyed still reaches the seat', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    const seat = await sit(table, account, seating);
    seating.freeze();
    await deposit(account);
    await server.crash();
    await server.start();
    expect(await casino.sql('SELECT FROM seat_change WHERE $1 = ANY("accountIds")', [account.id])).toEqual(
      [],
    );
    seating.thaw();
    await seat.until(({ balance }) => balance === 100_001);
  });

  test('an instance that is cut off from the database ends its streams', async () => {
    const [table, account] = [await eventually(() => casino.table('dealer')), await casino.account()];
    const seat = await sit(table, account, seating);
    proxy.hang();
    await eventually(() => seat.hasEnded, 20_000);
    await seating.kill();
  });

  test('old notices are deleted, and so are those that a dump brought from a busier server', async () => {
    const query = (text, values) => casino.sql(text, values);
    const [early, late] = [await casino.account(), await casino.account()];
    await casino.sql(`INSERT INTO seat_change VALUES (1e15, '{dumped}', '{}')`);
    const mark = await deleteChangesBefore(query, undefined);
    await deposit(late);
    await deleteChangesBefore(query, mark);
    const left = (await casino.sql('SELECT unnest("accountIds") AS id FROM seat_change')).map(({ id }) => id);
    expect([early.id, late.id, 'dumped'].filter((id) => left.includes(id))).toEqual([late.id]);
  });

  test("a seat is read by index, however long the history and the wallets' backlog", async () => {
    const { table, account, path, shoe } = await casino.solo();
    const { round, bets } = await account.do(path, { bets: [bet('player', 100)] });
    await account.do(`/v1/shoes/${shoe.id}/finish`);
    const shared = await casino.dealerRound();
    const walletAccount = await casino.account();
    await casino.instances[0].stop();
    await casino.sql('ANALYZE');

    const id = `('00000000-0000-7000-8000-' || lpad(n::text, 12, '0'))`;
    const copies = (name, from, columns = '') => `
      INSERT INTO ${name} SELECT copy.* FROM ${name} original, generate_series(1, 3000) n,
        json_populate_record(original, json_build_object('id', ${id} ${columns})) copy WHERE original.id = '${from}';`;
    await tamper(
      casino.databaseUrl,
      copies('shoe', shoe.id) +
        copies('round', round.id, `, 'shoeId', ${id}`) +
        copies('bet', bets[0].id, `, 'roundId', ${id}`) +
        `UPDATE account SET wallet = 'operator', balance = NULL WHERE id = '${walletAccount.id}';
         INSERT INTO wallet_transaction (id, kind, status, "accountId", currency, amount, "tableId", "roundId", "debitIds",
           "roundClosed", attempts, "dueAt", "createdAt")
         SELECT ${id}::uuid, 'credit', 'pending', 'other', 'EUR', 1, '${table.id}', ${id}::uuid, '{}', true, 0, now(), now()
         FROM generate_series(1, 3000) n`,
    );

    /** Returns the indexes in which a step of the plan looked at many rows. */
    const wideScans = (plan) => [
      ...((plan['Actual Rows'] + (plan['Rows Removed by Filter'] ?? 0)) * plan['Actual Loops'] > 50
        ? [plan['Index Name'] ?? plan['Node Type']]
        : []),
      ...(plan.Plans ?? []).flatMap(wideScans),
    ];
    const database = Database.connect(casino.databaseUrl, 'public', {});
    const expectFewRows = () =>
      database.snapshot('read', 10_000, async (query) => {
        const explain = async (text, values) => {
          const [{ 'QUERY PLAN': plans }] = await query(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, values);
          expect(wideScans(plans[0].Plan)).toEqual([]);
          return query(text, values);
        };
        await readTables(explain, [table.id, shared.table.id]);
        const seatOf = ({ id: accountId }) => ({ tableId: table.id, accountId, sessionId: null });
        const solo = { isSolo: true, roundId: null, lastRoundId: null };
        const [found] = await readAccounts(explain, [
          [seatOf(account), solo],
          [seatOf(walletAccount), solo],
        ]);
        expect(found.play.lastRound.id).toBe(round.id);
      });
    try {
      // First with statistics from when the tables were nearly empty, and then with true ones.
      await expectFewRows();
      await casino.sql('ANALYZE');
      await expectFewRows();
    } finally {
      await database.close();
    }
  });
});
