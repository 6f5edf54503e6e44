// What callers and their tools commonly send or expect.
import { readFileSync } from 'node:fs';
import { verdictOf } from '../support/caller.js';
import { useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator } = casino;

test.each(['/v1/rounds', '/v1/reports/revenue', '/v1/audit/export'])(
  '%s refuses one date as both from and to',
  async (path) => {
    const answer = await operator.get(`${path}?from=2026-03-01&to=2026-03-01`);
    expect([verdictOf(answer), answer.body.detail]).toEqual([
      '400 invalid-request',
      expect.stringContaining('first day that is left out'),
    ]);
  },
);

test('equal times give an empty list', async () => {
  expect((await operator.read('/v1/tables?from=2026-03-01T00:00Z&to=2026-03-01T00:00Z')).data).toEqual([]);
});

test.each([
  ...['EST', 'est', 'MST', 'HST', 'PST', 'SystemV/EST5'].map((name) => [name, '400 invalid-request']),
  ...['America/New_York', 'EST5EDT', 'CET', 'UTC'].map((name) => [name, '200']),
])('timeZone=%s gets %s', async (name, verdict) => {
  expect(verdictOf(await operator.get(`/v1/reports/revenue?from=2026-07-01&timeZone=${name}`))).toBe(verdict);
});

test('a number in quotes is told to lose them', async () => {
  const { account, table, path } = await casino.solo();
  const answers = [
    await operator.patch(`/v1/tables/${table.id}`, { rules: { bets: { big: { pays: '0.53' } } } }),
    await operator.post(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount: '100' }),
    await operator.post(`/v1/accounts/${account.id}/tokens`, { ttlSeconds: '60' }),
    await account.post(path, { bets: [{ type: 'player', amount: '100' }] }),
  ];
  for (const { status, body } of answers)
    expect([status, body.detail]).toEqual([400, expect.stringContaining('without quotes')]);
});

describe.each(['openapi.json', 'wallet.openapi.json'])('%s suits generators of typed clients', (file) => {
  const partsOf = (value, path) =>
    typeof value === 'object' && value !== null
      ? [[path, value], ...Object.entries(value).flatMap(([name, each]) => partsOf(each, `${path}/${name}`))]
      : [];
  const parts = partsOf(JSON.parse(readFileSync(file, 'utf8')), '#');
  const pathsWhere = (isFound) => parts.filter(([, part]) => isFound(part)).map(([path]) => path);

  test('an integer that may not fit in 32 bits is int64', () => {
    const isLarge = ({ type, maximum = Infinity }) => [type].flat().includes('integer') && maximum >= 2 ** 31;
    expect(pathsWhere(isLarge)).not.toEqual([]);
    expect(pathsWhere((part) => isLarge(part) && part.format !== 'int64')).toEqual([]);
  });

  test('no $ref is in an anyOf', () => {
    expect(pathsWhere(({ anyOf = [] }) => JSON.stringify(anyOf).includes('"$ref"'))).toEqual([]);
  });
});
