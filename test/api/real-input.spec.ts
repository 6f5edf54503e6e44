import 'reflect-metadata';
import { IsInt, Max } from 'class-validator';
import { IsWholeNumber } from '#api/http/fields';
import { parseTime } from '#api/http/times';
import { StrictValidationPipe } from '#api/http/validation.pipe';
import { Transfer } from '#api/ledger/transfer.dto';
import { SoloPlay } from '#api/rounds/play-round.dto';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';
import { checkSchema } from '../support/contract.js';

const casino = useCasino();
const { operator } = casino;

const read = (metatype, body) => new StrictValidationPipe().transform(body, { type: 'body', metatype });
const errorsOf = (metatype, body) => read(metatype, body).catch(({ extras }) => extras.errors);

test("class-validator's own decorators bind, alone or beside ours", async () => {
  class Order {
    @Max(10) @IsInt() stock: number;
    @Max(10) @IsWholeNumber(1, 100) mixed: number;
  }
  expect(await read(Order, { stock: 10, mixed: 10 })).toEqual({ stock: 10, mixed: 10 });
  expect(await errorsOf(Order, { stock: 11, mixed: 11 })).toEqual([
    { field: 'stock', message: 'must not be greater than 10' },
    { field: 'mixed', message: 'must not be greater than 10' },
  ]);
});

test('a request has one JSON form, which stored idempotency keys depend on', async () => {
  const transfer = { reason: 'Top-up', all: null, amount: 5, reference: null, kind: 'Deposit' };
  expect(JSON.stringify(await read(Transfer, transfer))).toBe(
    '{"kind":"deposit","amount":5,"reason":"Top-up"}',
  );
  expect(JSON.stringify(await read(SoloPlay, { clientSeed: '', bets: [{ amount: 1, type: 'Banco' }] }))).toBe(
    '{"bets":[{"type":"banker","amount":1}],"clientSeed":""}',
  );
});

test.each([
  ['bets[1].toString', 'is not known here', [bet('tie', 1), { ...bet('tie', 1), toString: 1 }]],
  ['bets[0].stake', 'is not known here. This takes type, amount', [{ ...bet('tie', 1), stake: 1 }]],
  ['bets[0]', 'must be a JSON object', [[bet('tie', 1)]]],
  ['bets[0].amount', 'is missing. It must be a whole number', [{ type: 'tie' }]],
  ['bets', 'must be a list of 1 to 20 items', bet('tie', 1)],
  ['bets', 'is too large', Array(20_000).fill({})],
])('%s %s', async (field, message, bets) => {
  expect(await errorsOf(SoloPlay, { bets })).toEqual([{ field, message: expect.stringContaining(message) }]);
});

describe('null for an optional field means absent', () => {
  test('in play, and to an idempotency key', async () => {
    const [table, account] = [await casino.table('solo'), await casino.account()];
    const shoe = await account.do('/v1/shoes', { tableId: table.id, accountId: null });
    const play = { bets: [bet('player', 100)], clientSeed: null };
    checkSchema('SoloPlay', play);
    const played = await account.do(`/v1/shoes/${shoe.id}/rounds`, play, 'once');
    expect(played.round.proof.clientSeed).toBe('');
    expect(await account.do(`/v1/shoes/${shoe.id}/rounds`, { bets: play.bets }, 'once')).toEqual(played);
    expect((await account.do(`/v1/shoes/${shoe.id}/finish`, { reason: null })).finish.reason).toBeNull();
  });

  test('on accounts', async () => {
    const account = await operator.do('/v1/accounts', { id: 'nulls', currency: 'EUR', wallet: null });
    expect(account.wallet).toBe('internal');
    const unset = { amount: null, all: null, reference: null, reason: null };
    await operator.do('/v1/accounts/nulls/transfers', { ...unset, kind: 'deposit', amount: 700 });
    const entry = await operator.do('/v1/accounts/nulls/transfers', {
      ...unset,
      kind: 'withdrawal',
      all: true,
    });
    expect(entry).toMatchObject({ amount: -700, balanceAfter: 0 });
    const { expiresAt } = await operator.do('/v1/accounts/nulls/tokens', { ttlSeconds: null });
    expect((Date.parse(expiresAt) - Date.now()) / 3_600_000).toBeCloseTo(1, 1);
  });

  test('on tables, but inside the rules it still brings back a default', async () => {
    const table = await casino.table('solo', { decks: 6 }, { name: null });
    const change = (body) => operator.change(`/v1/tables/${table.id}`, body);
    expect(table.name).toBe(table.id);
    expect(await change({ name: null, rules: null, status: null, reason: null })).toEqual(table);
    expect((await change({ rules: { decks: null } })).rules.decks).toBe(8);
  });
});

