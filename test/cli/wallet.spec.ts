import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { WalletClient } from '#api/wallet/wallet-client';
import { generateWalletSecret, signCall, toSigningKeys } from '#api/wallet/wallet-signature';
import { startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import { closingCredit, newDebit } from '../../apps/cli/src/wallet/test-round.js';

const secret = generateWalletSecret();
const ACCOUNT = ['--account', 'tester', '--currency', 'eur'];
const children: ChildProcess[] = [];

afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));

function run(args: string[], environment = {}) {
  const child = spawn(process.execPath, ['dist/apps/cli/src/main.js', 'wallet', ...args], {
    env: {
      ...process.env,
      BACCARAT_WALLET_SECRET: undefined,
      BACCARAT_OPERATOR_KEY: undefined,
      ...environment,
    },
  });
  children.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  return { child, finished: once(child, 'close').then(([status]) => ({ status, output })) };
}

async function serve(args: string[], environment = {}) {
  const { child, finished } = run(['serve', '--port', '0', ...args], environment);
  const greeting = String(await once(child.stdout, 'data'));
  const setting = (name: string) => new RegExp(`BACCARAT_WALLET_${name}=(.*)`).exec(greeting)?.[1] ?? '';
  const frameAncestors = /export BACCARAT_FRAME_ANCESTORS=(.*)/.exec(greeting)?.[1];
  const stop = (signal: NodeJS.Signals) => (child.kill(signal), finished);
  return { url: setting('URL'), secret: setting('SECRET'), frameAncestors, stop };
}

const check = (url: string, key = secret) =>
  run(['check', url, ...ACCOUNT], { BACCARAT_WALLET_SECRET: key }).finished;

test('the served wallet passes the check with the settings it prints', async () => {
  const wallet = await serve(['--starting-balance', '5000', '--delay-ms', '1']);
  const { status, output } = await check(wallet.url, wallet.secret);
  expect(output).toMatch(/^This check moves money in the EUR account tester/);
  expect(output).toContain('13 passed, 0 failed.\nThe balance is 5000, as it was found.');
  expect(status).toBe(0);

  const served = await wallet.stop('SIGINT');
  expect(served.output).toMatch(/debit tester EUR 10 (\S+) -> 200 {"balance":4990,"applied":"\1"}/);
  expect(served.status).toBe(0);
});

test('the served wallet passes with two secrets, an external id and a token', async () => {
  const token = ['--wallet-token', 'a-token'];
  const wallet = await serve(['--secret', `${generateWalletSecret()}, ${secret}`, ...token]);
  const wider = ['--brand', 'north', '--external-id', 'auth0|123', ...token];
  const secrets = ['--secret', `${secret},${generateWalletSecret()}`];
  expect(await run(['check', wallet.url, ...ACCOUNT, ...wider, ...secrets]).finished).toEqual({
    status: 0,
    output: expect.stringContaining('walletToken is refused\n\n15 passed, 0 failed.'),
  });
});

test("the lobby's link starts a session, whose token the wallet then honours", async () => {
  const key = 'a-key-for-the-lobby-test-only';
  const launchUrl = 'http://127.0.0.1:1/table?brand=b#token=abc';
  const launches = [];
  let ancestors = "'none'";
  const service = createServer(async (request, response) => {
    if (request.url === '/baccarat/?brand=b')
      return response.writeHead(200, { 'content-security-policy': `frame-ancestors ${ancestors}` }).end();
    launches.push({
      url: request.url,
      authorization: request.headers.authorization,
      body: await json(request),
    });
    if (launches.length === 1) response.writeHead(201).end(JSON.stringify({ launchUrl }));
    else response.writeHead(404).end('{"detail":"There is no table <b>."}');
  });
  await once(service.listen(0, '127.0.0.1'), 'listening');
  const serviceUrl = `http://127.0.0.1:${service.address().port}/baccarat/`;
  const wallet = await serve(['--lobby', serviceUrl, '--table', 'salon'], {
    BACCARAT_OPERATOR_KEY: `lobby:${key}`,
  });
  const client = new WalletClient({
    url: wallet.url,
    secret: wallet.secret,
    timeoutMs: 30_000,
  });

  try {
    const page = await (await fetch(wallet.url)).text();
    const link = new URL(/<a href="(.*)">Play<\/a>/.exec(page)[1], wallet.url);
    const play = () => fetch(link);
    const launched = await play();
    const unframed = await launched.text();
    expect(unframed).toContain(`BACCARAT_FRAME_ANCESTORS=${wallet.url}`);
    expect(unframed).toContain(`<a href="${launchUrl}">`);
    expect(unframed).not.toContain('<iframe');
    ancestors = `https://other.example ${wallet.frameAncestors}`;
    expect(await (await fetch(launched.url)).text()).toContain(`<iframe title="Baccarat" src="${launchUrl}"`);
    expect((await fetch(`${wallet.url}/table?launch=unknown`)).url).toBe(`${wallet.url}/`);
    const body = {
      externalId: 'lobby-guest',
      currency: 'EUR',
      wallet: 'operator',
      walletToken: expect.any(String),
      tableId: 'salon',
      lossLimit: 20_000,
      realityCheckSeconds: 60,
      returnUrl: `${wallet.url}/`,
    };
    expect(launches).toEqual([{ url: '/baccarat/v1/sessions', authorization: `Bearer ${key}`, body }]);

    const debitWith = (walletToken) =>
      newDebit({ accountId: 'a', currency: 'EUR', tableId: 'salon', walletToken }, 10);
    const debit = debitWith(launches[0].body.walletToken);
    expect(await client.send(debit)).toEqual({ outcome: 'confirmed', balance: 99_990 });
    expect(await client.send(debitWith('unknown'))).toMatchObject({
      error: 'HTTP 422 session-expired (body withheld)',
    });
    const credit = { ...closingCredit(debit, 20), walletToken: 'unknown' };
    expect(await client.send(credit)).toEqual({ outcome: 'confirmed', balance: 100_010 });

    const failed = await play();
    expect([failed.status, failed.headers.get('content-type')]).toEqual([502, 'text/plain; charset=utf-8']);
    expect(await failed.text()).toContain('HTTP 404. There is no table <b>.');
  } finally {
    client.close();
    service.close().closeAllConnections();
  }
});

