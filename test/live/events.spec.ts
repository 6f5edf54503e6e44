import { once } from 'node:events';
import { get } from 'node:http';
import { EventSource } from 'eventsource';
import { OPERATOR_KEY } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { checkSchema } from '../support/contract.js';

const SCHEMAS = {
  snapshot: 'Snapshot',
  'round-opened': 'Round',
  'round-settled': 'Round',
  'round-voided': 'Round',
  'shoe-started': 'Shoe',
  'shoe-finished': 'Shoe',
  'table-changed': 'Table',
};

const sources = [];
afterEach(() => sources.splice(0).forEach((source) => source.close()));

/** A real EventSource, which reconnects to whichever instance runs, as behind a load balancer. */
async function follow(casino, table, account, query = '') {
  const path = `/v1/tables/${table.id}/events?access_token=${account.secret}${query}`;
  const source = new EventSource(casino.url + path, { fetch: (_, init) => fetch(casino.url + path, init) });
  const events = [];
  for (const type of Object.keys(SCHEMAS)) {
    source.addEventListener(type, ({ data, lastEventId: id }) =>
      events.push({ type, id, data: JSON.parse(data) }),
    );
  }
  sources.push(source);
  await once(source, 'open');
  const first = async (count) => {
    await eventually(() => events.length >= count);
    for (const { type, data } of events) checkSchema(SCHEMAS[type], data);
    return [...events];
  };
  return { source, first };
}

async function openRaw(casino, table, secret) {
  const request = get(`${casino.url}/v1/tables/${table.id}/events`, {
    headers: { authorization: `Bearer ${secret}` },
  });
  const [response] = await once(request, 'response');
  sources.push({ close: () => request.destroy() });
  return response.on('error', () => undefined);
}

const dealOne = async ({ operator }, table) =>
  operator.do(`/v1/rounds/${(await operator.do(`/v1/tables/${table.id}/rounds`)).id}/deal`);

describe('one instance', () => {
  const casino = useCasino({ env: { BACCARAT_STREAMS_PER_ACCOUNT: '3' } });
  const { operator } = casino;

  test('a snapshot, then every change, with no bets and no undealt key', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    const stream = await follow(casino, table, account);
    const opened = await operator.do(`/v1/tables/${table.id}/rounds`);
    const shoe = await operator.read(`/v1/shoes/${opened.shoeId}`);
    await account.do(`/v1/rounds/${opened.id}/bets`, { bets: [bet('tie', 100)] });
    const settled = await operator.do(`/v1/rounds/${opened.id}/deal`);
    const second = await operator.do(`/v1/tables/${table.id}/rounds`);
    const [latecomer] = await (await follow(casino, table, account)).first(1);
    const voided = await operator.do(`/v1/rounds/${second.id}/void`, { reason: 'two\n\nlines' });
    const ended = await operator.do(`/v1/shoes/${shoe.id}/finish`);
    const paused = await operator.change(`/v1/tables/${table.id}`, { status: 'paused' });

    expect((await stream.first(8)).map(({ type, data }) => [type, data])).toEqual([
      ['snapshot', { serverTime: expect.any(String), table, shoe: null, round: null }],
      ['shoe-started', shoe],
      ['round-opened', opened],
      ['round-settled', settled],
      ['round-opened', second],
      ['round-voided', voided],
      ['shoe-finished', ended],
      ['table-changed', paused],
    ]);
    expect(latecomer.data).toMatchObject({ round: second, shoe: { id: shoe.id, seed: null } });
    expect(casino.instances[0].log).not.toContain(account.secret);
  });

  test('an id resumes after that event, and an unknown one gets a snapshot', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    const stream = await follow(casino, table, account);
    await dealOne(casino, table);
    const events = await stream.first(4);
    expect(await (await follow(casino, table, account, `&lastEventId=${events[1].id}`)).first(2)).toEqual(
      events.slice(2),
    );
    for (const id of ['999', 'nonsense']) {
      const other = await follow(casino, table, await casino.account(), `&lastEventId=${id}`);
      expect(await other.first(1)).toMatchObject([{ type: 'snapshot', id: events[3].id }]);
    }
  });

  test('only this route takes a token in the query, and never a key', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    const urls = [
      `/v1/tables/${table.id}/events?access_token=${OPERATOR_KEY}`,
      `/v1/tables?access_token=${account.secret}`,
    ];
    for (const url of urls) expect(verdictOf(await casino.nobody.get(url))).toBe('401 unauthenticated');
  });

  test('a stream has heartbeats, and ends when its token expires or is revoked', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    const { token } = await operator.do(`/v1/accounts/${account.id}/tokens`, { ttlSeconds: 3 });
    const [brief, lasting] = [
      await openRaw(casino, table, token),
      await openRaw(casino, table, account.secret),
    ];
    let text = '';
    lasting.on('data', (bytes) => (text += bytes));
    await once(brief.resume(), 'end');
    await eventually(() => text.includes(': heartbeat\n\n'));

    await Promise.all([once(lasting, 'end'), operator.delete(`/v1/accounts/${account.id}/tokens`)]);
  });

  test("an account's streams are limited, and closing one makes room", async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    const streams = await Promise.all([1, 2, 3].map(() => follow(casino, table, account)));
    expect(verdictOf(await account.get(`/v1/tables/${table.id}/events`))).toBe('429 rate-limited');
    streams[0].source.close();
    await eventually(async () => (await openRaw(casino, table, account.secret)).statusCode === 200);
  });
});

