import pg from 'pg';
import { changeAccount } from '#casino';
import { createDatabase, Postgres, sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { DatabaseProxy } from '../harness/proxy.js';
import { runAsOneBatch } from '../support/batch.js';
import { expectBooksToBalance } from '../support/books.js';
import { countVerdicts, verdictOf } from '../support/caller.js';
import { bet, Casino, describeWithOwnPostgres } from '../support/casino.js';

const hand = { bets: [bet('player', 100)] };

describeWithOwnPostgres('when the database fails or is slow', () => {
  let postgres, proxy, casino, directUrl;

  beforeAll(async () => (postgres = await Postgres.create({ fsync: 'off' })));
  afterAll(() => postgres.destroy());
  beforeEach(async () => {
    directUrl = await createDatabase(postgres.url);
    proxy = await DatabaseProxy.start(directUrl);
    casino = await new Casino().open({ env: { DATABASE_URL: proxy.url } });
  });
  afterEach(async () => {
    await casino.close();
    proxy.close();
  });

  test.each([
    ['is down', () => postgres.crash(), () => postgres.start(), true],
    ['hangs', () => proxy.hang(), () => proxy.reset(), false],
  ])(
    'while the database %s requests get 503, and the service comes back by itself',
    async (_, fail, mend, endsShoes) => {
      const { table, account, path } = await casino.solo();
      const first = await account.do(path, hand);
      await fail();
      const responses = await Promise.all([
        account.post(path, hand, 'during'),
        account.get('/v1/rounds'),
        casino.operator.get('/v1/bets?format=csv'),
        casino.auditor.get('/v1/tables'),
        casino.auditor.get('/v1/reports/revenue'),
        casino.nobody.get('/health/ready'),
      ]);
      expect(responses.map((each) => [verdictOf(each), each.headers['retry-after']])).toEqual(
        Array(6).fill(['503 unavailable', '1']),
      );
      expect(verdictOf(await casino.nobody.get('/health/live'))).toBe('200');
      expect((await casino.auditor.get('/metrics')).text).toContain('baccarat_database_up 0');

      await mend();
      const second = await eventually(async () => {
        const response = await account.post(path, hand, 'during');
        return response.status !== 503 && response;
      });
      expect([first.round.number, second.body.round?.number ?? second.body.code]).toEqual([
        1,
        endsShoes ? 'shoe-finished' : 2,
      ]);
      const shoe = await eventually(() => account.do('/v1/shoes', { tableId: table.id }));
      await account.do(`/v1/shoes/${shoe.id}/rounds`, hand);
      await eventually(() => casino.nobody.read('/health/ready'));
      await expectBooksToBalance(casino, [account]);
    },
  );

  /** Calls `act` at the COMMIT of the first transaction that sends the marker. */
  function atCommitOf(marker, act) {
    let writer;
    proxy.onSend = (bytes, hangUp) => {
      if (bytes.includes(marker)) writer ??= hangUp;
      if (hangUp !== writer || !bytes.includes('COMMIT\0')) return true;
      proxy.onSend = () => true;
      return act(hangUp);
    };
  }

  test.each([true, false])(
    'a commit whose answer is lost is unknown, and safe to repeat (committed: %s)',
    async (isCommitted) => {
      const { account, path } = await casino.solo();
      const marked = { ...hand, clientSeed: 'marker' };
      atCommitOf('marker', (hangUp) => (hangUp(), isCommitted));
      expect(verdictOf(await account.post(path, marked, 'key'))).toBe('503 unavailable');

      const { body, headers } = await account.post(path, marked, 'key');
      expect([body.round.number, headers['idempotent-replayed'] === 'true']).toEqual([1, isCommitted]);
      await expectBooksToBalance(casino, [account]);
    },
  );

  test("a frozen instance loses its table's locks", async () => {
    const other = await casino.addInstance({ DATABASE_URL: directUrl });
    const [{ path }, account] = [await casino.dealerRound(), await casino.account()];
    await account.do(`${path}/bets`, hand);
    const isFrozen = new Promise((resolve) =>
      atCommitOf('marker', () => (casino.instances[0].freeze(), resolve(), false)),
    );
    const frozenVoid = casino.operator.post(`${path}/void`, { reason: 'marker' });
    await isFrozen;

    expect((await eventually(() => casino.operator.at(other).do(`${path}/deal`))).status).toBe('settled');
    casino.instances[0].thaw();
    // It depends on whether its own deadline had passed by the time it could try again.
    expect(['409 round-finished', '503 unavailable']).toContain(verdictOf(await frozenVoid));
    await expectBooksToBalance(casino, [account]);
  });

  test('a locked account and a failing one do not fail their neighbours in a batch', async () => {
    const seats = await Promise.all(Array.from({ length: 12 }, () => casino.solo()));
    const [locked, failing, ...others] = seats;
    await casino.sql(`ALTER TABLE bet ADD CHECK ("accountId" <> '${failing.account.id}')`);
    const holder = new pg.Client(directUrl);
    await holder.connect();
    await holder.query(`BEGIN; SELECT FROM account WHERE id = '${locked.account.id}' FOR UPDATE`);

    const headers = { authorization: `Bearer ${failing.account.secret}`, 'content-type': 'application/json' };
    const [ofLocked, ofFailing, ...rest] = await Promise.all([
      locked.account.post(locked.path, hand),
      fetch(casino.url + failing.path, { method: 'POST', headers, body: JSON.stringify(hand) }),
      ...others.map(({ account, path }) => account.post(path, hand)),
    ]);
    await holder.end();
    expect([verdictOf(ofLocked), ofFailing.status, countVerdicts(rest)]).toEqual([
      '503 unavailable',
      500,
      { 201: 10 },
    ]);
    await expectBooksToBalance(
      casino,
      seats.map(({ account }) => account),
    );
  });

  test('an account that appears between the lock and the load is not written', async () => {
    const early = await casino.account();
    const commands = ['late', early.id].map((id) => changeAccount(id, 'suspended', null));
    const outcomes = await runAsOneBatch({ databaseUrl: directUrl }, commands, async (statement) => {
      if (statement.includes('FOR NO KEY UPDATE')) await casino.account({ id: 'late' });
    });
    expect(outcomes).toMatchObject(['locked-out', { response: [{ type: 'account-status' }] }]);
    const statusOf = async (id) => (await casino.operator.read(`/v1/accounts/${id}`)).status;
    expect([await statusOf('late'), await statusOf(early.id)]).toEqual(['active', 'suspended']);
  });

  test('a read that times out is also cancelled in the database', async () => {
    const holder = new pg.Client(directUrl);
    await holder.connect();
    await holder.query('BEGIN; LOCK TABLE ledger_entry');
    await casino.operator.do('/v1/accounts', { id: 'reader', currency: 'EUR' });
    expect(verdictOf(await casino.operator.get('/v1/accounts/reader/ledger'))).toBe('503 unavailable');
    await eventually(
      async () => (await holder.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount === 0,
    );
    await holder.end();
  });

  test('reports that take for ever do not stall play', async () => {
    const { account, path } = await casino.solo();
    const held = [];
    proxy.onSend = (bytes, hangUp) => !(bytes.includes('REPEATABLE READ') && held.push(hangUp));
    const reports = Array.from({ length: 30 }, (_, n) =>
      (n % 2 ? casino.auditor : casino.operator).get('/v1/reports/revenue'),
    );
    await eventually(() => held.length >= 2);

    expect(verdictOf(await account.post(path, hand))).toBe('201');
    expect(await account.list('/v1/rounds')).toHaveLength(1);
    proxy.onSend = () => true;
    for (const hangUp of held) hangUp();
    await Promise.all(reports);
  });

  test('dealing 2,000 bets takes as many statements as dealing ten', async () => {
    async function statementsToDeal(accountCount, betsEach) {
      const { round, path } = await casino.dealerRound();
      const bets = Array(betsEach).fill(bet('banker', 100));
      const more = [bet('player', 100), bet('tie', 100)];
      const join = async () => (await casino.account()).do(`${path}/bets`, { bets: [...bets, ...more] });
      // Ten at a time, since on a busy machine a hundred would wait past the service's deadline.
      for (let left = accountCount; left > 0; left -= 10)
        await Promise.all(Array.from({ length: Math.min(left, 10) }, join));

      // Otherwise the sequencer's statements, which quote the same words, could be taken for the deal's.
      await eventually(async () => (await sql(directUrl, 'SELECT FROM journal LIMIT 1')).length === 0);

      const counts = new Map();
      let result;
      proxy.onSend = (bytes, connection) => {
        const count = bytes.includes('BEGIN') ? { statements: 0 } : (counts.get(connection) ?? {});
        // Every statement with parameters ends in a Sync message.
        count.statements += bytes.toString('latin1').split('S\0\0\0\x04').length - 1;
        if (bytes.includes('round-finished') && bytes.includes(round.id)) result ??= count;
        counts.set(connection, count);
      };
      await casino.operator.do(`${path}/deal`);
      return result.statements;
    }
    expect([await statementsToDeal(1, 8), await statementsToDeal(100, 18)]).toEqual([5, 5]);
  });
});
