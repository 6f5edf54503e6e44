import { eventually } from '../harness/processes.js';
import { countVerdicts, verdictOf } from '../support/caller.js';
import { bet } from '../support/casino.js';
import { STARTING_BALANCE, useCasinoWithWallet } from '../support/wallet.js';

const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 60_000 });
const { operator, auditor } = casino;

const OPERATOR_WALLET = { wallet: 'operator' };
const onPlayer = { bets: [bet('player', 100)] };
const listCalls = (filters, limit?) => auditor.list(`/v1/wallet-transactions?${filters}`, limit);

/** Leaves the wallet owed one credit for each of `count` cancelled bets, at most 200. */
async function oweRefunds(account, count) {
  const { path } = await casino.dealerRound();
  for (let placed = 0; placed < count; placed += 20) {
    const { bets } = await account.do(`${path}/bets`, { bets: Array(20).fill(bet('player', 100)) });
    await Promise.all(bets.map(({ id }) => account.do(`/v1/bets/${id}/cancel`)));
  }
}

async function expectAnotherToBePaid() {
  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  await account.do(path, onPlayer);
  await wallet.quiet(account);
  expect(wallet.appliedTo(account).map(({ type }) => type)).toEqual(['debit', 'credit']);
}

test('a credit is sent under one id until it is taken, whatever becomes of the account', async () => {
  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  wallet.misbehave(account, 'credit', { fail: true });
  const { bets } = await account.do(path, onPlayer);
  await operator.change(`/v1/accounts/${account.id}`, { status: 'suspended' });
  await operator.delete(`/v1/accounts/${account.id}/tokens`);

  await eventually(() => wallet.callsOf(account, 'credit').length >= 2);
  expect(await listCalls(`accountId=${account.id}&status=pending`)).toMatchObject([
    { kind: 'credit', lastError: expect.stringContaining('HTTP 500'), finishedAt: null },
  ]);
  await expectAnotherToBePaid();

  wallet.misbehave(account, 'credit', { loseAnswer: true });
  await eventually(() => wallet.appliedTo(account).length === 2);
  wallet.behave(account);
  await wallet.quiet(account);
  const sent = wallet.callsOf(account, 'credit');
  expect(sent).toEqual(sent.map(() => sent[0]));
  expect(await listCalls(`accountId=${account.id}&kind=credit`)).toMatchObject([
    { id: sent[0].transactionId, status: 'confirmed', attempts: sent.length },
  ]);
  expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE - 100 + bets[0].settlement.payout);
});

test("one account's credits that hang use only part of the concurrency limit, so others are paid", async () => {
  const account = await casino.account(OPERATOR_WALLET);
  const release = wallet.hold(account, 'credit');
  await oweRefunds(account, 140);
  await expectAnotherToBePaid();
  release();
  await wallet.quiet(account);
  expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE);
});

test('at most 128 credits are in flight', async () => {
  const { round, path } = await casino.dealerRound();
  const accounts = [];
  while (accounts.length < 140) {
    const group = await Promise.all(Array.from({ length: 20 }, () => casino.account(OPERATOR_WALLET)));
    await Promise.all(group.map((account) => account.do(`${path}/bets`, onPlayer)));
    accounts.push(...group);
  }
  const releases = accounts.map((account) => wallet.hold(account, 'credit'));
  await operator.do(`${path}/deal`);

  await eventually(() => accounts.flatMap((account) => wallet.callsOf(account, 'credit')).length >= 128);
  const credits = await listCalls(`roundId=${round.id}&kind=credit`);
  expect([credits.length, credits.filter(({ attempts }) => attempts > 0).length]).toEqual([140, 128]);
  for (const release of releases) release();
  await eventually(async () => (await listCalls(`roundId=${round.id}&status=pending`)).length === 0);
});

test('one account whose debits hang gets 16 of them, and others play on', async () => {
  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  const release = wallet.hold(account, 'debit');
  const answered = [];
  const plays = Array.from({ length: 40 }, async () => answered.push(await account.post(path, onPlayer)));
  await eventually(() => answered.length + wallet.callsOf(account, 'debit').length === 40);
  expect(countVerdicts(answered)).toEqual({ '503 wallet-unavailable': 24 });
  await expectAnotherToBePaid();

  release();
  await Promise.all(plays);
  expect(verdictOf(await account.post(path, onPlayer))).toBe('201');
});

