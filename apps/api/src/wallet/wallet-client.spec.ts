import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { Webhook } from 'standardwebhooks';
import { WalletClient } from './wallet-client.js';
import { type DebitCall, WALLET_REFUSALS } from './wallet-protocol.js';
import { generateWalletSecret } from './wallet-signature.js';

const secret = generateWalletSecret();
const debit: DebitCall = {
  type: 'debit',
  transactionId: 'debit-1',
  accountId: 'alice',
  currency: 'EUR',
  amount: 500,
  tableId: 'solo',
  roundId: 'round-1',
  bets: [{ type: 'banker', amount: 500 }],
};

let server: Server;
let client: WalletClient;
let received: { request: IncomingMessage; body: string }[];

async function connect(
  respond: (response: ServerResponse) => unknown,
  { path = '', user = '', timeoutMs = 30_000, ...options } = {},
) {
  received = [];
  server = createServer(async (request, response) => {
    received.push({ request, body: await text(request) });
    respond(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://${user}127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
  client = new WalletClient({ url, secret, timeoutMs, ...options });
}

const CONFIRMED = '{"balance":7,"applied":"debit-1"}';
const withApplied = (body: string) => body.replace(/\}$/, ',"applied":"debit-1"}');
const answering = (status: number, body: string) => (response: ServerResponse) =>
  response.writeHead(status).end(body);
const unknown = (error: string) => ({ outcome: 'unknown', error: expect.stringContaining(error) });

afterEach(() => {
  client.close();
  server.close().closeAllConnections();
});

test('calls verify with the Standard Webhooks library, and share a connection', async () => {
  await connect(answering(200, CONFIRMED));
  const calls = [debit, { type: 'balance', accountId: 'alice', currency: 'EUR' } as const];
  for (const call of calls) expect(await client.send(call)).toEqual({ outcome: 'confirmed', balance: 7 });

  const webhook = new Webhook(secret);
  expect(received.map(({ request, body }) => webhook.verify(body, request.headers as never))).toEqual(calls);
  expect(received[0].request.headers).toMatchObject({
    'webhook-id': 'debit-1',
    'content-type': 'application/json',
    'content-length': String(received[0].body.length),
  });
  expect(received[1].request.socket).toBe(received[0].request.socket);
});

test.each([
  ['', '/debit'],
  ['/games/wallet/', '/games/wallet/debit'],
  ['/wallet?brand=a', '/wallet/debit?brand=a'],
])('the base path "%s" leads to %s', async (path, expected) => {
  await connect(answering(200, '{"balance":7}'), { path });
  await client.send(debit);
  expect(received[0].request).toMatchObject({ method: 'POST', url: expected });
});

test('a byte-order mark, extra fields and a negative balance are accepted', async () => {
  await connect(answering(200, '\uFEFF{"balance":-7,"applied":"debit-1","bonus":1}'));
  expect(await client.send(debit)).toEqual({ outcome: 'confirmed', balance: -7 });
});

test.each(WALLET_REFUSALS)('a 4xx with %s is a refusal', async (code) => {
  await connect(answering(402, JSON.stringify({ code })));
  expect(await client.send(debit)).toMatchObject({ outcome: 'refused', code, mayHaveApplied: false });
});

test.each([200, 201, 202, 302, 500])('a refusal with status %i confirms nothing', async (status) => {
  await connect(answering(status, '{"code":"insufficient-funds","balance":0}'));
  expect(await client.send(debit)).toMatchObject({ code: 'insufficient-funds', mayHaveApplied: true });
});

test.each([
  [201, '{"balance":99000}', 99_000],
  [208, '{"balance":99000}', 99_000],
  [200, '{"balance":"99000"}', 99_000],
  [200, '{"balance":"-7"}', -7],
  [200, '{"balance":7,"code":"ok"}', 7],
])('%i %s confirms', async (status, body, balance) => {
  await connect(answering(status, withApplied(body)));
  expect(await client.send(debit)).toEqual({ outcome: 'confirmed', balance });
});

test.each([
  [200, ''],
  [200, 'null'],
  [200, '<html>'],
  [200, '{"balance":"7.00"}'],
  [200, '{"balance":""}'],
  [200, '{"balance":"1e3"}'],
  [200, '{"balance":"9007199254740993"}'],
  [200, '{"balance":7.5}'],
  [200, '{"balance":9007199254740993}'],
  [202, '{"balance":7}'],
  [400, '{"code":"no-money"}'],
  [500, '{"balance":7}'],
])('%i %s is unknown, and not sent again', async (status, body) => {
  await connect(answering(status, withApplied(body)));
  expect(await client.send(debit)).toEqual(unknown(`HTTP ${status}`));
  expect(received).toHaveLength(1);
});

test.each([301, 302, 303, 307, 308])('a %i is not followed', async (status) => {
  await connect((response) => response.writeHead(status, { location: '/elsewhere' }).end(CONFIRMED));
  expect(await client.send(debit)).toEqual(unknown(`HTTP ${status}`));
  expect(received).toHaveLength(1);
});

test('with two secrets, a wallet that knows either one can verify the call', async () => {
  const next = generateWalletSecret();
  await connect(answering(200, '{"balance":7}'), { secret: `${secret}, ${next}` });
  await client.send(debit);
  const verify = (known: string) =>
    new Webhook(known).verify(received[0].body, received[0].request.headers as never);
  expect([verify(secret), verify(next)]).toEqual([debit, debit]);
  expect(() => verify(generateWalletSecret())).toThrow();
});

test.each([
  ['"debit-1"', 'confirmed'],
  ['"DEBIT-1"', 'confirmed'],
  ['"debit-2"', 'unknown'],
  ['true', 'unknown'],
  ['["debit-1"]', 'unknown'],
  ['null', 'unknown'],
])('a debit with applied %s is %s, and a balance needs none', async (applied, outcome) => {
  await connect(answering(200, `{"balance":7,"applied":${applied}}`));
  expect(await client.send(debit)).toMatchObject({ outcome });
  const balance = await client.send({ type: 'balance', accountId: 'alice', currency: 'EUR' });
  expect(balance).toEqual({ outcome: 'confirmed', balance: 7 });
});

test('a proxy that compresses unless told not to is told', async () => {
  await connect((response) =>
    received[0].request.headers['accept-encoding'] === 'identity'
      ? response.end(CONFIRMED)
      : response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(CONFIRMED)),
  );
  expect(await client.send(debit)).toEqual({ outcome: 'confirmed', balance: 7 });
});

test.each([
  ['shop:50%off@', 'shop:50%off'],
  ['shop:50%25off@', 'shop:50%off'],
  ['100%:p%40ss%@', '100%:p@ss%'],
  ['zoë:pä@', 'zoë:pä'],
  ['token@', 'token:'],
])('a URL with %s signs in as %s', async (user, credentials) => {
  await connect(answering(200, CONFIRMED), { user });
  expect(await client.send(debit)).toMatchObject({ outcome: 'confirmed' });
  expect(received[0].request.headers.authorization).toBe(
    `Basic ${Buffer.from(credentials).toString('base64')}`,
  );
});

const walletToken = 'k9/Qz+7f"Lw2/Xb+4Tn8/Rv5=';

test.each([
  ['Daily limit reached', 'Daily limit reached'],
  [' a\r\n\u001b\u202eb\ud800 ', 'a b\ufffd'],
  ['نمی\u200cشود', 'نمی\u200cشود'],
  ['😀'.repeat(201), '😀'.repeat(200)],
  [' ', undefined],
  [{ text: 'No' }, undefined],
  [`Token ${walletToken} is old`, undefined],
  [`Token ${encodeURIComponent(walletToken)} is old`, undefined],
  [`Token ${walletToken.slice(0, 12)}... is old`, undefined],
])("a refusal's message is made safe to show (%#)", async (message, shown) => {
  await connect(answering(422, JSON.stringify({ code: 'limit-reached', message })));
  const answer = await client.send({ ...debit, walletToken });
  const error = 'HTTP 422 limit-reached (body withheld)';
  expect(answer).toEqual({
    outcome: 'refused',
    code: 'limit-reached',
    error,
    mayHaveApplied: false,
    message: shown,
  });
});

test.each([
  [{ walletToken }, 500, 'HTTP 500 (body withheld)'],
  [{ externalId: 'auth0|123' }, 400, 'HTTP 400 (body withheld)'],
  [{ externalId: 'auth0|123' }, 200, 'No integer balance in HTTP 200 (body withheld)'],
])('a call with %j reaches the wallet, and its echo in a %i is not kept', async (fields, status, error) => {
  await connect((response) => response.writeHead(status).end(JSON.stringify({ code: received[0].body })));
  expect(await client.send({ ...debit, ...fields })).toEqual({ outcome: 'unknown', error });
  expect(JSON.parse(received[0].body)).toEqual({ ...debit, ...fields });
});

test('an oversized answer is unknown', async () => {
  await connect(answering(200, `${CONFIRMED}${' '.repeat(16 * 1024)}`));
  expect(await client.send(debit)).toEqual(unknown('sent over 16384 bytes'));
});

test.each([
  ['never begins', () => undefined],
  ['never ends', (response: ServerResponse) => response.write(CONFIRMED)],
])('an answer that %s times out', async (_, respond) => {
  await connect(respond, { timeoutMs: 200 });
  expect(await client.send(debit)).toEqual(unknown('timed out after 200 ms'));
});

test.each([
  ['is dropped', (response: ServerResponse) => response.destroy()],
  ['is cut short', (response: ServerResponse) => response.write(CONFIRMED, () => response.destroy())],
  ['is not HTTP', (response: ServerResponse) => response.socket?.end('hello\r\n')],
  ['is still awaited when the client closes', () => client.close()],
])('an answer that %s is unknown', async (_, respond) => {
  await connect(respond);
  const answer = await client.send(debit);
  expect(answer).toEqual(unknown('No usable answer'));
  expect(answer).not.toEqual(unknown('timed out'));
});

test('an error is one short printable line', async () => {
  await connect(answering(500, `a\0\r\n\u001bb${'😀'.repeat(500)}`));
  const { error } = (await client.send(debit)) as { error: string };
  expect(error).toMatch(/^HTTP 500 a b😀+…$/u);
  expect(error.length).toBeLessThanOrEqual(301);
});
