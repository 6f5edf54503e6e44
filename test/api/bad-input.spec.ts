import fc from 'fast-check';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';
import { document, operations } from '../support/contract.js';

const casino = useCasino();
const { operator } = casino;

let solo;
beforeAll(async () => (solo = await casino.solo()));

const withAmount = (amount) => `{"bets":[{"type":"player","amount":${amount}}]}`;
const withSeed = (seed) => `{"bets":[{"type":"player","amount":100}],"clientSeed":${seed}}`;
const good = withAmount(100);

describe('a bad body names its cause, and changes nothing', () => {
  afterAll(async () => expect(await solo.account.list('/v1/rounds')).toEqual([]));

  test.each([
    ...['-100', '0', '100.5', '"100"', '1e13', '1e999', 'null', 'true', '[100]'].map((amount) => [
      'bets[0].amount',
      withAmount(amount),
    ]),
    ...['"a\\u0000"', '"\\ud800"', '"a\\nb"', `"${'x'.repeat(129)}"`, '7'].map((seed) => [
      'clientSeed',
      withSeed(seed),
    ]),
    ...['{"bets":', "{'bets':[]}", 'null', '[]', '"text"', `${'['.repeat(30_000)}${']'.repeat(30_000)}`].map(
      (body) => ['body', body],
    ),
    ['body', Buffer.from([0x7b, 0x22, 0xe9, 0x22, 0x7d])],
    ['amount', '{"bets":[{"type":"player","amount":100,"amount":900}]}'],
    ['bets', '{}'],
    ['bets', '{"bets":[]}'],
    ['bets', JSON.stringify({ bets: Array(21).fill(bet('tie', 100)) })],
    ['bets[0]', '{"bets":[null]}'],
    ['bets[0]', '{"bets":[[]]}'],
    ['bets[0].type', '{"bets":[{"type":"constructor","amount":100}]}'],
    ...['stake', 'constructor', '__proto__'].map((field) => [field, `{"${field}":{},${good.slice(1)}`]),
  ])('case %#: %s', async (field, body) => {
    const response = await solo.account.post(solo.path, body);
    expect([verdictOf(response), response.body.errors[0].field]).toEqual(['400 invalid-request', field]);
  });

  test('a body that is too large, or is not JSON', async () => {
    expect(verdictOf(await solo.account.post(solo.path, good.padEnd(65_537)))).toBe('413 too-large');
    for (const type of ['text/plain', 'application/x-www-form-urlencoded', 'nonsense']) {
      expect(verdictOf(await solo.account.send('post', solo.path, good, { 'content-type': type }))).toBe(
        '415 unsupported-media-type',
      );
    }
  });
});

test.each([
  ['id', '/v1/rounds/17'],
  ['id', '/v1/accounts/a%00b'],
  ['id', `/v1/tables/${'a'.repeat(65)}`],
  ['request', `/v1/tables/${'a'.repeat(2000)}`],
  ['request', '/v1/accounts/%zz'],
  ['request', `/v1/rounds?cursor=${'a'.repeat(20_000)}`],
  ['from', '/v1/rounds?from=01/02/2026'],
  ['from', '/v1/rounds?from=2026-02-30'],
  ['from', '/v1/rounds?from=2026-01-02&to=2026-01-01'],
  ['to', '/v1/rounds?to=2026-01-01T10:00:00'],
  ['limit', '/v1/rounds?limit=1001'],
  ['limit', '/v1/rounds?limit=1.5'],
  ['status', '/v1/rounds?status=open&status=void'],
  ['table', '/v1/rounds?table=a'],
  ['verbose', '/v1/accounts/a?verbose=1'],
  ['cursor', '/v1/rounds?cursor=abc'],
  ['cursor', `/v1/accounts?cursor=${Buffer.from('desc 2026-01-01 \0').toString('base64url')}`],
])('a bad %s in case %#', async (field, url) => {
  const response = await operator.get(url);
  expect([verdictOf(response), response.body.errors[0].field]).toEqual(['400 invalid-request', field]);
});

test('an unknown route is a problem document too', async () => {
  expect(verdictOf(await operator.get('/v1/nothing'))).toBe('404 not-found');
});

