import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import { WalletClient } from '#api/wallet/wallet-client';
import type { WalletCall } from '#api/wallet/wallet-protocol';
import { generateWalletSecret } from '#api/wallet/wallet-signature';
import { checkWallet } from './check-wallet.js';
import { type ReferenceWalletOptions, startReferenceWallet } from './reference-wallet.js';

const secret = generateWalletSecret();
const account = { accountId: 'tester', currency: 'EUR', tableId: 'check' };
const START = 1000;

async function check(url: string, signal = new AbortController().signal, target = {}) {
  const client = new WalletClient({ url, secret, timeoutMs: 30_000 });
  const lines: string[] = [];
  const options = { stake: 10, signal, print: (line: string) => lines.push(line) };
  const verdict = await checkWallet({ client, secret, account, ...target }, options).finally(() =>
    client.close(),
  );
  return { verdict, output: lines.join('\n') };
}

type Reply = [status: number, body: object];
type Habit = (
  status: number,
  fields: { balance: number; applied?: string; code?: string },
  path?: string,
) => Reply | false;

/** This second wallet shares no code with the reference wallet. It has at most one flaw or quirk. */
async function checkFlawed(flaw: string, habit?: Habit, target = {}) {
  let balance = START;
  const seen = new Set<string>();
  const stakes = new Map<string, number>();
  const refused = new Set<string>();
  const rolledBack = new Set<string>();

  async function answer(request: IncomingMessage, body: string): Promise<[number, string?]> {
    const call = JSON.parse(body) as WalletCall;
    try {
      const headers = request.headers as Record<string, string>;
      if (flaw === 'reads one signature')
        headers['webhook-signature'] = headers['webhook-signature'].split(' ')[0];
      new Webhook(secret).verify(body, headers);
    } catch {
      if (flaw !== `trusts any ${call.type}`) return [403];
    }
    if (call.type === 'balance') return [200];
    if (seen.has(call.transactionId) && flaw !== `repeats a ${call.type}`) return [200];
    if (flaw === `races on a ${call.type}`) await sleep(150);

    if (call.type === 'debit') {
      if (rolledBack.has(call.transactionId) && flaw !== 'takes a late debit') return [400];
      if (call.amount > balance && flaw !== 'allows an overdraft') {
        refused.add(call.transactionId);
        return [402, flaw === 'has its own code' ? 'NO_MONEY' : 'insufficient-funds'];
      }
      stakes.set(call.transactionId, call.amount);
      balance -= call.amount;
    } else if (call.type === 'credit') {
      if (call.amount === 0 && flaw === 'rejects 0') return [400];
      if (!call.debitIds.every((id) => stakes.has(id))) return [400];
      if (call.bets.length === 0 && flaw === 'rejects a credit without bets') return [400];
      if (call.reason === 'void' && flaw === 'returns the whole debit on a void')
        balance += stakes.get(call.debitIds[0]);
      else balance += call.amount;
    } else {
      const kind = stakes.has(call.debitId) ? 'taken' : refused.has(call.debitId) ? 'refused' : 'missing';
      if (flaw === `rejects the rollback of a ${kind} debit`) return [404];
      if (kind === 'taken' || flaw === `returns a ${kind} debit`) balance += call.amount;
      rolledBack.add(call.debitId);
    }
    seen.add(call.transactionId);
    return [200];
  }

  const server = createServer(async (request, response) => {
    const call = await text(request);
    const [status, code] = await answer(request, call);
    const applied = status === 200 && flaw !== 'names no call' ? JSON.parse(call).transactionId : undefined;
    const plain: Reply = [status, status === 200 ? { balance, applied } : { code }];
    const [sentStatus, body] = habit?.(status, { balance, applied, code }, request.url) || plain;
    response.writeHead(sentStatus).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { ...(await check(url, undefined, target).finally(() => server.close())), balance };
}

async function checkReference(options: Partial<ReferenceWalletOptions>, signal?: AbortSignal) {
  const wallet = await startReferenceWallet({ secret, startingBalance: START, ...options });
  return {
    ...(await check(wallet.url, signal).finally(wallet.close)),
    balance: wallet.balanceOf('tester', 'EUR'),
  };
}

test('sound wallets pass, and keep their balance', async () => {
  expect(await checkReference({})).toMatchObject({ verdict: 'passed', balance: START });
  expect(await checkReference({ startingBalance: 100 })).toMatchObject({ verdict: 'passed', balance: 100 });
  const output = expect.not.stringContaining('note');
  expect(await checkFlawed('none')).toMatchObject({ verdict: 'passed', balance: START, output });
});

test.each([
  ['trusts any balance', 'a wrong signature'],
  ['trusts any debit', 'a wrong signature'],
  ['trusts any credit', 'a wrong signature'],
  ['trusts any rollback', 'a wrong signature'],
  ['repeats a debit', 'a repeated debit'],
  ['repeats a credit', 'a repeated credit'],
  ['repeats a rollback', 'a repeated rollback'],
  ['races on a debit', 'a debit and a credit sent in parallel'],
  ['races on a credit', 'a debit and a credit sent in parallel'],
  ['races on a rollback', 'a rollback sent in parallel'],
  ['takes a late debit', 'a rollback before its debit'],
  ['returns a missing debit', 'a rollback before its debit'],
  ['rejects the rollback of a missing debit', 'a rollback before its debit'],
  ['returns a refused debit', 'the rollback of a refused debit'],
  ['rejects the rollback of a refused debit', 'the rollback of a refused debit'],
  ['rejects 0', 'a credit of 0'],
  ['returns the whole debit on a void', 'a cancel and a void'],
  ['rejects a credit without bets', 'a round whose bets were all cancelled'],
  ['allows an overdraft', 'a debit above the balance'],
  ['has its own code', 'a debit above the balance'],
])('a wallet that %s fails on %s, and gets its balance back', async (flaw, name) => {
  const { verdict, output, balance } = await checkFlawed(flaw);
  expect(output).toContain(`FAIL  ${name}`);
  expect(output).toContain('pass  a debit and its credit');
  expect({ verdict, balance }).toEqual({ verdict: 'faulty', balance: START });
});

test.each<[string, string, Habit]>([
  ['refuses with a status other than 4xx', 'passed', (status, fields) => status === 402 && [200, fields]],
  ['confirms with a status other than 200', 'passed', (status, fields) => status === 200 && [201, fields]],
  [
    'quotes the balance',
    'passed',
    (status, { balance, applied }) => status === 200 && [200, { applied, balance: `${balance}`, code: 'OK' }],
  ],
  [
    'puts a code or error of its own',
    'faulty',
    (status, { balance }) => status === 402 && [200, { balance, code: 'NO_MONEY' }],
  ],
  ['answers 202', 'faulty', (status, fields, path) => status === 200 && path === '/credit' && [202, fields]],
])('a wallet that %s is told so, is %s, and gets its balance back', async (name, verdict, habit) => {
  const { output, ...result } = await checkFlawed('none', habit);
  expect(output.match(/^note.*/gm)).toEqual([expect.stringContaining(name)]);
  expect(result).toEqual({ verdict, balance: START });
});

test.each<[string, Habit]>([
  ['gives the balance with a decimal point', () => [200, { balance: '10.00' }]],
  ['redirects', () => [308, {}]],
])('a wallet that %s is told why the check cannot begin', async (name, habit) => {
  await expect(checkFlawed('none', habit)).rejects.toThrow(`note  It ${name}`);
});

test('a wallet that leaves debits unanswered is told so', async () => {
  const { output } = await checkReference({ misbehave: ({ type }) => ({ loseAnswer: type === 'debit' }) });
  expect(output).toContain('note  It lets calls hang or drops them');
});

test.each([
  [
    'names no call',
    {},
    'note  It leaves "applied" out, or names another call in it. That confirms nothing. Add "applied"',
  ],
  ['reads one signature', { secret: `${secret},${generateWalletSecret()}` }, 'FAIL  two signatures'],
  [
    'none',
    { account: { ...account, walletToken: 'the-real-token' } },
    'FAIL  a debit with an unknown walletToken',
  ],
])(
  'a wallet that lacks part of the wider protocol fails, and gets its balance back (%#)',
  async (flaw, target, line) => {
    expect(await checkFlawed(flaw, undefined, target)).toEqual({
      verdict: 'faulty',
      balance: START,
      output: expect.stringContaining(line),
    });
  },
);

test('a failure does not show the walletToken', async () => {
  const { output } = await checkFlawed('repeats a debit', undefined, {
    account: { ...account, walletToken: 'the-real-token' },
  });
  expect(output).toContain('HTTP 200 (body withheld), read as a balance of 980');
  expect(output).not.toContain('the-real-token');
});

test('a failure shows what was sent, what was expected and what came', async () => {
  expect((await checkFlawed('repeats a debit')).output).toMatch(
    /( +sent: +POST \/debit {.*"amount":10.*}\n)\1 +expected: HTTP 200 with balance 990 and "applied": "(.+)"\n +came: +HTTP 200 {"balance":980,"applied":"\2"}/,
  );
});

test('stakes are rolled back when no credit is taken', async () => {
  const result = await checkReference({ misbehave: ({ type }) => ({ fail: type === 'credit' }) });
  expect(result).toMatchObject({ verdict: 'faulty', balance: START });
});

test('it stops and says so when the money cannot be put back', async () => {
  const { output, balance } = await checkReference({
    misbehave: ({ type }) => ({ fail: type === 'credit' || type === 'rollback' }),
  });
  expect(output).toContain('0 passed, 1 failed, 12 not run.');
  expect(output).toContain(`COULD NOT BE PUT BACK. It was 1000 and is now ${balance}`);
});

test('an interrupted run puts the balance back', async () => {
  const controller = new AbortController();
  const misbehave = ({ type }: WalletCall) => void (type === 'debit' && controller.abort());
  const result = await checkReference({ misbehave }, controller.signal);
  expect(result).toMatchObject({ verdict: 'incomplete', balance: START });
});

test('it does not begin on an account with too little money', async () => {
  await expect(checkReference({ startingBalance: 99 })).rejects.toThrow('holds 99 and the checks need 100');
});
