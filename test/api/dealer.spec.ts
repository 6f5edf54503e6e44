import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator } = casino;

const bets = (...list) => ({ bets: list });

test('several accounts bet on one hand, and the deal pays them all', async () => {
  const { table, round, path } = await casino.dealerRound();
  const [first, second] = [await casino.account(), await casino.account()];
  expect(round).toMatchObject({ number: 1, status: 'open', result: null, proof: null, closesAt: null });
  expect(await first.read(`/v1/tables/${table.id}`)).toMatchObject({
    currentRoundId: round.id,
    currentShoeId: round.shoeId,
  });

  expect((await first.do(`${path}/bets`, bets(bet('player', 1000)))).balance).toBe(99_000);
  await operator.do(`${path}/bets`, { accountId: second.id, ...bets(bet('banker', 1000), bet('tie', 100)) });
  await expectBooksToBalance(casino, [first, second]);

  const dealt = await operator.do(`${path}/deal`);
  const balances = { player: [101_000, 98_900], banker: [99_000, 100_850], tie: [100_000, 100_800] };
  expect([await casino.balanceOf(first), await casino.balanceOf(second)]).toEqual(
    balances[dealt.result.winner],
  );
  expect(await first.read(path)).toEqual(dealt);
  await expectBooksToBalance(casino, [first, second]);

  expect(verdictOf(await first.post(`${path}/bets`, bets(bet('tie', 100))))).toBe('409 betting-closed');
  expect(verdictOf(await operator.post(`${path}/deal`))).toBe('409 round-finished');
  expect(verdictOf(await operator.post(`${path}/void`, { reason: 'Late' }))).toBe('409 round-finished');
});

test("the ledger names an operator who bets or cancels in an account's name", async () => {
  const [{ path }, account] = [await casino.dealerRound(), await casino.account()];
  const own = await account.do(`${path}/bets`, bets(bet('player', 100)));
  await operator.do(`${path}/bets`, { accountId: account.id, ...bets(bet('tie', 100)) });
  await operator.do(`/v1/bets/${own.bets[0].id}/cancel`);
  const ledger = await account.list(`/v1/accounts/${account.id}/ledger?order=asc`);
  expect(ledger.slice(1).map(({ kind, by }) => [kind, by])).toEqual([
    ['stake', null],
    ['stake', 'pit-boss'],
    ['refund', 'pit-boss'],
  ]);
});

test('a cancel refunds once, and a void refunds the rest', async () => {
  const { round, path } = await casino.dealerRound();
  const account = await casino.account();
  const placed = await account.do(`${path}/bets`, bets(bet('player', 300), bet('tie', 200)));
  const cancel = `/v1/bets/${placed.bets[0].id}/cancel`;
  const settlement = { outcome: 'refund', refundCause: 'cancel', payout: 300 };
  expect(await account.do(cancel)).toMatchObject({ status: 'refunded', settlement });
  expect(verdictOf(await account.post(cancel))).toBe('409 bet-finished');

  const shoe = await account.read(`/v1/shoes/${round.shoeId}`);
  const voided = await operator.do(`${path}/void`, { reason: 'Camera' });
  expect(voided).toMatchObject({
    status: 'void',
    result: null,
    void: { cause: 'operator', by: 'pit-boss', reason: 'Camera' },
  });
  expect(voided.proof.previousKey).toBe(shoe.commitment);
  expect(await account.read(`/v1/shoes/${round.shoeId}`)).toEqual(shoe);
  expect((await account.read(`/v1/bets/${placed.bets[1].id}`)).settlement.refundCause).toBe('void');
  expect(await casino.balanceOf(account)).toBe(100_000);
  await expectBooksToBalance(casino, [account]);
});

