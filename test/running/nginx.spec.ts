import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { finished } from 'node:stream/promises';
import { parse } from 'csv-parse/sync';
import { describeInChromium, press, see, useChromium } from '../browser/chromium.js';
import { AUDITOR_KEY } from '../harness/instance.js';
import { NGINX, startNginx } from '../harness/nginx.js';
import { eventually } from '../harness/processes.js';
import { DatabaseProxy } from '../harness/proxy.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const [, DOCUMENTED] = /```nginx\n(.*?)```/s.exec(readFileSync('docs/operations.md', 'utf8'));
const headers = { authorization: `Bearer ${AUDITOR_KEY}` };

(NGINX ? describeOnPostgres : describe.skip)('behind nginx', () => {
  const casino = useCasino({ instances: 0 });
  const front = { url: '' };
  let database, instance, nginx, solo;

  beforeAll(async () => {
    database = await DatabaseProxy.start(casino.databaseUrl);
    // An auditor's reads go through the proxy, where a test can cut them.
    instance = await casino.addInstance({ DATABASE_READ_URL: database.url });
    const locations = `${DOCUMENTED} location /defaults/ { proxy_pass http://127.0.0.1:3000/; }`;
    nginx = await startNginx(locations.replaceAll('http://127.0.0.1:3000', instance.url));
    front.url = `${nginx.url}/baccarat`;

    solo = await casino.solo({}, { balance: 10_000_000 });
    const bets = Array.from({ length: 20 }, () => bet('player', 100));
    for (let hand = 0; hand < 51; hand++) await solo.account.do(solo.path, { bets });
  });
  afterEach(() => (database.onSend = () => true));
  afterAll(async () => {
    await nginx?.stop();
    database.close();
  });

  /** Not with `fetch`, which drops what it has received when a body fails. */
  async function download(url) {
    const [response] = await once(get(url, { headers }), 'response');
    let text = '';
    response.setEncoding('utf8').on('data', (piece) => (text += piece));
    await finished(response).catch(() => undefined);
    const { statusCode: status, complete: isComplete } = response;
    return { status, requestId: response.headers['x-request-id'], isComplete, text };
  }

  /** Downloads once to count its queries, and again with the last of them cut off. */
  async function downloadWholeAndBroken(url, table) {
    let [count, last] = [0, Infinity];
    database.onSend = (bytes, hangUp) => {
      if (!bytes.includes(table) || ++count < last) return true;
      hangUp();
      return false;
    };
    const whole = await download(url);
    [count, last] = [0, count];
    return [whole, await download(url)];
  }

  describe.each(['defaults', 'baccarat'])('at /%s/', (prefix) => {
    test.each([
      ['a CSV', 'bets?format=csv', 'bet', (text) => parse(text, { bom: true })],
      [
        'an export',
        'audit/export',
        'log_entry',
        (text) =>
          text
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line)),
      ],
    ])('%s that breaks half-way does not look complete, and is logged', async (_, path, table, read) => {
      const [whole, broken] = await downloadWholeAndBroken(`${nginx.url}/${prefix}/v1/${path}`, table);
      expect([whole.status, whole.isComplete, read(whole.text).length > 1]).toEqual([200, true, true]);
      expect([broken.status, broken.isComplete]).toEqual([200, false]);
      expect(broken.text.slice(-200)).toMatch(/\n"ERROR: this file is incomplete.*\r\n$/);
      expect(() => read(broken.text)).toThrow();
      await eventually(() => new RegExp(`${broken.requestId}.*A download broke off`).test(instance.log));
    });
  });

  test('requests that fail on an outage log its cause, but not each of them', async () => {
    database.onSend = (_, hangUp) => (hangUp(), false);
    const failures = await Promise.all(
      [1, 2, 3, 4, 5, 6].map(() => download(`${front.url}/v1/bets?format=csv`)),
    );
    expect(failures.map(({ status }) => status)).toEqual(Array(6).fill(503));
    await eventually(() => failures.every(({ requestId }) => instance.log.includes(requestId)));
    const lines = instance.log.split('\n').filter((line) => line.includes('Requests are getting 503'));
    expect(lines.length).toBeLessThan(6);
    expect(JSON.parse(lines[0]).error.message).toMatch(/terminated|ECONNRESET|closed/i);
  });

  test("the OpenAPI document's server, and a problem's type, lead back to the service", async () => {
    const address = `${front.url}/openapi.json`;
    const { servers } = await (await fetch(address)).json();
    expect(new URL(servers[0].url, address).href).toBe(`${front.url}/`);

    const refused = await fetch(`${front.url}/v1/tables`);
    const explained = await fetch(new URL((await refused.json()).type, refused.url));
    expect(await explained.json()).toMatchObject({ code: 'unauthenticated', status: 401 });
  });

  test.each([
    ['events', 'snapshot'],
    ['seat/events', 'seat'],
  ])('%s are not held back', async (route, firstEvent) => {
    const { id } = await casino.table('dealer');
    const url = `${front.url}/v1/tables/${id}/${route}?access_token=${solo.account.secret}`;
    const reader = (await fetch(url)).body.getReader();
    let text = '';
    while (!text.includes(`event: ${firstEvent}`)) text += Buffer.from((await reader.read()).value);
    await reader.cancel();
    expect(text).toContain(id);
  });

  test('a token in the query of an event stream works, and is not logged', async () => {
    const { id } = await casino.table('dealer');
    const follow = (prefix) =>
      fetch(`${nginx.url}/${prefix}/v1/tables/${id}/events?access_token=${solo.account.secret}`);
    const stream = await follow('baccarat');
    expect(stream.status).toBe(200);
    await stream.body.cancel();
    await fetch(`${front.url}/health/live?after-the-stream`);
    await eventually(() => nginx.readLogs().includes('after-the-stream'));
    expect(nginx.readLogs()).not.toContain(solo.account.secret);

    await (await follow('defaults')).body.cancel();
    await eventually(() => nginx.readLogs().includes(solo.account.secret));
  });

  // A tab fails its test if it asks for anything outside the prefix.
  describeInChromium('under a path prefix', () => {
    const open = useChromium(front);

    test('the table page plays a hand', async () => {
      const page = await open(`#token=${solo.account.secret}&table=${solo.table.id}`);
      await page.locator('.spot.player').click();
      await press(page, 'Deal');
      await see(page, 'Verified');
    });

    test('the Swagger UI calls the service, and links to the audit page', async () => {
      const page = await open('/docs/');
      const block = page.locator('.opblock[id$="-getLiveness"]');
      await block.locator('.opblock-summary-control').click();
      await block.locator('.execute').click();
      await see(block.locator('.live-responses-table'), '"ok"');
      const link = page.getByRole('link', { name: 'the audit page', exact: true });
      expect(await link.evaluate(({ href }) => href)).toBe(`${front.url}/audit`);
    });

    test('the audit page opens the records', async () => {
      const page = await open('/audit/');
      await page.getByLabel('Auditor key').fill(AUDITOR_KEY);
      await press(page, 'Open the records');
      await page.locator('tbody tr').first().waitFor();
    });
  });
});
