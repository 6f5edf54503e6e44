import { once } from 'node:events';
import { get } from 'node:http';
import pg from 'pg';
import { runCommand } from '../harness/instance.js';
import { startPgBouncer } from '../harness/pgbouncer.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';

const [OLD, NEW] = ['11'.repeat(32), '22'.repeat(32)];
const REPORT = '/v1/reports/revenue';

describeOnPostgres('long answers', () => {
  const casino = useCasino({
    env: { BACCARAT_MAX_CONNECTIONS: '40', BACCARAT_MASTER_KEY: `${NEW},${OLD}` },
    instances: 0,
  });
  const { operator } = casino;
  const requests = [];
  let bouncer, locker, events;
  let names = 0;

  beforeAll(async () => {
    await (await casino.addInstance({ BACCARAT_MASTER_KEY: OLD })).kill();
    bouncer = await startPgBouncer(casino.databaseUrl);
    await casino.addInstance({ DATABASE_URL: bouncer.url, DATABASE_PREPARED_STATEMENTS: 'false' });
    for (const id of ['north', 'south', 'west']) await operator.do('/v1/brands', { id });
    events = `/v1/tables/${(await casino.table('dealer')).id}/events`;
    await operator.do('/v1/accounts', { id: 'long', currency: 'EUR', brandId: 'north' });
    // As CSV this is far more than the kernel's buffers hold.
    await casino.sql(`
      INSERT INTO ledger_entry (id, sequence, amount, "balanceAfter", "createdAt", "accountId", "brandId", kind, reason)
      SELECT ('01900000000070008000' || lpad(to_hex(n), 12, '0'))::uuid, n, 1, n, now(), 'long', 'north', 'deposit', repeat('x', 5000)
      FROM generate_series(1, 4000) n;
      UPDATE account SET "ledgerSequence" = 4000, balance = 4000 WHERE id = 'long'`);
  });
  afterEach(async () => {
    for (const request of requests.splice(0)) request.destroy();
    await locker?.end();
    locker = undefined;
  });
  afterAll(() => bouncer.stop());

  async function newKey(brandId?) {
    const name = `key-${++names}`;
    const { key } = await operator.do('/v1/keys', { name, scopes: ['read', 'play'], brandId });
    return Object.assign(casino.as(key), { revoke: () => operator.delete(`/v1/keys/${name}`) });
  }

  function send(path, secret) {
    const request = get(casino.url + path, { agent: false, headers: { authorization: `Bearer ${secret}` } });
    requests.push(request.on('error', () => undefined));
    return request;
  }
  const open = async (path, secret) => (await once(send(path, secret), 'response'))[0];

  /** Makes every revenue report wait in the database. */
  async function blockReports() {
    locker = new pg.Client(casino.databaseUrl);
    await locker.connect();
    await locker.query('BEGIN; LOCK TABLE settlement');
  }
  const runningReportsToBe = (count) =>
    eventually(async () =>
      expect(
        await casino.sql(
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
        ),
      ).toHaveLength(count),
    );

  test('a report is cancelled behind PgBouncer when its caller leaves, or its key is revoked', async () => {
    const key = await newKey();
    await blockReports();
    const request = send(REPORT, key.secret);
    await runningReportsToBe(1);
    request.destroy();
    await runningReportsToBe(0);

    const report = key.get(REPORT);
    await runningReportsToBe(1);
    // The lock holds up the service's own writes too.
    await casino.sql('UPDATE api_key SET "revokedAt" = now()');
    expect(verdictOf(await report)).toBe('401 unauthenticated');
    await runningReportsToBe(0);
  });

  test("a brand's keys together hold one report connection", async () => {
    const [first, second, other] = [await newKey('north'), await newKey('north'), await newKey('south')];
    await blockReports();
    const reports = [first, first, second].map((key) => key.get(REPORT));
    await runningReportsToBe(1);
    reports.push(other.get(REPORT));
    await eventually(async () => {
      const running = await casino.sql(`
        SELECT substring(query FROM 'north|south') AS brand FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock' ORDER BY 1`);
      expect(running).toEqual([{ brand: 'north' }, { brand: 'south' }]);
    });
    await locker.query('ROLLBACK');
    expect((await Promise.all(reports)).map(verdictOf)).toEqual(['200', '200', '200', '200']);
  });

  test('each key and brand has a share of the streams, and two brands cannot shut out a third', async () => {
    async function fill({ secret }) {
      for (let count = 0; ; count++) {
        const response = await open(events, secret);
        if (response.statusCode !== 200) return [count, response.resume().statusCode];
      }
    }
    const { token } = await operator.do('/v1/accounts/long/tokens');
    expect(await fill(await newKey('north'))).toEqual([20, 429]);
    expect(await fill(casino.as(token))).toEqual([4, 429]);
    expect(await fill(await newKey('south'))).toEqual([4, 503]);
    expect(await fill(await newKey('west'))).toEqual([1, 503]);
  });

  const ENDINGS = {
    async 'a revoked key'() {
      const { secret, revoke } = await newKey('north');
      return [secret, revoke];
    },
    async 'an ended session'() {
      const { id, token } = await operator.do('/v1/sessions', { accountId: 'long' });
      return [token, () => operator.do(`/v1/sessions/${id}/end`)];
    },
    async 'a change of the master key'() {
      const { token } = await operator.do('/v1/accounts/long/tokens');
      const rotate = async () =>
        expect(await runCommand(['rotate', '--reason', 'A test'], casino.env)).toMatchObject({ code: 0 });
      return [token, rotate];
    },
  };

  test.each(Object.keys(ENDINGS))('a stream and a stalled download end with %s', async (ending) => {
    const [secret, end] = await ENDINGS[ending]();
    const stream = await open(events, secret);
    const download = await open('/v1/accounts/long/ledger?format=csv', secret);
    expect([stream.statusCode, download.statusCode]).toEqual([200, 200]);
    const streamEnded = once(stream.resume(), 'end');
    await end();
    await streamEnded;

    // Only a write can show a reset to a client that does not read. HTTP allows empty lines between requests.
    const { socket } = download.on('error', () => undefined);
    await eventually(() => socket.destroyed || void socket.write('\r\n') || false);
    expect(download.complete).toBe(false);
  });
});
