import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';
import { operations } from '../support/contract.js';

const casino = useCasino();
const { operator, auditor, nobody } = casino;

// Written out here, apart from the routes' own decorators.
const OPEN_TO_ALL = [
  '/health/live',
  '/health/ready',
  '/v1/audit/key',
  '/v1/audit/checkpoint',
  '/v1/audit/archive',
  '/v1/version',
  '/v1/beacon/chain',
  '/problems/{code}',
];
const TOKEN_WRITES = [
  '/v1/rounds',
  '/v1/shoes',
  '/v1/shoes/{id}/rounds',
  '/v1/shoes/{id}/finish',
  '/v1/rounds/{id}/bets',
  '/v1/bets/{id}/cancel',
  '/v1/sessions/{id}/refresh',
  '/v1/sessions/{id}/end',
];
const TOKEN_READS = /^\/v1\/(me|accounts|sessions|currencies|tables|shoes|rounds|bets|settlements)\b/;

const hand = { bets: [bet('player', 100)] };

describe('every route, with every role and with none', () => {
  let account;
  beforeAll(async () => (account = await casino.account()));

  test.each(operations.map(({ method, path }) => [method, path]))('%s %s', async (method, path) => {
    const url = path.replace(/\{\w+\}/g, '00000000-0000-7000-8000-000000000000');
    const gateFor = async (caller) => {
      const { status } = await caller.send(method, url);
      return status === 401 || status === 403 ? status : 'in';
    };
    const isOpen = OPEN_TO_ALL.includes(path);
    const isForLinks = path === '/v1/links/current';
    const isForTokens =
      method === 'get' ? TOKEN_READS.test(path) : method === 'post' && TOKEN_WRITES.includes(path);

    expect(await Promise.all([operator, auditor, account, nobody, casino.as('wrong')].map(gateFor))).toEqual([
      isForLinks || path === '/v1/sessions/{id}/refresh' ? 403 : 'in',
      method === 'get' && !isForLinks ? 'in' : 403,
      isOpen || isForTokens ? 'in' : 403,
      isOpen ? 'in' : 401,
      isOpen ? 'in' : 401,
    ]);
  });
});

test('every caller can ask who it is', async () => {
  await operator.do('/v1/brands', { id: 'north' });
  const made = await operator.do('/v1/keys', { name: 'north-site', scopes: ['play'], brandId: 'north' });
  const key = casino.as(made.key);
  const { token, accountId } = await key.do('/v1/sessions', { externalId: 'ann', currency: 'EUR' });
  const ofHouse = { name: expect.any(String), brandId: null, accountId: null };

  expect(
    await Promise.all([operator, auditor, key, casino.as(token)].map((one) => one.read('/v1/me'))),
  ).toEqual([
    { ...ofHouse, role: 'operator', scopes: ['read', 'play', 'cashier', 'tables', 'audit', 'metrics'] },
    { ...ofHouse, role: 'auditor', scopes: ['read', 'audit', 'metrics'] },
    { role: 'key', name: 'north-site', scopes: ['play'], brandId: 'north', accountId: null },
    { role: 'account', name: null, scopes: null, brandId: 'north', accountId },
  ]);
});

test("a token finds nothing of another account's", async () => {
  const { account: owner, shoe, table, path } = await casino.solo();
  const { round, bets } = await owner.do(path, hand);
  const [entry] = await owner.list(`/v1/accounts/${owner.id}/ledger`);
  const other = await casino.account();

  const reads = [
    `accounts/${owner.id}`,
    `accounts/${owner.id}/ledger`,
    `accounts/${owner.id}/ledger/${entry.id}`,
    `shoes/${shoe.id}`,
    `shoes/${shoe.id}/roads`,
    `rounds/${round.id}`,
    `bets/${bets[0].id}`,
    `settlements/${bets[0].settlement.id}`,
  ];
  for (const read of reads) {
    expect([
      read,
      verdictOf(await owner.get(`/v1/${read}`)),
      verdictOf(await other.get(`/v1/${read}`)),
    ]).toEqual([read, '200', '404 not-found']);
  }
  const writes = [
    [path, hand],
    [`/v1/shoes/${shoe.id}/finish`],
    [`/v1/bets/${bets[0].id}/cancel`],
    [`/v1/rounds/${round.id}/bets`, hand],
  ];
  for (const [url, body] of writes) expect(verdictOf(await other.post(url, body))).toBe('404 not-found');

  for (const list of ['shoes', 'rounds', 'bets', 'settlements']) {
    expect(verdictOf(await other.get(`/v1/${list}?accountId=${owner.id}`))).toBe('403 forbidden');
    expect([
      ...(await other.list(`/v1/${list}`)),
      ...(await other.list(`/v1/${list}?tableId=${table.id}`)),
    ]).toEqual([]);
  }
  expect(await other.list(`/v1/rounds?shoeId=${shoe.id}`)).toEqual([]);
  expect((await other.list('/v1/accounts')).map(({ id }) => id)).toEqual([other.id]);
  expect(verdictOf(await other.post('/v1/shoes', { tableId: table.id, accountId: owner.id }))).toBe(
    '403 forbidden',
  );
});

