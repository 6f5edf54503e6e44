import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { pipeline, Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { euros, expectText } from './chromium.js';

export const stake = (page, type) => page.locator(`.spot.${type}[aria-disabled=false]`).click();

export const expectBalance = async (page, casino, account) =>
  expectText(page.locator('.balance'), euros(await casino.balanceOf(account)));

export const expectAlert = (page, text) => page.getByRole('alert').filter({ hasText: text }).waitFor();

export async function play(page, ...types) {
  for (const type of types) await stake(page, type);
  await page.locator('.controls .primary').click();
}

/** Returns a list that gains the method and path of each request that the page makes to the API. */
export function recordRequests(page, requests = []) {
  page.on('request', (sent) => {
    const [path] = /\/v1\/[^?]*/.exec(sent.url()) ?? [];
    if (path) requests.push(`${sent.method()} ${path}`);
  });
  return requests;
}

/** A server on loopback for the tests of the enclosing block. */
export function useSite(respond) {
  const server = createServer(respond);
  const site = { url: '' };
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close().closeAllConnections());
  return site;
}

export const PREFIX = '/games/baccarat';

/**
 * The network between a browser and the casino, which it serves under a path prefix. The API's requests fail when it is
 * `down`, get no answer when it is `silent`, and take effect but lose their answers when it is `deaf`.
 * `delayMs` holds back the `stream` of a seat, or the other `responses`.
 */
export function useNetwork(casinoOf) {
  let state = 'up';
  const streams = new Set();
  const delayMs = { stream: 0, responses: 0 };
  const site = useSite((incoming, answer) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(`${PREFIX}/`)) return answer.writeHead(404).end();
    const fate = url.includes('/v1/') ? state : 'up';
    if (fate === 'silent') return;
    if (fate === 'down') return answer.destroy();
    const outgoing = request(casinoOf().url + url.slice(PREFIX.length), { method, headers }, (response) => {
      if (fate === 'deaf') return answer.destroy();
      const isStream = url.includes('/events');
      if (isStream) streams.add(answer);
      const delay = async (chunk, _, done) =>
        done(null, await sleep(delayMs[isStream ? 'stream' : 'responses'], chunk));
      pipeline(
        response,
        new Transform({ transform: delay }),
        answer.writeHead(response.statusCode, response.headers),
        () => undefined,
      );
    });
    incoming.pipe(outgoing.on('error', () => answer.destroy()));
    answer.on('close', () => outgoing.destroy());
  });
  afterEach(() => {
    state = 'up';
    Object.assign(delayMs, { stream: 0, responses: 0 });
  });
  return Object.assign(site, {
    delayMs,
    set(next) {
      state = next;
      if (next !== 'up') for (const stream of streams) stream.destroy();
    },
    linkTo: (account, table) => `${site.url}${PREFIX}/#token=${account.secret}&table=${table.id}`,
  });
}
