import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import pg from 'pg';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const hand = { bets: [bet('player', 100)] };

async function openSocket({ url }, text) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => undefined);
  await once(socket, 'connect');
  socket.write(text);
  return socket.resume();
}

const refusesConnections = (instance) =>
  openSocket(instance, '').then(
    (socket) => {
      socket.destroy();
      return false;
    },
    () => true,
  );

describe('seen from outside', () => {
  const casino = useCasino({
    env: {
      BACCARAT_MAX_CONNECTIONS: '20',
      BACCARAT_KEEP_ALIVE_SECONDS: '620',
      BACCARAT_PUBLIC_URL: 'https://casino.example/baccarat/',
    },
  });

  test('it keeps connections alive, and names its address, as the settings say', async () => {
    const response = await fetch(`${casino.url}/openapi.json`);
    expect(response.headers.get('keep-alive')).toBe('timeout=620');
    expect((await response.json()).servers).toEqual([{ url: 'https://casino.example/baccarat' }]);
  });

  test('slow and idle clients cannot use up the connections, and are dropped', async () => {
    const beginnings = [
      '',
      'GET /health/live HTTP/1.1\r\n',
      'POST /v1/shoes HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{',
    ];
    const sockets = [];
    for (let count = 0; count < 60; count++) sockets.push(await openSocket(casino, beginnings[count % 3]));
    expect(verdictOf(await casino.operator.get('/v1/tables'))).toBe('200');
    await eventually(() => sockets.every(({ closed }) => closed));
  });

  test('event streams leave room for bets, and pipelined ones leave nothing behind', async () => {
    const { id } = await casino.table('dealer');
    const requestOf = (key) =>
      `GET /v1/tables/${id}/events HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${key}\r\n\r\n`;
    async function newBrandsKey(name) {
      await casino.operator.do('/v1/brands', { id: name });
      return (await casino.operator.do('/v1/keys', { name, brandId: name, scopes: ['read'] })).key;
    }
    const keys = [];
    for (const name of 'abcdefg') keys.push(await newBrandsKey(name));
    const streamsToBe = (count) =>
      eventually(async () =>
        (await casino.auditor.get('/metrics')).text.includes(`\nbaccarat_event_streams ${count}\n`),
      );
    const sockets = [];
    for (const key of [...Array(10).fill(casino.auditor.secret), ...keys.slice(1)]) {
      sockets.push(await openSocket(casino, requestOf(key).repeat(3)));
      await streamsToBe(sockets.length);
    }
    expect(verdictOf(await casino.as(keys[0]).get(`/v1/tables/${id}/events`))).toBe('503 unavailable');
    for (const socket of sockets) socket.destroy();
    await streamsToBe(0);
  });

  test('a request is logged under its id, and counted under its route', async () => {
    const { account, path } = await casino.solo();
    await account.do(path, hand);
    const { headers } = await account.send(
      'post',
      path,
      { bets: [bet('player', 1)] },
      { 'x-request-id': 'trace-7' },
    );
    expect(headers['x-request-id']).toBe('trace-7');

    const lines = () =>
      casino.instances[0].log
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    const line = await eventually(() => lines().find(({ requestId }) => requestId === 'trace-7') ?? null);
    expect(line).toMatchObject({
      route: '/v1/shoes/:id/rounds',
      status: 422,
      code: 'stake-out-of-range',
      by: account.id,
    });

    const { text } = await casino.auditor.get('/metrics');
    expect(text).toContain('baccarat_refusals_total{code="stake-out-of-range"} 1');
    expect(text).toContain('baccarat_rounds_total{kind="solo"} 1');
    expect(text).toContain('_count{method="POST",route="/v1/shoes/:id/rounds",status="201"} 1');
    expect(text).not.toMatch(/[0-9a-f]{8}-[0-9a-f]{4}|account-\d/);

    const manual = readFileSync('docs/operations.md', 'utf8');
    expect(text.match(/(?<=# TYPE )baccarat_\w+/g).filter((name) => !manual.includes(name))).toEqual([]);
  });
});

describeOnPostgres('past its capacity', () => {
  const casino = useCasino();

  test('it sheds load with Retry-After, and the requests that it shed change nothing', async () => {
    const { account, path } = await casino.solo();
    const holder = new pg.Client(casino.databaseUrl);
    await holder.connect();
    await holder.query('BEGIN; SELECT FROM account FOR UPDATE');

    const body = JSON.stringify(hand);
    const headers = `Host: a\r\nAuthorization: Bearer ${account.secret}\r\nContent-Type: application/json`;
    const request = `POST ${path} HTTP/1.1\r\n${headers}\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
    let answers = '';
    for (let count = 0; count < 100; count++) {
      (await openSocket(casino, request.repeat(60))).on('data', (bytes) => (answers += bytes));
    }
    const countOf = (text) => answers.split(text).length - 1;
    await eventually(() => countOf('HTTP/1.1 503') === 6000);
    expect(countOf('retry-after: 1')).toBe(6000);
    expect(countOf('at its capacity')).toBeGreaterThan(0);

    await holder.end();
    await account.do(path, hand);
    // One may have been waiting for the lock when it was given up.
    expect((await account.list('/v1/rounds')).length).toBeLessThanOrEqual(2);
  });
});

describeOnPostgres('a shutdown', () => {
  const casino = useCasino({ instances: 0 });

  test.each([
    {
      name: 'round',
      send: ({ account, path }) => account.post(path, hand),
      expected: () => ({ round: { status: 'settled' } }),
    },
    {
      name: 'launch',
      send: ({ account }) => casino.operator.post('/v1/sessions', { accountId: account.id }),
      expected: ({ url }) => ({ launchUrl: expect.stringContaining(`${url}/#token=`) }),
    },
  ])('finishes the $name that is under way, and waits for no idle client', async ({ send, expected }) => {
    const instance = await casino.addInstance();
    const solo = await casino.solo();
    await openSocket(casino, '');
    const holder = new pg.Client(casino.databaseUrl);
    await holder.connect();
    await holder.query('BEGIN; LOCK account IN EXCLUSIVE MODE');
    const answer = send(solo);
    await eventually(
      async () =>
        (
          await casino.sql(
            "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()",
          )
        ).length > 0,
    );

    const stopping = instance.stop();
    await eventually(() => refusesConnections(instance));
    await holder.end();
    expect([verdictOf(await answer), await stopping]).toEqual(['201', 0]);
    expect((await answer).body).toMatchObject(expected(instance));
  });

  test('ends even when the reader of its log has gone', async () => {
    const instance = await casino.addInstance();
    instance.child.stdout.destroy();
    expect(await instance.stop()).toBe(0);
  });
});
