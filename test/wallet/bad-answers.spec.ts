import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';
import { WALLET_SECRET } from '../support/wallet.js';

const calls = [];
let answerDebit;

const server = createServer((request, response) => {
  void json(request).then((call) => {
    calls.push(call);
    if (request.url === '/debit') answerDebit(response);
    else response.end('{"balance":0}');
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

test.each([
  ['an oversized answer', answering(200, JSON.stringify({ balance: 1, padding: 'x'.repeat(100_000) }))],
  ['a web page', answering(200, '<html>Welcome</html>')],
  ['bytes that are not text', answering(200, Buffer.from([0, 255, 0xed, 0xa0, 0x80]))],
  ['a quoted balance with a point', answering(200, '{"balance":"100.00"}')],
  ['a fraction', answering(200, '{"balance":10.5}')],
  ['a 204', answering(204, '')],
  ['a redirect', answering(307, '', { location: '/elsewhere' })],
  ['an unknown refusal', answering(422, '{"code":"no"}')],
  ['a 202', answering(202, '{"balance":100}')],
  ['an answer that never ends', (response) => response.write('{"balance":')],
])('%s counts as unknown, and is rolled back', async (_, answer) => {
  answerDebit = answer;
  const { account, path } = await casino.solo({}, { wallet: 'operator' });
  expect(verdictOf(await account.post(path, { bets: [bet('player', 100)] }))).toBe('503 wallet-unavailable');

  await eventually(async () => {
    expect(
      await casino.operator.list(`/v1/wallet-transactions?accountId=${account.id}&order=asc`),
    ).toMatchObject([
      { kind: 'debit', status: 'rolled-back', lastError: expect.any(String) },
      { kind: 'rollback', status: 'confirmed' },
    ]);
  });
  expect(calls.filter(({ accountId, type }) => accountId === account.id && type === 'debit')).toHaveLength(1);
  expect(await account.list('/v1/rounds')).toEqual([]);
});
