import { once } from 'node:events';
import { createServer } from 'node:http';
import { NotOut, Relay } from '#api/beacon/relay';
import { readSettings } from '#api/config/settings';
import { QUICKNET } from '#beacon';

describe('reading a relay', () => {
  const beacon = { round: 7, signature: 'ab'.repeat(48) };
  const paths = [];
  let respond, relay;
  const server = createServer((request, response) => {
    paths.push(request.url);
    respond(response);
  });
  const read = (signal = new AbortController().signal) => relay.readBeacon(7, signal);

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    relay = new Relay(`http://127.0.0.1:${server.address().port}/secret`, 'hash');
  });
  afterAll(() => server.close().closeAllConnections());
  beforeEach(() => (paths.length = 0));

  test("takes the known fields from drand's path", async () => {
    respond = (response) => response.end(JSON.stringify({ ...beacon, randomness: '00' }));
    expect([await read(), paths]).toEqual([beacon, ['/secret/hash/public/7']]);
    expect(relay.host).not.toContain('secret');
  });

  test.each([
    [
      'another round',
      (response) => response.end(JSON.stringify({ ...beacon, round: 6 })),
      /round 6 for round 7/,
    ],
    ['a page', (response) => response.end('<html>'), /JSON/],
    ['null', (response) => response.end('null'), /round must be/],
    ['an error', (response) => response.writeHead(500).end(JSON.stringify(beacon)), /answered 500/],
    ['a redirect', (response) => response.writeHead(302, { location: '/moved' }).end(), /answered 302/],
    ['a flood', (response) => response.write(' '.repeat(100_000)), /over 8192 bytes/],
    ['an answer that never ends', (response) => response.write('{'), /timed out after 3500 ms/],
    ['a round that is not out', (response) => response.writeHead(404).end(), NotOut],
  ])('refuses %s', async (_, answer, cause) => {
    respond = answer;
    await expect(read()).rejects.toThrow(cause);
    expect(paths).toHaveLength(1);
  });
});

describe('the settings', () => {
  test('name no relay, and quicknet', () => {
    expect(readSettings({})).toMatchObject({ beaconUrls: [], beaconChain: QUICKNET.hash });
  });

  test('are read as people type them', () => {
    const environment = {
      BACCARAT_BEACON_URLS: 'HTTPS://a.example/, https://a.example ,http://b.example/drand/,',
      BACCARAT_BEACON_CHAIN: 'AB'.repeat(32),
    };
    expect(readSettings(environment)).toMatchObject({
      beaconUrls: ['https://a.example', 'http://b.example/drand'],
      beaconChain: 'ab'.repeat(32),
    });
  });

  test.each([
    ['URLS', 'a.example', 'must list http or https URLs'],
    ['URLS', 'https://user:password@a.example', 'must list http or https URLs'],
    ['URLS', 'https://a.example,'.repeat(11), 'must list at most 10'],
    ['CHAIN', 'quicknet', "must be a drand chain's hash"],
  ])('refuse %s=%s', (name, value, cause) => {
    const variable = `BACCARAT_BEACON_${name}`;
    expect(() => readSettings({ [variable]: value })).toThrow(`${variable} ${cause}`);
  });
});
