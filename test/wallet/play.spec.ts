import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet } from '../support/casino.js';
import { STARTING_BALANCE, useCasinoWithWallet } from '../support/wallet.js';

const { casino, wallet } = useCasinoWithWallet();
const { operator } = casino;

const OPERATOR_WALLET = { wallet: 'operator' };
const onPlayer = { bets: [bet('player', 100)] };
const PLAYER_PAYS = { player: 200, tie: 100, banker: 0 };

/** Returns what the wallet applied, in order, once it is owed nothing more. */
async function storyOf(account) {
  await wallet.quiet(account);
  return wallet
    .appliedTo(account)
    .map(({ type, amount, roundClosed }) => `${roundClosed ? 'close' : type} ${amount}`);
}

test('a solo round is one debit for all its bets, and one closing credit', async () => {
  const { table, account, path } = await casino.solo({}, OPERATOR_WALLET);
  const { round, bets, balance } = await account.do(path, { bets: [bet('player', 100), bet('tie', 200)] });
  await wallet.quiet(account);

  const payout = { player: 200, tie: 1900, banker: 0 }[round.result.winner];
  const [debit, ...credits] = wallet.appliedTo(account);
  const common = {
    transactionId: expect.any(String),
    accountId: account.id,
    currency: 'EUR',
    tableId: table.id,
    roundId: round.id,
  };
  expect(debit).toEqual({
    ...common,
    type: 'debit',
    amount: 300,
    bets: [bet('player', 100), bet('tie', 200)],
  });
  const payouts = { player: [200, 0], tie: [100, 1800], banker: [0, 0] }[round.result.winner];
  const paid = debit.bets.map((staked, place) => ({
    ...staked,
    id: bets[place].id,
    debitId: debit.transactionId,
    payout: payouts[place],
  }));
  expect(credits).toEqual([
    {
      ...common,
      type: 'credit',
      amount: payout,
      debitIds: [debit.transactionId],
      roundClosed: true,
      reason: 'settled',
      bets: paid,
    },
  ]);
  expect(balance).toBe(STARTING_BALANCE - 300);
  expect(await casino.balanceOf(account)).toBe(STARTING_BALANCE - 300 + payout);
  await expectBooksToBalance(casino, [account]);
});

test('both kinds of account play one dealer round', async () => {
  const { path } = await casino.dealerRound();
  const [inside, outside] = [await casino.account(), await casino.account(OPERATOR_WALLET)];
  for (const account of [inside, outside, outside]) await account.do(`${path}/bets`, onPlayer);
  const pays = PLAYER_PAYS[(await operator.do(`${path}/deal`)).result.winner];

  expect(await storyOf(outside)).toEqual(['debit 100', 'debit 100', `close ${2 * pays}`]);
  const [first, second, closing] = wallet.appliedTo(outside);
  expect(closing.debitIds).toEqual([first.transactionId, second.transactionId]);
  expect(await casino.balanceOf(inside)).toBe(100_000 - 100 + pays);
  expect(wallet.calls.filter(({ accountId }) => accountId === inside.id)).toEqual([]);
  await expectBooksToBalance(casino, [inside, outside]);
});

test('bet, cancel, deal refunds once, and closes the round with 0', async () => {
  const { path } = await casino.dealerRound();
  const account = await casino.account(OPERATOR_WALLET);
  const { bets } = await account.do(`${path}/bets`, onPlayer);
  await account.do(`/v1/bets/${bets[0].id}/cancel`);
  expect(await storyOf(account)).toEqual(['debit 100', 'credit 100']);
  await operator.do(`${path}/deal`);
  expect(await storyOf(account)).toEqual(['debit 100', 'credit 100', 'close 0']);
});