describeOnPostgres('events on several instances', () => {
  const casino = useCasino({ instances: 2 });

  test('a client whose instance is killed resumes on another with no gap and no repeat', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    const stream = await follow(casino, table, account);
    const rounds = [await dealOne({ operator: casino.operator.at(casino.instances[1]) }, table)];
    await stream.first(4);
    await casino.instances[0].kill();
    for (let count = 0; count < 5; count++) rounds.push(await dealOne(casino, table));

    const expected = rounds.flatMap(({ id }) => [`round-opened ${id}`, `round-settled ${id}`]);
    expect((await stream.first(14)).slice(2).map(({ type, data }) => `${type} ${data.id}`)).toEqual(expected);
  });

  test('an id whose events were cleared gets a snapshot', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    await dealOne(casino, table);
    await casino.sql('DELETE FROM table_event WHERE "tableId" = $1 AND sequence <= 2', [table.id]);
    expect(await (await follow(casino, table, account, '&lastEventId=1')).first(1)).toMatchObject([
      { type: 'snapshot' },
    ]);
  });

  test('a long backlog is resumed whole', async () => {
    const [table, account] = [await casino.table('dealer'), await casino.account()];
    for (let count = 0; count < 300; count++)
      await casino.operator.change(`/v1/tables/${table.id}`, { name: `${count}${'🂡'.repeat(190)}` });
    const events = await (await follow(casino, table, account, '&lastEventId=0')).first(300);
    expect(events.map(({ data }) => parseInt(data.name))).toEqual([...Array(300).keys()]);
  });

  test('a reader that does not keep up is dropped', async () => {
    const table = await casino.table('dealer');
    const streams = async () =>
      Number(/^baccarat_event_streams (\d+)/m.exec((await casino.auditor.get('/metrics')).text)[1]);
    await eventually(async () => (await streams()) === 0);
    (await openRaw(casino, table, OPERATOR_KEY)).pause();
    expect(await streams()).toBe(1);

    // Far more than the kernel's buffers take.
    await casino.sql(
      `INSERT INTO table_event SELECT $1, n, 'round-opened', repeat('x', 100000), now() FROM generate_series(1, 300) n`,
      [table.id],
    );
    await eventually(async () => (await streams()) === 0);
  });

  test('open streams do not hold up a shutdown', async () => {
    const response = await openRaw(casino, await casino.table('dealer'), OPERATOR_KEY);
    const [code] = await Promise.all([casino.instances[1].stop(), once(response.resume(), 'end')]);
    expect(code).toBe(0);
  });
});