test('retries against a failing wallet hold at most 16 stakes, which all come back', async () => {
  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  wallet.faults.set(account.id, ({ type }) => (type === 'debit' ? { loseAnswer: true } : { fail: true }));
  for (let retries = 0; retries < 20; retries++)
    expect(verdictOf(await account.post(path, onPlayer, 'key'))).toMatch(
      /wallet-unavailable|request-in-progress/,
    );
  await Promise.all(Array.from({ length: 20 }, () => account.post(path, onPlayer)));
  expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE - 16 * 100);
  await expectAnotherToBePaid();

  wallet.behave(account);
  await wallet.quiet(account);
  expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE);
  expect(verdictOf(await account.post(path, onPlayer, 'key'))).toBe('201');
});

test('at most 256 debits are in flight, and internal accounts play on', async () => {
  let refuse;
  const refusal = new Promise((resolve) => (refuse = resolve));
  const waiting = [];
  while (waiting.length < 256) {
    const { account, path } = await casino.solo({}, OPERATOR_WALLET);
    wallet.misbehave(account, 'debit', refusal);
    waiting.push(...Array.from({ length: 16 }, () => account.post(path, onPlayer)));
    await eventually(() => wallet.callsOf(account, 'debit').length === 16);
  }

  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  expect(verdictOf(await account.post(path, onPlayer))).toBe('503 wallet-unavailable');
  expect(wallet.callsOf(account, 'debit')).toEqual([]);
  const internal = await casino.solo();
  expect(verdictOf(await internal.account.post(internal.path, onPlayer))).toBe('201');

  refuse({ refuse: 'limit-reached' });
  expect(countVerdicts(await Promise.all(waiting))).toEqual({ '422 limit-reached': 256 });
});

test('balance calls that hang do not block debits', async () => {
  const reader = await casino.account(OPERATOR_WALLET);
  const release = wallet.hold(reader, 'balance');
  let answered = 0;
  const reads = [];
  while (reads.length < 256) {
    reads.push(
      ...Array.from({ length: 32 }, () => reader.get(`/v1/accounts/${reader.id}`).then(() => answered++)),
    );
    await eventually(() => answered + wallet.callsOf(reader, 'balance').length === reads.length);
  }
  await expectAnotherToBePaid().finally(release);
  await Promise.all(reads);
});

test('the calls can be filtered, paged, read singly and exported, by staff only', async () => {
  const { table, account, path } = await casino.solo({}, OPERATOR_WALLET);
  wallet.misbehave(account, 'debit', { fail: true });
  await account.post(path, onPlayer);
  wallet.behave(account);
  const { round } = await account.do(path, onPlayer);
  await wallet.quiet(account);

  const calls = await listCalls(`tableId=${table.id}&order=asc`, 1);
  const [undone, rollback, debit, credit] = calls;
  expect(calls.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
    'debit rolled-back',
    'rollback confirmed',
    'debit confirmed',
    'credit confirmed',
  ]);
  expect(await listCalls(`roundId=${round.id}`)).toEqual([credit, debit]);
  expect(await listCalls(`accountId=${account.id}&kind=ROLLBACK`)).toEqual([rollback]);
  expect(await listCalls(`accountId=${account.id}&status=rolled-back`)).toEqual([undone]);
  expect(await listCalls(`accountId=${account.id}&from=${debit.createdAt}`)).toEqual([credit, debit]);
  expect(await auditor.read(`/v1/wallet-transactions/${credit.id}`)).toEqual(credit);

  const { text } = await auditor.get(`/v1/wallet-transactions?tableId=${table.id}&order=asc&format=csv`);
  const rows = text.trim().split('\r\n');
  expect(rows.map((row) => row.split(',')[0])).toEqual(['id', ...calls.map(({ id }) => id)]);
  expect(verdictOf(await account.get('/v1/wallet-transactions'))).toBe('403 forbidden');
  expect(verdictOf(await auditor.get(`/v1/wallet-transactions/${round.id}`))).toBe('404 not-found');
});