test("a token reads a shared table's shoes and rounds, and only its own bets there", async () => {
  const { table, round, path } = await casino.dealerRound();
  const [bettor, watcher] = [await casino.account(), await casino.account()];
  await bettor.do(`${path}/bets`, hand);

  expect(await watcher.list(`/v1/rounds?tableId=${table.id}`)).toEqual([round]);
  expect(await watcher.list(`/v1/rounds?shoeId=${round.shoeId}`)).toEqual([round]);
  expect(await watcher.list(`/v1/shoes?tableId=${table.id}`)).toHaveLength(1);
  expect(await watcher.list(`/v1/bets?roundId=${round.id}`)).toEqual([]);
  expect(verdictOf(await watcher.post(`${path}/bets`, { accountId: bettor.id, ...hand }))).toBe(
    '403 forbidden',
  );
  expect(verdictOf(await watcher.post(`/v1/shoes/${round.shoeId}/finish`))).toBe('403 forbidden');
});

test("a problem's type says what its code means", async () => {
  const { type, code, status, title } = (await nobody.get('/v1/tables')).body;
  expect(type).toBe('/problems/unauthenticated');
  expect(await nobody.read(type)).toEqual({
    code,
    status,
    title,
    meaning: expect.stringContaining('revoked'),
  });
  expect(verdictOf(await nobody.get('/problems/constructor'))).toBe('404 not-found');
});

describe('with a rate limit and CORS', () => {
  const limited = useCasino({
    env: { BACCARAT_RATE_LIMIT: '2', BACCARAT_CORS_ORIGINS: 'https://casino.example/' },
  });
  const origin = { origin: 'https://casino.example' };

  test("an account's tokens are limited, and the browser may read when to retry", async () => {
    const account = await limited.account();
    const flood = (caller) => Promise.all(Array.from({ length: 40 }, () => caller.get('/v1/tables', origin)));
    const refused = (await flood(account)).find(({ status }) => status === 429);
    expect(refused.headers).toMatchObject({
      'retry-after': '1',
      'access-control-allow-origin': origin.origin,
      'access-control-expose-headers': expect.stringMatching(/Retry-After.*Idempotent-Replayed/),
    });
    expect((await flood(limited.operator)).every(({ ok }) => ok)).toBe(true);
  });

  test.each(['get', 'post'])("a revoked token's %s does not use up the owner's limit", async (method) => {
    const [thief, table] = await Promise.all([limited.account(), limited.table('solo')]);
    await limited.operator.delete(`/v1/accounts/${thief.id}/tokens`);
    const owner = limited.as((await limited.operator.do(`/v1/accounts/${thief.id}/tokens`)).token);
    const send = (caller) =>
      caller.send(method, '/v1/shoes', method === 'post' ? { tableId: table.id } : undefined);

    const stolen = await Promise.all(Array.from({ length: 10 }, () => send(thief)));
    expect(new Set(stolen.map(verdictOf))).toEqual(new Set(['401 unauthenticated', '429 rate-limited']));
    expect((await send(owner)).ok).toBe(true);
  });

  test('only the named origins are let in', async () => {
    const asked = {
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'idempotency-key',
    };
    const preflight = async (headers) =>
      (await limited.nobody.send('options', '/v1/shoes', undefined, { ...asked, ...headers })).headers;
    expect(await preflight(origin)).toMatchObject({
      'access-control-allow-origin': origin.origin,
      'access-control-allow-headers': 'idempotency-key',
    });
    expect(await preflight({ origin: 'https://other.example' })).not.toHaveProperty(
      'access-control-allow-origin',
    );
  });
});
