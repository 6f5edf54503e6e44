import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';

const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 60_000 });
const { operator, auditor } = casino;
const addBrand = useBrands(casino);

const onPlayer = { bets: [bet('player', 100)] };
const because = { reason: 'Paid by hand' };
const pathOf = ({ id }) => `/v1/wallet-transactions/${id}`;
const resolve = (caller, call, key?) => caller.post(`${pathOf(call)}/resolve`, because, key);
const callOf = ({ id }, kind) =>
  eventually(
    async () => (await auditor.list(`/v1/wallet-transactions?accountId=${id}&kind=${kind}`))[0] ?? null,
  );
const reconcile = async (query = '') => (await auditor.read(`/v1/reports/reconciliation${query}`)).data;

/** Cancels a bet of 100, and returns its refund once the wallet has been sent that. */
async function oweRefund(account, itsWallet = wallet) {
  const { path } = await casino.dealerRound();
  const { bets } = await account.do(`${path}/bets`, onPlayer);
  await account.do(`/v1/bets/${bets[0].id}/cancel`);
  await eventually(() => itsWallet.callsOf(account, 'credit').length > 0);
  return { path, refund: await callOf(account, 'credit') };
}

test('a resolved credit is sent no more, lets its round close, and is in the report', async () => {
  const account = await casino.account({ wallet: 'operator' });
  wallet.faults.set(account.id, ({ roundClosed }) => ({ fail: roundClosed === false }));
  const { path, refund } = await oweRefund(account);
  await operator.do(`${path}/deal`);
  expect(await reconcile()).toMatchObject([{ owedToWallet: '100', walletResolved: '0' }]);

  const { status, body } = await resolve(operator, refund, 'key');
  expect([status, body]).toMatchObject([
    200,
    { id: refund.id, status: 'resolved', finishedAt: expect.any(String) },
  ]);
  expect((await resolve(operator, refund, 'key')).body).toEqual(body);
  expect(verdictOf(await resolve(operator, refund))).toBe('409 transaction-finished');
  expect(await auditor.list('/v1/wallet-transactions?status=resolved')).toEqual([body]);
  await wallet.quiet(account);
  expect(wallet.appliedTo(account)).toMatchObject([{ type: 'debit' }, { amount: 0, roundClosed: true }]);
  expect(await reconcile()).toMatchObject([
    { owedToWallet: '0', walletResolved: '100', walletDifference: '0' },
  ]);
  expect(await reconcile(`?to=${body.finishedAt}`)).toMatchObject([
    { owedToWallet: '100', walletResolved: '0' },
  ]);

  // Another account's credit fails more often than this one had, so this one's next attempt would have come.
  const sent = wallet.callsOf(account, 'credit').length;
  const other = await casino.account({ wallet: 'operator' });
  wallet.misbehave(other, 'credit', { fail: true });
  await oweRefund(other);
  await eventually(() => wallet.callsOf(other, 'credit').length > sent);
  expect(wallet.callsOf(account, 'credit')).toHaveLength(sent);
  wallet.behave(other);
});

test('a rollback can be resolved, but no debit, and nothing that the wallet has taken', async () => {
  const { account, path } = await casino.solo({}, { wallet: 'operator' });
  const release = wallet.hold(account, 'debit');
  const played = account.do(path, onPlayer);
  expect(verdictOf(await resolve(operator, await callOf(account, 'debit')))).toBe('409 transaction-finished');
  release();
  await played;
  await wallet.quiet(account);
  expect(verdictOf(await resolve(operator, await callOf(account, 'credit')))).toBe(
    '409 transaction-finished',
  );

  wallet.faults.set(account.id, () => ({ fail: true }));
  await account.post(path, onPlayer);
  expect((await resolve(operator, await callOf(account, 'rollback'))).body.status).toBe('resolved');
});

test("it takes a reason, and a cashier of the call's own brand", async () => {
  const [north, south] = [await addBrand(), await addBrand()];
  const bettor = await north.launch();
  north.wallet.misbehave(bettor, 'credit', { fail: true });
  const { refund } = await oweRefund(bettor, north.wallet);
  const keyWith = async (...scopes) =>
    casino.as((await operator.do('/v1/keys', { name: `north-${scopes[0]}`, scopes, brandId: north.id })).key);

  const refused = [south.key, await keyWith('read', 'play'), bettor, auditor].map((caller) =>
    resolve(caller, refund),
  );
  expect((await Promise.all(refused)).map(verdictOf)).toEqual([
    '404 not-found',
    ...Array(3).fill('403 forbidden'),
  ]);
  expect(verdictOf(await operator.post(`${pathOf(refund)}/resolve`, {}))).toBe('400 invalid-request');
  expect(verdictOf(await resolve(await keyWith('cashier'), refund))).toBe('200');
});

test.each([
  ['confirms', undefined, '409 transaction-finished', 'confirmed'],
  ['fails', { fail: true }, '200', 'resolved'],
])('a resolve waits for an attempt that the wallet then %s', async (_, fault, verdict, status) => {
  const account = await casino.account({ wallet: 'operator' });
  let answer;
  wallet.misbehave(account, 'credit', new Promise((settle) => (answer = settle)));
  const { refund } = await oweRefund(account);
  const resolving = resolve(operator, refund);
  // This command takes the same account's lock, so the resolve does not hold it while it waits.
  await operator.do(`/v1/accounts/${account.id}/tokens`);
  await operator.do(`/v1/accounts/${account.id}/tokens`);
  expect((await auditor.read(pathOf(refund))).status).toBe('pending');
  answer(fault);
  expect(verdictOf(await resolving)).toBe(verdict);
  expect((await auditor.read(pathOf(refund))).status).toBe(status);
});

describeOnPostgres('on PostgreSQL', () => {
  test('a confirmation that is stored first wins', async () => {
    const account = await casino.account({ wallet: 'operator' });
    wallet.hold(account, 'credit');
    const { refund } = await oweRefund(account);
    const dispatcher = new pg.Client(casino.databaseUrl);
    await dispatcher.connect();
    await dispatcher.query(`BEGIN;
      UPDATE wallet_transaction SET status = 'confirmed', "dueAt" = null, "finishedAt" = now() WHERE id = '${refund.id}'`);
    const resolving = resolve(operator, refund);
    const waiters =
      'SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))';
    await eventually(async () => (await dispatcher.query(waiters)).rowCount > 0);
    await dispatcher.query('COMMIT').finally(() => dispatcher.end());
    expect(verdictOf(await resolving)).toBe('409 transaction-finished');
    expect((await auditor.read(pathOf(refund))).status).toBe('confirmed');
  });

  test('the log holds each resolution, and verifies', async () => {
    await eventually(async () => (await casino.sql('SELECT FROM journal LIMIT 1')).length === 0);
    const { text } = await auditor.get('/v1/audit/export');
    const resolved = await auditor.list('/v1/wallet-transactions?status=resolved');
    const lines = text.split('\n').filter((line) => line.includes('wallet-transaction-resolved'));
    expect(lines).toHaveLength(resolved.length);
    for (const { id } of resolved) expect(lines.find((line) => line.includes(id))).toContain(because.reason);

    const { verifierKey } = await auditor.read('/v1/audit/key');
    const folder = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
    writeFileSync(join(folder, 'export.jsonl'), text);
    const verified = await runCommand(['verify', 'export.jsonl', '--key', verifierKey], {}, folder);
    rmSync(folder, { recursive: true });
    expect(verified.code === 0 || verified).toBe(true);
  });
});