test('a void refunds the bets that were not cancelled, and its credit waits for the earlier one', async () => {
  const { path } = await casino.dealerRound();
  const account = await casino.account(OPERATOR_WALLET);
  const { bets } = await account.do(`${path}/bets`, { bets: [bet('player', 100), bet('tie', 300)] });
  wallet.faults.set(account.id, (call) => ({ fail: call.roundClosed === false }));
  await account.do(`/v1/bets/${bets[0].id}/cancel`);
  await operator.do(`${path}/void`, { reason: 'Misdeal' });

  const attempts = wallet.callsOf(account, 'credit').length;
  await eventually(() => wallet.callsOf(account, 'credit').length >= attempts + 2);
  wallet.behave(account);
  expect(await storyOf(account)).toEqual(['debit 400', 'credit 100', 'close 300']);
});

test('a debit confirmed after "no more bets" is rolled back before the round is closed', async () => {
  const { path } = await casino.dealerRound();
  const account = await casino.account(OPERATOR_WALLET);
  await account.do(`${path}/bets`, onPlayer);
  const release = wallet.hold(account, 'debit');
  const late = account.post(`${path}/bets`, { bets: [bet('tie', 300)] });
  await eventually(() => wallet.callsOf(account, 'debit').length === 2);
  const pays = PLAYER_PAYS[(await operator.do(`${path}/deal`)).result.winner];
  release();

  expect(verdictOf(await late)).toBe('409 betting-closed');
  expect(await storyOf(account)).toEqual(['debit 100', 'debit 300', 'rollback 300', `close ${pays}`]);
  expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE - 100 + pays);
});

test('a timed table deals while one debit hangs, and pays the others', async () => {
  const [slow, quick] = [await casino.account(OPERATOR_WALLET), await casino.account(OPERATOR_WALLET)];
  const table = await casino.table('timed', { bettingSeconds: 2, pauseSeconds: 0 });
  const betNow = async (account) => {
    const { currentRoundId } = await operator.read(`/v1/tables/${table.id}`);
    return account.do(`/v1/rounds/${currentRoundId}/bets`, onPlayer);
  };
  const hasEnded = async ({ roundId }) => (await operator.read(`/v1/rounds/${roundId}`)).result;

  const release = wallet.hold(slow, 'debit');
  const late = eventually(() =>
    betNow(slow).catch((error) => wallet.callsOf(slow, 'debit').length > 0 && error),
  );
  const { bets } = await eventually(() => betNow(quick));
  const { winner } = await eventually(() => hasEnded(bets[0]));
  expect((await storyOf(quick)).at(-1)).toBe(`close ${PLAYER_PAYS[winner]}`);

  await eventually(() => hasEnded(wallet.callsOf(slow, 'debit')[0]));
  release();
  expect((await late).message).toContain('betting-closed');
  expect(await storyOf(slow)).toEqual(['debit 100', 'rollback 100']);
  await operator.change(`/v1/tables/${table.id}`, { status: 'closed' });
});

test.each(['insufficient-funds', 'limit-reached', 'account-suspended', 'session-expired'])(
  "the wallet's %s is final, and leaves the key free",
  async (code) => {
    const { account, path } = await casino.solo({}, OPERATOR_WALLET);
    wallet.misbehave(account, 'debit', { refuse: code });
    expect(verdictOf(await account.post(path, onPlayer, 'key'))).toBe(`422 ${code}`);
    await wallet.quiet(account);
    expect(await operator.list(`/v1/wallet-transactions?accountId=${account.id}`)).toMatchObject([
      { kind: 'debit', status: 'refused', attempts: 1, lastError: expect.stringContaining(code) },
    ]);
    wallet.behave(account);
    expect((await account.do(path, onPlayer, 'key')).round.number).toBe(1);
  },
);

test('a bet that the table refuses never reaches the wallet', async () => {
  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  expect(verdictOf(await account.post(path, { bets: [bet('player', 1)] }))).toBe('422 stake-out-of-range');
  expect(wallet.callsOf(account, 'debit')).toEqual([]);
});

