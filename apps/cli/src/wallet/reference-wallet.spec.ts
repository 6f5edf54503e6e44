import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { WalletClient } from '#api/wallet/wallet-client';
import { WALLET_REFUSALS, type WalletCall } from '#api/wallet/wallet-protocol';
import { generateWalletSecret, signCall, toSigningKeys } from '#api/wallet/wallet-signature';
import { type Misbehaviour, type ReferenceWallet, startReferenceWallet } from './reference-wallet.js';
import { closingCredit, newDebit, rollbackOf } from './test-round.js';

const secret = generateWalletSecret();
const key = toSigningKeys(secret);
const account = { accountId: 'alice', currency: 'EUR', tableId: 'solo' };

let wallet: ReferenceWallet;
let client: WalletClient;
let next: Misbehaviour | Promise<Misbehaviour> | undefined;

beforeEach(async () => {
  const misbehave = () => {
    const misbehaviour = next;
    next = undefined;
    return misbehaviour;
  };
  wallet = await startReferenceWallet({ secret, startingBalance: 100, misbehave });
  client = new WalletClient({ url: wallet.url, secret, timeoutMs: 30_000 });
});

afterEach(async () => {
  client.close();
  await wallet.close();
});

test('each call is applied once, to its own account and currency', async () => {
  const debit = newDebit(account, 30);
  const credit = closingCredit(debit, 60);
  for (const call of [debit, debit, credit, credit, debit]) await client.send(call);
  expect(wallet.applied).toEqual([debit, credit]);
  expect(wallet.balanceOf('alice', 'EUR')).toBe(130);
  expect([wallet.balanceOf('alice', 'USD'), wallet.balanceOf('bob', 'EUR')]).toEqual([100, 100]);
});

test('a debit is returned once, and for what it took', async () => {
  const debit = newDebit(account, 30);
  for (const call of [debit, { ...rollbackOf(debit), amount: 99 }, rollbackOf(debit), debit])
    await client.send(call);
  expect(wallet.balanceOf('alice', 'EUR')).toBe(100);
});

test('a failed call is not applied, and one whose answer is lost is', async () => {
  const [failed, lost] = [newDebit(account, 1), newDebit(account, 2)];
  next = { fail: true };
  expect(await client.post(signCall(failed, key))).toMatchObject({ status: 500 });
  next = Promise.resolve({ loseAnswer: true, delayBeforeMs: 1, delayAfterMs: 1 });
  expect(await client.post(signCall(lost, key))).toMatchObject({ status: null });
  expect(wallet.applied).toEqual([lost]);
});

test('a refusal is remembered', async () => {
  const debit = newDebit(account, 30);
  next = { refuse: 'limit-reached' };
  await client.send(debit);
  expect(await client.send(debit)).toMatchObject({ outcome: 'refused', code: 'limit-reached' });
  expect(await client.send(rollbackOf(debit))).toEqual({ outcome: 'confirmed', balance: 100 });
});

test('a stale, misdirected or malformed call is turned away', async () => {
  const debit = newDebit(account, 30);
  const credit = signCall(closingCredit(debit, 30), key);
  expect(await client.post(signCall(debit, key, Date.now() - 3_600_000))).toMatchObject({ status: 401 });
  expect(await client.post({ ...credit, type: 'debit' })).toMatchObject({ status: 400 });
  for (const amount of [0, -1, 1.5, '1', null])
    expect(await client.post(signCall({ ...debit, amount } as WalletCall, key))).toMatchObject({
      status: 400,
    });
  expect((await fetch(`${wallet.url}/debit`)).status).toBe(404);
  expect(wallet.applied).toEqual([]);
});

test('a call whose bets or reason contradict the rest is turned away', async () => {
  const debit = newDebit(account, 30);
  const credit = closingCredit(debit, 60);
  const withBet = (change) => ({ ...credit, bets: [{ ...credit.bets[0], ...change }] });
  for (const [call, message] of [
    [{ ...debit, amount: 31 }, 'bets must add up'],
    [{ ...debit, bets: [null] }, 'bets is missing or invalid'],
    [withBet({ payout: 30 }), 'bets must add up'],
    [withBet({ debitId: 'another' }), 'must be in debitIds'],
    [{ ...credit, reason: 'cancel' }, 'reason must be'],
    [{ ...credit, roundClosed: false }, 'reason must be'],
    [{ ...credit, reason: 'luck' }, 'reason is missing or invalid'],
  ] as [WalletCall, string][])
    expect(await client.post(signCall(call, key))).toEqual({
      status: 400,
      body: expect.stringContaining(message),
    });
  expect(wallet.applied).toEqual([]);
});

describe('wallet.openapi.json', () => {
  const document = JSON.parse(readFileSync('wallet.openapi.json', 'utf8'));
  const ajv = new Ajv2020({ strict: false, formats: { int64: true } }).addSchema(document, 'wallet');

  function expectValid(pointer: string, value: unknown) {
    ajv.validate({ $ref: `wallet${pointer}/schema` }, value);
    expect(ajv.errors).toBeNull();
  }

  async function expectDescribed(call: WalletCall, status: number, signingKey = key) {
    const signed = signCall(call, signingKey);
    const operation = `#/paths/~1${call.type}/post`;
    expectValid(`${operation}/requestBody/content/application~1json`, JSON.parse(signed.body));
    expectValid('#/components/parameters/WebhookId', signed.headers['webhook-id']);
    expectValid('#/components/parameters/WebhookTimestamp', signed.headers['webhook-timestamp']);

    const response = await fetch(`${wallet.url}/${call.type}`, { method: 'POST', ...signed });
    expect([response.status, response.headers.get('content-type')]).toEqual([status, 'application/json']);
    const name = status >= 500 ? '5XX' : status;
    const pointer =
      document.paths[`/${call.type}`].post.responses[name].$ref ?? `${operation}/responses/${name}`;
    expectValid(`${pointer}/content/application~1json`, await response.json());
  }

  test('describes the calls and the answers', async () => {
    const [debit, late] = [newDebit(account, 30), newDebit(account, 30)];
    const balance = { type: 'balance', accountId: 'alice', currency: 'EUR' } as const;
    for (const call of [balance, debit, closingCredit(debit, 0), rollbackOf(late)]) {
      await expectDescribed(call, 401, toSigningKeys(generateWalletSecret()));
      next = { fail: true };
      await expectDescribed(call, 500);
      await expectDescribed(call, 200);
    }
    const session = { brandId: 'north', externalId: 'auth0|123', sessionId: 's-1', walletToken: 'token' };
    await expectDescribed(newDebit({ ...account, ...session, currency: 'USDT' }, 30), 200);
    await expectDescribed(late, 409);
    await expectDescribed(newDebit(account, 1000), 422);
  });

  test('lists the refusals that the service knows', () => {
    expect(document.components.schemas.Refusal.properties.code.enum).toEqual([...WALLET_REFUSALS]);
  });
});
