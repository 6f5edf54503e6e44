import { BaccaratClient, isRefused, OutcomeUnknown, Refused, Unreachable } from '#client';

const json = (body) => () => Response.json(body);
const lost = () => {
  throw new TypeError('fetch failed');
};
const problem =
  (status, code, headers = {}) =>
  () =>
    new Response(JSON.stringify({ status, code, title: code, detail: `Because of ${code}.` }), {
      status,
      headers: { 'content-type': 'application/problem+json; charset=utf-8', ...headers },
    });
const page = (status) => () =>
  new Response('<h1>Proxy</h1>', { status, headers: { 'content-type': 'text/html' } });
const silence = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
const stream = (text) => () => new Response(text);

/** A client whose requests get these answers in turn, and then the last one for ever. */
function scripted(answers, options = {}) {
  const requests = [];
  const fetch = async (url, init) =>
    answers[Math.min(requests.push({ url, ...init }), answers.length) - 1](init);
  return { requests, client: new BaccaratClient({ baseUrl: 'http://127.0.0.1/casino/', fetch, ...options }) };
}

/** The value or the error, once every wait has passed. */
async function endOf(promise) {
  const end = promise.catch((error) => error);
  await jest.runAllTimersAsync();
  return end;
}

const start = (client, more = {}) => client.post('/v1/shoes', { body: { tableId: 'solo' }, ...more });
const keysOf = (requests) => requests.map(({ headers }) => headers['idempotency-key']);

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('a POST is repeated under one key, and the next one gets another', async () => {
  const answers = [lost, page(502), silence, problem(409, 'request-in-progress'), json({ id: 1 })];
  const { client, requests } = scripted(answers);
  expect(await endOf(start(client))).toEqual({ id: 1 });
  expect(keysOf(requests)).toEqual(Array(5).fill(expect.stringMatching(/^automatic:[0-9a-f]{32}$/)));
  expect(new Set(keysOf(requests)).size).toBe(1);
  await start(client);
  expect(new Set(keysOf(requests)).size).toBe(2);
});

test('a refusal carries its code, and is not repeated', async () => {
  const { client, requests } = scripted([problem(422, 'insufficient-funds')]);
  const error = await endOf(start(client));
  expect(error).toMatchObject({
    code: 'insufficient-funds',
    status: 422,
    message: 'Because of insufficient-funds.',
  });
  expect([isRefused(error, 'insufficient-funds'), isRefused(error, 'not-found')]).toEqual([true, false]);
  expect(requests).toHaveLength(1);
});

test('Retry-After is waited out, unless it is longer than maxWaitMs', async () => {
  const { client, requests } = scripted([problem(429, 'rate-limited', { 'retry-after': '7' }), json({})]);
  const answer = start(client);
  await jest.advanceTimersByTimeAsync(6999);
  expect(requests).toHaveLength(1);
  expect(await endOf(answer)).toEqual({});

  const slow = scripted([problem(429, 'round-too-soon', { 'retry-after': '60' })]);
  expect(await endOf(start(slow.client))).toMatchObject({ code: 'round-too-soon', retryAfterSeconds: 60 });
  expect(slow.requests).toHaveLength(1);
});

test.each([
  ['no answer', [lost], OutcomeUnknown],
  ['a 5xx', [problem(503, 'unavailable')], OutcomeUnknown],
  ["a portal's page", [page(200)], OutcomeUnknown],
  ['no answer, then an expired token', [lost, problem(401, 'unauthenticated')], OutcomeUnknown],
  ['no answer, then the rate limit', [lost, problem(429, 'rate-limited')], OutcomeUnknown],
  ['no answer, then a refusal of the bet', [lost, problem(409, 'betting-closed')], Refused],
  ['only the rate limit', [problem(429, 'rate-limited')], Refused],
])('what a POST ends in after %s', async (_, answers, kind) => {
  const { client, requests } = scripted(answers, { retries: 2 });
  const error = await endOf(start(client, { idempotencyKey: 'mine' }));
  expect(error).toBeInstanceOf(kind);
  expect(error.idempotencyKey).toBe(kind === OutcomeUnknown ? 'mine' : undefined);
  expect(requests.length).toBeLessThanOrEqual(3);
});

test('a retry that is denied access leaves the outcome of the first request unknown', async () => {
  const { client } = scripted([problem(401, 'unauthenticated')]);
  expect(await endOf(start(client, { idempotencyKey: 'mine', isRepeat: true }))).toBeInstanceOf(
    OutcomeUnknown,
  );
});

test('a PATCH has no key, so it is not repeated blindly, while a GET is', async () => {
  const { client, requests } = scripted([lost]);
  const change = client.patch('/v1/tables/{id}', { path: { id: 'a' }, body: { status: 'paused' } });
  expect(await endOf(change)).toMatchObject({ name: 'OutcomeUnknown', idempotencyKey: null });
  expect(requests).toHaveLength(1);
  expect(await endOf(client.get('/v1/tables'))).toBeInstanceOf(Unreachable);
  expect(requests).toHaveLength(6);
});

test('an abort leaves the outcome of a POST unknown only if it was sent', async () => {
  const { client, requests } = scripted([silence]);
  const controller = new AbortController();
  const sent = start(client, { signal: controller.signal });
  controller.abort('enough');
  expect(await endOf(sent)).toMatchObject({ name: 'OutcomeUnknown', cause: 'enough' });
  expect(await endOf(start(client, { signal: controller.signal }))).toBe('enough');
  expect(requests).toHaveLength(1);
});

test('paths and filters are escaped, and a missing id is refused', async () => {
  const { client, requests } = scripted([json({})], { token: async () => 'fresh' });
  const query = { from: '2026-01-01T00:00:00+01:00', to: undefined };
  await client.get('/v1/accounts/{id}/ledger', { path: { id: 'a/b' }, query });
  expect(requests[0].url).toBe(
    'http://127.0.0.1/casino/v1/accounts/a%2Fb/ledger?from=2026-01-01T00%3A00%3A00%2B01%3A00',
  );
  expect(requests[0].headers.authorization).toBe('Bearer fresh');
  await expect(client.get('/v1/accounts/{id}', { path: { id: '' } })).rejects.toThrow('path.id');
});

test('events resume after the last whole one, through an end, an error and a silence', async () => {
  const event = (id) => `id: ${id}\nevent: round-opened\ndata: {}\n\n`;
  const cutShort = stream(`${event(1)}: heartbeat\n\nid: 2\nevent: round-`);
  const { client, requests } = scripted([
    cutShort,
    lost,
    silence,
    stream(event(2)),
    problem(401, 'unauthenticated'),
  ]);
  const ids = [];
  const follow = async () => {
    for await (const { id } of client.events('timed')) ids.push(id);
  };
  expect(await endOf(follow())).toMatchObject({ code: 'unauthenticated' });
  expect(ids).toEqual(['1', '2']);
  expect(requests.map(({ url }) => new URL(url).searchParams.get('lastEventId'))).toEqual([
    null,
    '1',
    '1',
    '1',
    '2',
  ]);
});