test('limits and house rules hold across requests, and a cancel cannot bypass them', async () => {
  const { path } = await casino.dealerRound({
    maxStake: 500,
    oppositeBets: false,
    sideBetNeedsMainBet: true,
  });
  const account = await casino.account();
  const place = (...list) => account.post(`${path}/bets`, bets(...list));
  const cancel = ({ body }) => account.post(`/v1/bets/${body.bets[0].id}/cancel`);

  const main = await place(bet('player', 400));
  expect(verdictOf(await place(bet('player', 101)))).toBe('422 stake-out-of-range');
  expect(verdictOf(await place(bet('banker', 100)))).toBe('422 bets-not-allowed-together');
  const side = await place(bet('player-dragon-bonus', 100));
  expect(verdictOf(await cancel(main))).toBe('422 bets-not-allowed-together');
  expect([await cancel(side), await cancel(main), await place(bet('banker', 500))].map(verdictOf)).toEqual([
    '200',
    '200',
    '201',
  ]);
});

test('an account has at most 200 bets in a round', async () => {
  const [{ path }, account] = [await casino.dealerRound(), await casino.account()];
  for (let count = 0; count < 10; count++)
    await account.do(`${path}/bets`, bets(...Array(20).fill(bet('tie', 100))));
  expect(verdictOf(await account.post(`${path}/bets`, bets(bet('tie', 100))))).toBe('422 limit-reached');
});

test('an open round keeps its rules, and its shoe ends before the next', async () => {
  const { table, round, path } = await casino.dealerRound();
  const account = await casino.account();
  await operator.change(`/v1/tables/${table.id}`, { rules: { decks: 6, bets: { tie: null } } });
  await account.do(`${path}/bets`, bets(bet('tie', 100)));
  expect(verdictOf(await operator.post(`/v1/tables/${table.id}/rounds`))).toBe('409 round-open');
  expect(verdictOf(await operator.post(`/v1/shoes/${round.shoeId}/finish`))).toBe('409 round-open');
  expect(verdictOf(await account.post(`/v1/shoes/${round.shoeId}/finish`))).toBe('403 forbidden');

  expect((await operator.do(`${path}/deal`)).rulesVersion).toBe(1);
  expect((await account.read(`/v1/shoes/${round.shoeId}`)).finish.cause).toBe('rules');
  const next = await operator.do(`/v1/tables/${table.id}/rounds`);
  expect(next).toMatchObject({ number: 1, rulesVersion: 2 });
  expect((await account.read(`/v1/shoes/${next.shoeId}`)).decks).toBe(6);
});

test('on a closed table a suspended account can still cancel, is still paid, and can withdraw', async () => {
  const { table, round, path } = await casino.dealerRound();
  const account = await casino.account();
  const placed = await account.do(
    `${path}/bets`,
    bets(bet('player', 100), bet('banker', 100), bet('tie', 100)),
  );
  await operator.change(`/v1/accounts/${account.id}`, { status: 'suspended' });
  await operator.change(`/v1/tables/${table.id}`, { status: 'closed' });

  expect(verdictOf(await account.post(`${path}/bets`, bets(bet('tie', 100))))).toBe('409 table-not-open');
  await account.do(`/v1/bets/${placed.bets[2].id}/cancel`);
  const { result } = await operator.do(`${path}/deal`);
  const { amount } = await operator.do(`/v1/accounts/${account.id}/transfers`, {
    kind: 'withdrawal',
    all: true,
  });
  expect(amount).toBe(result.winner === 'banker' ? -99_995 : -100_000);
  expect((await operator.read(`/v1/shoes/${round.shoeId}`)).status).toBe('finished');
});

test('each kind of table refuses the calls of the others', async () => {
  const { table, round } = await casino.dealerRound();
  const solo = await casino.solo();
  const hand = bets(bet('player', 100));
  const played = await solo.account.do(solo.path, hand);
  const responses = await Promise.all([
    solo.account.post('/v1/shoes', { tableId: table.id }),
    solo.account.post(`/v1/shoes/${round.shoeId}/rounds`, hand),
    operator.post(`/v1/shoes/${round.shoeId}/rounds`, hand),
    solo.account.post(`/v1/rounds/${played.round.id}/bets`, hand),
    operator.post(`/v1/rounds/${played.round.id}/deal`),
    operator.post(`/v1/tables/${solo.table.id}/rounds`),
    operator.get(`/v1/tables/${solo.table.id}/events`),
  ]);
  expect(responses.map(verdictOf)).toEqual(Array(7).fill('409 wrong-table-mode'));
});