test('ordinary variants are read', async () => {
  const { account, path } = await casino.solo();
  const send = async (body, headers?) => verdictOf(await account.send('post', path, body, headers));
  expect(await send(`\uFEFF${good}\r\n`)).toBe('201');
  expect(await send(Buffer.from(`\uFEFF${good}`, 'utf16le'))).toBe('201');
  expect(await send(good.padEnd(65_536), { 'content-type': 'Application/JSON; charset=UTF-8' })).toBe('201');
  expect(await send(withAmount('1.0e2'), { authorization: `bearer ${account.secret}` })).toBe('201');
  expect(await send(withSeed(`"${'🂡'.repeat(128)}"`))).toBe('201');
});

test.each([undefined, 'nonsense', 'application/json', 'text/plain', 'application/x-www-form-urlencoded'])(
  'an action needs no body, with the content type %s',
  async (type) => {
    const { path } = await casino.dealerRound();
    expect(verdictOf(await operator.post(`${path}/deal`, { winner: 'tie' }))).toBe('400 invalid-request');
    expect(
      verdictOf(await operator.send('post', `${path}/deal`, undefined, type && { 'content-type': type })),
    ).toBe('200');
  },
);

test('no request at any route gets a 5xx or an answer outside the contract', async () => {
  const { account, shoe, table } = await casino.solo();
  const { round } = await casino.dealerRound();
  const edges = [
    null,
    -1,
    0,
    0.5,
    100,
    2 ** 31,
    1e12,
    1e21,
    '',
    ' ',
    '\0',
    '\ud800',
    '__proto__',
    {},
    [],
    '0000-01-01',
    '9999-12-31T23:59:59-23:59',
  ];
  const anything = fc.oneof(
    fc.constantFrom(...edges),
    fc.jsonValue({ maxDepth: 2 }),
    fc.string({ unit: 'binary' }),
  );

  /** Mostly what the schema asks for, so that requests get past the first check. */
  function near(schema, depth = 0) {
    const { $ref = schema.allOf?.[0].$ref, oneOf = schema.anyOf, properties, items, required = [] } = schema;
    if ($ref) return near(document.components.schemas[$ref.split('/').at(-1)], depth);
    if (oneOf) return fc.oneof(...oneOf.map((each) => near(each, depth)));
    let fitting = fc.constantFrom(
      ...(schema.enum ?? schema.examples ?? []),
      schema.example ?? schema.default ?? 8,
    );
    if (schema.format === 'uuid') fitting = fc.constantFrom(shoe.id, round.id);
    if (schema.pattern?.includes('63')) fitting = fc.constantFrom(account.id, table.id, 'fresh');
    if (items) fitting = fc.array(near(items, depth + 1), { minLength: 1, maxLength: 2 });
    if (properties) {
      const fields = Object.entries(properties).map(([name, each]) => [name, near(each, depth + 1)]);
      const few = fc.subarray(fields, { maxLength: Math.min(2, fields.length) });
      fitting = few.chain((some) =>
        fc.record(Object.fromEntries([...some, ...fields.filter(([name]) => required.includes(name))])),
      );
    }
    return fc.oneof({ arbitrary: fitting, weight: 5 }, { arbitrary: anything, weight: 1 });
  }

  const inUrl = (value) =>
    encodeURIComponent((typeof value === 'string' ? value : JSON.stringify(value)).toWellFormed());
  const requests = operations
    .filter(({ path }) => !path.endsWith('/events'))
    .map(({ method, path, parameters, requestBody }) => {
      const valuesIn = (place) =>
        Object.fromEntries(
          parameters.filter((each) => each.in === place).map(({ name, schema }) => [name, near(schema)]),
        );
      const body = requestBody
        ? near(requestBody.content['application/json'].schema).map((value) => JSON.stringify(value))
        : fc.constant(undefined);
      return fc
        .tuple(fc.record(valuesIn('path')), fc.record(valuesIn('query'), { requiredKeys: [] }), body)
        .map(([ids, query, json]) => {
          const search = Object.entries(query)
            .slice(0, 3)
            .map(([name, value]) => `${name}=${inUrl(value)}`);
          return [
            method,
            `${path.replace(/\{(\w+)\}/g, (_, name) => inUrl(ids[name]).replace(/^\.*$/, '-'))}?${search.join('&')}`,
            json,
          ];
        });
    });

  const statuses = new Set();
  const property = fc.asyncProperty(fc.oneof(...requests), async (request) => {
    const { status, body } = await operator.send(...request);
    statuses.add(status);
    expect(status < 500 || body.code === 'not-logged-yet').toBe(true);
  });
  await fc.assert(property, { seed: 2026, numRuns: 1500 });
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 404, 409]));
  await expectBooksToBalance(casino, [account]);
});