test.each(['[]', 'null'])('%s is no body, where none is needed', async (body) => {
  const { path } = await casino.dealerRound();
  const { id } = await casino.account();
  expect(verdictOf(await operator.post(`/v1/accounts/${id}/tokens`, body))).toBe('201');
  expect(verdictOf(await operator.post(`${path}/void`, body))).toBe('400 invalid-request');
  expect(verdictOf(await operator.post(`${path}/deal`, `[${body}]`))).toBe('400 invalid-request');
  expect(verdictOf(await operator.post(`${path}/deal`, body))).toBe('200');
});

test("PHP's [] is an empty object inside the rules too", async () => {
  expect((await casino.table('solo', [])).rules).toEqual((await casino.table('solo', {})).rules);
  expect((await casino.table('solo', { bets: { 'player-pair': [] } })).rules.bets['player-pair']).toEqual({
    pays: { win: 11 },
  });
});

test('a write refuses a query, even one that names its own fields', async () => {
  const { id } = await casino.account();
  const { body } = await operator.post(`/v1/accounts/${id}/tokens?ttlSeconds=5`);
  expect(body.errors).toEqual([
    { field: 'ttlSeconds', message: expect.stringMatching(/^is not known here/) },
  ]);
});

test.each([
  ['id', '/v1/accounts', { id: 1001, currency: 'EUR' }],
  ['tableId', '/v1/shoes', { tableId: 7, accountId: 'a' }],
  ['reference', '/v1/accounts/a/transfers', { kind: 'deposit', amount: 1, reference: 1001 }],
])('a number as %s is to be quoted', async (field, path, body) => {
  expect((await operator.post(path, body)).body.detail).toBe(
    `${field} must be text, so put the number in quotes.`,
  );
});

describe('times', () => {
  test.each([
    '2026-03-01 06:00:00+00',
    '2026-03-01 01:00:00.000000-05',
    '2026-03-01 11:30:00+05:30',
    '2026-03-01T07:00+01:00[Europe/Malta]',
    '2026-03-01T06:00:00Z[UTC]',
    '2026-03-01T08:00+02:00[GMT+02:00]',
    '2026-03-01T07:00:00+01:00[Europe/Malta][u-ca=iso8601]',
    '2026-03-01 07:00:00 +0100',
    '2026-03-01 07:00:00 +0100 CET',
    '2026-03-01 10:00:00 +0400 +04',
    '2026-03-01 06:00:00 UTC',
    '2026-03-01T06:00:00,000000000+00:00',
  ])('%s is six in UTC, even if its + became a space', (text) => {
    const times = [text, text.replaceAll('+', ' ')].map((each) => parseTime(each)?.toISOString());
    expect(times).toEqual(['2026-03-01T06:00:00.000Z', '2026-03-01T06:00:00.000Z']);
  });

  test.each(['', '[Europe/Malta]', ' CET', ' GMT+1', ' UTC+0100', '+1', '+01:', '+24', '+00:49:56'])(
    'a time that ends in "%s" is refused',
    (end) => expect(parseTime(`2026-03-01 06:00:00${end}`)).toBeNull(),
  );

  test('bound a list', async () => {
    const { id, createdAt } = await casino.table('solo');
    const inPsql = createdAt.replace('T', ' ').replace('Z', '+00');
    const inJava = `${createdAt}[UTC]`;
    expect((await operator.list(`/v1/tables?from=${inPsql}`)).map((table) => table.id)).toEqual([id]);
    expect(await operator.list(`/v1/tables?from=${inPsql}&to=${inJava}`)).toEqual([]);
  });
});

test('a table warns of rules that are probably not meant, until they are mended', async () => {
  const table = await casino.table('solo', { bets: { banker: { pays: 0.95 } } });
  expect(table.warnings).toEqual([{ code: 'commission-twice', message: expect.stringContaining('0.95') }]);
  expect(await operator.list('/v1/tables')).toContainEqual(table);
  const rules = { bets: { banker: { commissionPercent: 0 } } };
  expect((await operator.change(`/v1/tables/${table.id}`, { rules })).warnings).toEqual([]);
});

test("markup in a body does not change the body's encoding", async () => {
  const name = '<meta charset=latin1> Café';
  expect((await casino.table('solo', {}, { name })).name).toBe(name);
});