test.each([
  ['answers 500', { fail: true }],
  ['takes the money and drops the answer', { loseAnswer: true }],
])('when the wallet %s, the debit is rolled back and the same key makes a new one', async (_, fault) => {
  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  wallet.misbehave(account, 'debit', fault);
  const failed = await account.post(path, onPlayer, 'key');
  expect([verdictOf(failed), failed.headers['retry-after']]).toEqual([
    '503 wallet-unavailable',
    expect.any(String),
  ]);
  await wallet.quiet(account);
  expect(wallet.balanceOf(account)).toBe(STARTING_BALANCE);

  wallet.behave(account);
  const { round } = await account.do(path, onPlayer, 'key');
  const [first, second, ...more] = wallet.callsOf(account, 'debit');
  expect([round.number, round.id, more]).toEqual([1, second.roundId, []]);
  expect(second.transactionId).not.toBe(first.transactionId);
  expect(wallet.callsOf(account, 'rollback')).toMatchObject([{ debitId: first.transactionId, amount: 100 }]);
  expect(verdictOf(await operator.get(`/v1/rounds/${first.roundId}`))).toBe('404 not-found');
});

test('a repeat is refused while the debit is in flight, and replayed afterwards', async () => {
  const { account, path } = await casino.solo({}, OPERATOR_WALLET);
  const release = wallet.hold(account, 'debit');
  const first = account.do(path, onPlayer, 'key');
  await eventually(() => wallet.callsOf(account, 'debit').length === 1);

  expect(verdictOf(await account.post(path, onPlayer, 'key'))).toBe('409 request-in-progress');
  expect(verdictOf(await account.post(path, { bets: [bet('tie', 100)] }, 'key'))).toBe(
    '422 idempotency-key-reused',
  );
  expect(await account.list('/v1/rounds')).toEqual([]);
  release();

  const played = await first;
  const { status, body, headers } = await account.post(path, onPlayer, 'key');
  expect([status, body, headers['idempotent-replayed']]).toEqual([201, played, 'true']);
  expect(wallet.callsOf(account, 'debit')).toHaveLength(1);
});

test.each([
  ['401 unauthenticated', ({ account }) => operator.delete(`/v1/accounts/${account.id}/tokens`)],
  [
    '422 account-suspended',
    ({ account }) => operator.change(`/v1/accounts/${account.id}`, { status: 'suspended' }),
  ],
  ['409 shoe-finished', ({ shoe }) => operator.do(`/v1/shoes/${shoe.id}/finish`)],
])('a change during the debit gives %s, and the money back', async (verdict, change) => {
  const solo = await casino.solo({}, OPERATOR_WALLET);
  const release = wallet.hold(solo.account, 'debit');
  const response = solo.account.post(solo.path, onPlayer);
  await eventually(() => wallet.callsOf(solo.account, 'debit').length === 1);
  await change(solo);
  release();
  expect(verdictOf(await response)).toBe(verdict);
  expect(await storyOf(solo.account)).toEqual(['debit 100', 'rollback 100']);
});

test("the balance is the wallet's last answer, or null", async () => {
  const created = await operator.do('/v1/accounts', { id: 'unseen', currency: 'EUR', wallet: 'operator' });
  wallet.misbehave(created, 'balance', { fail: true });
  expect([created.balance, await casino.balanceOf(created)]).toEqual([null, null]);
  wallet.behave(created);
  expect(await casino.balanceOf(created)).toBe(STARTING_BALANCE);
  wallet.misbehave(created, 'balance', { fail: true });
  expect(await casino.balanceOf(created)).toBe(STARTING_BALANCE);
  expect((await operator.read('/v1/accounts?limit=1')).data).toMatchObject([{ balance: STARTING_BALANCE }]);
});

test('a transfer gets wrong-wallet', async () => {
  const { id } = await casino.account(OPERATOR_WALLET);
  const response = await operator.post(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 1 });
  expect(verdictOf(response)).toBe('409 wrong-wallet');
});
