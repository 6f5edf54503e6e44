import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { generateWalletSecret, signCall, toSigningKey } from '#api/wallet/wallet-signature';
import { startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';

const secret = generateWalletSecret();
const ACCOUNT = ['--account', 'tester', '--currency', 'eur'];
const children: ChildProcess[] = [];

afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));

function run(args: string[], environment = {}) {
  const child = spawn(process.execPath, ['dist/apps/cli/src/main.js', 'wallet', ...args], {
    env: { ...process.env, BACCARAT_WALLET_SECRET: undefined, ...environment },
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
  const stop = (signal: NodeJS.Signals) => (child.kill(signal), finished);
  return { url: setting('URL'), secret: setting('SECRET'), stop };
}

const check = (url: string, key = secret) =>
  run(['check', url, ...ACCOUNT], { BACCARAT_WALLET_SECRET: key }).finished;

test('the served wallet passes the check with the settings it prints', async () => {
  const wallet = await serve(['--starting-balance', '5000', '--delay-ms', '1']);
  const { status, output } = await check(wallet.url, wallet.secret);
  expect(output).toMatch(/^This check moves money in the EUR account tester/);
  expect(output).toContain('11 passed, 0 failed.\nThe balance is 5000, as it was found.');
  expect(status).toBe(0);

  const served = await wallet.stop('SIGINT');
  expect(served.output).toMatch(/debit tester EUR 10 \S+ -> 200 {"balance":4990}/);
  expect(served.status).toBe(0);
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
  const signed = signCall(JSON.parse(body), toSigningKey(key), signedAt.getTime());
  expect(signed).toMatchObject({ body, headers: { 'webhook-signature': signature } });
  for (const [name, value] of Object.entries(signed.headers)) expect(page).toContain(`${name}: ${value}\n`);
});