test.each([
  ['--fail-rate', 'HTTP 500', '-> 500'],
  ['--lose-rate', 'No usable answer', '(answer lost)'],
])('with %s 1 the check cannot begin', async (option, complaint, logged) => {
  const wallet = await serve([option, '1'], { BACCARAT_WALLET_SECRET: secret });
  expect(await check(wallet.url)).toEqual({ status: 2, output: expect.stringContaining(complaint) });
  const served = await wallet.stop('SIGTERM');
  expect(served).toEqual({ status: 0, output: expect.stringContaining(logged) });
  expect(served.output).not.toContain(secret);
});

test('a fault exits with 1, and a wrong secret with 2', async () => {
  const wallet = await startReferenceWallet({
    secret,
    startingBalance: 1000,
    misbehave: (call) => ({ fail: call.type === 'credit' && call.amount === 0 }),
  });
  const faulty = await check(wallet.url);
  const unsigned = await check(wallet.url, generateWalletSecret());
  await wallet.close();
  expect(faulty).toEqual({ status: 1, output: expect.stringContaining('FAIL  a credit of 0') });
  expect(unsigned).toEqual({ status: 2, output: expect.stringContaining('HTTP 401') });
  expect(wallet.balanceOf('tester', 'EUR')).toBe(1000);
});

test.each([
  [['serve', '--port', '0', '--fail-rate', '25'], 'from 0 to 1'],
  [['serve', '--port', '0', '--starting-balance', '10.5'], 'whole number'],
  [['serve', '--port', '0', '--secret', 'whsec_c2hvcnQ='], '24 to 64 bytes'],
  [['serve', '--port', '0', '--secret', [secret, secret, secret].join()], 'one secret, or two'],
  [['serve', '--port', '0', '--lobby'], 'BACCARAT_OPERATOR_KEY must hold a key'],
  [['check', ...ACCOUNT, '--secret', secret], "argument 'url'"],
  [['check', 'wallet', '--currency', 'EUR', '--secret', secret], '--account'],
  [['check', 'wallet', ...ACCOUNT], '--secret'],
  [['check', 'wallet', ...ACCOUNT, '--secret', secret], 'http:// or https://'],
])('bad usage %# is explained', async (args, complaint) => {
  expect(await run(args).finished).toEqual({ status: 2, output: expect.stringContaining(complaint) });
});

test('the worked signature in the docs is right', () => {
  const page = readFileSync('docs/wallet.md', 'utf8');
  const [key, id, timestamp, body] = ['secret', 'id', 'timestamp', 'body'].map(
    (name) => new RegExp(`^${name}='(.*)'$`, 'm').exec(page)?.[1] ?? '',
  );
  const signedAt = new Date(Number(timestamp) * 1000);
  const signature = new Webhook(key).sign(id, signedAt, body);
  const signed = signCall(JSON.parse(body), toSigningKeys(key), signedAt.getTime());
  expect(signed).toMatchObject({ body, headers: { 'webhook-signature': signature } });
  for (const [name, value] of Object.entries(signed.headers)) expect(page).toContain(`${name}: ${value}\n`);
});
