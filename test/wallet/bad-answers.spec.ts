import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';
import { WALLET_SECRET } from '../support/wallet.js';

const calls = [];
/** By path, how calls are answered. The others are confirmed. */
let answers;

const server = createServer((request, response) => {
  void json(request).then((call) => {
    calls.push(call);
    (answers[request.url] ?? confirming(200, '{"balance":0}'))(response, call);
  });
});

const casino = useCasino(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = {
    BACCARAT_WALLET_URL: `http://127.0.0.1:${server.address().port}`,
    BACCARAT_WALLET_SECRET: WALLET_SECRET,
    BACCARAT_WALLET_TIMEOUT_MS: '1500',
  };
  return { env };
});
afterAll(() => server.close().closeAllConnections());

const answering = (status, body, headers?) => (response) => response.writeHead(status, headers).end(body);
const confirming =
  (status, body) =>
  (response, { transactionId }) =>
    response.writeHead(status).end(JSON.stringify({ ...JSON.parse(body), applied: transactionId }));
const onPlayer = { bets: [bet('player', 100)] };
const NO_MONEY = '{"code":"insufficient-funds","balance":0}';

const expectCalls = ({ id }, expected) =>
  eventually(async () => {
    expect(await casino.operator.list(`/v1/wallet-transactions?accountId=${id}&order=asc`)).toMatchObject(
      expected,
    );
  });

async function expectRolledBack(answer, verdict) {
  answers = { '/debit': answer };
  const { account, path } = await casino.solo({}, { wallet: 'operator' });
  expect(verdictOf(await account.post(path, onPlayer))).toBe(verdict);

  await expectCalls(account, [
    { kind: 'debit', status: 'rolled-back', lastError: expect.any(String) },
    { kind: 'rollback', status: 'confirmed' },
  ]);
  expect(calls.filter(({ accountId, type }) => accountId === account.id && type === 'debit')).toHaveLength(1);
  expect(await account.list('/v1/rounds')).toEqual([]);
}

test.each([
  ['an oversized answer', confirming(200, JSON.stringify({ balance: 1, padding: 'x'.repeat(100_000) }))],
  ['a web page', answering(200, '<html>Welcome</html>')],
  ['bytes that are not text', answering(200, Buffer.from([0, 255, 0xed, 0xa0, 0x80]))],
  ['a quoted balance with a point', confirming(200, '{"balance":"100.00"}')],
  ['a fraction', confirming(200, '{"balance":10.5}')],
  ['an error of its own beside a balance', answering(200, '{"balance": 0, "error": "NOT_ENOUGH_MONEY"}')],
  ['a 204', answering(204, '')],
  ['a redirect', answering(307, '', { location: '/elsewhere' })],
  ['an unknown refusal', answering(422, '{"code":"no"}')],
  ['a 202', confirming(202, '{"balance":100}')],
  ['an answer that never ends', (response) => response.write('{"balance":')],
])('%s counts as unknown, and is rolled back', (_, answer) =>
  expectRolledBack(answer, '503 wallet-unavailable'),
);

test.each([200, 201, 500])(
  'a refusal in a %i buys no bet, reaches the bettor, and is rolled back',
  (status) => expectRolledBack(answering(status, NO_MONEY), '422 insufficient-funds'),
);

test.each([
  ['credit', 200, NO_MONEY, {}],
  ['credit', 202, '{"balance":0}', {}],
  ['rollback', 200, NO_MONEY, { '/debit': answering(500, '') }],
])(
  'a %s answered %i %s is still owed, and is sent until it is confirmed',
  async (kind, status, body, others) => {
    answers = { ...others, [`/${kind}`]: answering(status, body) };
    const { account, path } = await casino.solo({}, { wallet: 'operator' });
    await account.post(path, onPlayer);
    await expectCalls(account, [
      { kind: 'debit' },
      { kind, status: 'pending', lastError: `HTTP ${status} ${body}` },
    ]);
    answers = {};
    await expectCalls(account, [{ kind: 'debit' }, { kind, status: 'confirmed' }]);
  },
);

test.each([
  [201, '{"balance":99000}'],
  [200, '{"balance":"99000"}'],
  [200, '{"balance":99000,"code":"ok","bonus":5}'],
])('%i %s confirms a debit, a credit and a balance', async (status, body) => {
  const answer = confirming(status, body);
  answers = { '/debit': answer, '/credit': answer, '/balance': answering(status, body.replace('99', '98')) };
  const { account, path } = await casino.solo({}, { wallet: 'operator' });
  expect(await account.do(path, onPlayer)).toMatchObject({ balance: 99_000 });
  await expectCalls(account, [
    { kind: 'debit', status: 'confirmed' },
    { kind: 'credit', status: 'confirmed', lastError: null },
  ]);
  expect(await casino.balanceOf(account)).toBe(98_000);
});

test('a wallet that leaves "applied" out is told once in the log what to add', async () => {
  for (const balance of [1, 2])
    await expectRolledBack(answering(200, `{"balance":${balance}}`), '503 wallet-unavailable');
  expect(casino.instances[0].log.match(/.*"level":"error".*/g)).toEqual([
    expect.stringMatching(/The house's wallet .* Add \\"applied\\" with the call's transactionId/),
  ]);
});
