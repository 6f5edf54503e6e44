import { createHash } from 'node:crypto';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator } = casino;

const sha256 = (hex) => createHash('sha256').update(Buffer.from(hex, 'hex')).digest('hex');
const onPlayer = { bets: [bet('player', 100)] };

test('a hand is bet, dealt and paid in one request, and is then in the history', async () => {
  const { account, shoe, path } = await casino.solo();
  const bets = [bet('banker', 101), bet('player', 200), bet('tie', 100)];
  const played = await account.do(path, { bets, clientSeed: ' Grüße 🂡 ' });

  const payouts = { banker: [196, 0, 0], player: [0, 400, 0], tie: [101, 200, 900] }[
    played.round.result.winner
  ];
  expect(played.bets.map(({ settlement }) => settlement.payout)).toEqual(payouts);
  expect(played.balance).toBe(100_000 - 401 + payouts[0] + payouts[1] + payouts[2]);
  expect(played.round.proof).toMatchObject({ previousKey: shoe.commitment, clientSeed: ' Grüße 🂡 ' });
  expect(sha256(played.round.proof.key)).toBe(shoe.commitment);
  expect(Math.abs(Date.parse(played.round.openedAt) - Date.now())).toBeLessThan(600_000);

  const whole = { ...played.round, bets: played.bets };
  expect(await account.read(`/v1/rounds/${played.round.id}`)).toEqual(whole);
  expect(await account.list('/v1/rounds')).toEqual([whole]);
  expect(await account.read(`/v1/shoes/${shoe.id}`)).toEqual(shoe);
  const ledger = await account.list(`/v1/accounts/${account.id}/ledger?order=asc`);
  expect(ledger.map(({ kind }) => kind)).toEqual(['deposit', 'stake', 'payout']);
});

test('round 128 ends the shoe, and its key is the seed', async () => {
  const { account, shoe, path } = await casino.solo();
  let key = shoe.commitment;
  for (let number = 1; number <= 128; number++) {
    const { round } = await account.do(path, onPlayer);
    expect([round.number, round.lastInShoe, sha256(round.proof.key)]).toEqual([number, number === 128, key]);
    key = round.proof.key;
  }
  const finish = { cause: 'played-out', by: null, reason: null };
  expect(await account.read(`/v1/shoes/${shoe.id}`)).toMatchObject({ status: 'finished', seed: key, finish });
  expect(verdictOf(await account.post(path, onPlayer))).toBe('409 shoe-finished');
  await expectBooksToBalance(casino, [account]);
});

test('Punto Banco takes punto and banco, and offers no tie', async () => {
  const [table, account] = [
    await casino.table('solo', {}, { game: 'mini-punto-banco' }),
    await casino.account(),
  ];
  const shoe = await operator.do('/v1/shoes', { tableId: table.id, accountId: account.id });
  const path = `/v1/shoes/${shoe.id}/rounds`;
  const { bets } = await operator.do(path, { bets: [bet('Punto', 100), bet('BANCO', 100)] });
  expect(bets.map(({ type, accountId }) => [type, accountId])).toEqual([
    ['player', account.id],
    ['banker', account.id],
  ]);
  expect(verdictOf(await account.post(path, { bets: [bet('tie', 100)] }))).toBe('422 bet-not-offered');
});

test.each([
  ['422 stake-out-of-range', [bet('player', 99)]],
  ['422 stake-out-of-range', [bet('player', 300), bet('player', 201)]],
  ['422 bet-not-offered', [bet('player', 100), bet('player-pair', 100)]],
  ['422 insufficient-funds', [bet('player', 500), bet('tie', 101)]],
  ['422 bets-not-allowed-together', [bet('player', 100), bet('banker', 100)]],
  ['422 bets-not-allowed-together', [bet('player-dragon-bonus', 100)]],
])('%s takes no bet and uses no round: %j', async (verdict, bets) => {
  const rules = { maxStake: 500, oppositeBets: false, sideBetNeedsMainBet: true };
  const { account, path } = await casino.solo(rules, { balance: 600 });
  expect(verdictOf(await account.post(path, { bets }))).toBe(verdict);
  expect(await casino.balanceOf(account)).toBe(600);
  expect((await account.do(path, { bets: [bet('player', 500), bet('tie', 100)] })).round.number).toBe(1);
});

test('side bets close after sideBetsUntilRound', async () => {
  const { account, path } = await casino.solo({ sideBetsUntilRound: 1 });
  const side = { bets: [bet('banker-dragon-bonus', 100)] };
  await account.do(path, side);
  expect(verdictOf(await account.post(path, side))).toBe('422 bet-not-offered');
  expect(verdictOf(await account.post(path, { bets: [bet('tie', 100)] }))).toBe('201');
});

test('minRoundSeconds holds across shoes, and ends', async () => {
  const { account, table, path } = await casino.solo({ minRoundSeconds: 3600 });
  await account.do(path, onPlayer);
  const next = `/v1/shoes/${(await account.do('/v1/shoes', { tableId: table.id })).id}/rounds`;
  const refused = await account.post(next, onPlayer);
  expect(verdictOf(refused)).toBe('429 round-too-soon');
  expect(Number(refused.headers['retry-after'])).toBeGreaterThan(3000);

  await operator.change(`/v1/tables/${table.id}`, { rules: { minRoundSeconds: 1 } });
  await eventually(() => account.do(next, onPlayer));
});

test('a new shoe finishes the earlier one, and a finished shoe says who ended it', async () => {
  const { account, table, shoe } = await casino.solo();
  const second = await account.do('/v1/shoes', { tableId: table.id });
  expect((await account.read(`/v1/shoes/${shoe.id}`)).finish).toMatchObject({ cause: 'bettor', by: null });
  expect(await account.list('/v1/shoes?status=active')).toEqual([second]);

  const finished = await operator.do(`/v1/shoes/${second.id}/finish`, { reason: 'Inspection' });
  expect(finished.finish).toEqual({ cause: 'operator', by: 'pit-boss', reason: 'Inspection' });
  expect(Array.from({ length: 128 }).reduce(sha256, finished.seed)).toBe(second.commitment);
  expect(verdictOf(await account.post(`/v1/shoes/${second.id}/finish`))).toBe('409 shoe-finished');
});

test('new limits keep the shoe, and new decks finish it', async () => {
  const { account, table, shoe, path } = await casino.solo();
  await operator.change(`/v1/tables/${table.id}`, { rules: { maxStake: 5000 } });
  expect((await account.do(path, onPlayer)).round.rulesVersion).toBe(2);

  await operator.change(`/v1/tables/${table.id}`, { rules: { decks: 6 }, reason: 'Six decks' });
  expect(verdictOf(await account.post(path, onPlayer))).toBe('409 shoe-finished');
  const { finish } = await account.read(`/v1/shoes/${shoe.id}`);
  expect(finish).toEqual({ cause: 'rules', by: 'pit-boss', reason: 'Six decks' });
  expect(await account.do('/v1/shoes', { tableId: table.id })).toMatchObject({ decks: 6, cardsLeft: 312 });
});

test('a paused table, a suspended account and another currency take no bets', async () => {
  const { account, table, shoe, path } = await casino.solo();
  await operator.change(`/v1/tables/${table.id}`, { status: 'paused' });
  expect(verdictOf(await account.post(path, onPlayer))).toBe('409 table-not-open');
  await operator.change(`/v1/tables/${table.id}`, { status: 'open' });
  await operator.change(`/v1/accounts/${account.id}`, { status: 'suspended' });
  expect(verdictOf(await account.post(path, onPlayer))).toBe('422 account-suspended');

  const inYen = await casino.account({ currency: 'JPY' });
  expect(verdictOf(await inYen.post('/v1/shoes', { tableId: table.id }))).toBe('422 currency-mismatch');
  await operator.change(`/v1/tables/${table.id}`, { status: 'closed' });
  expect((await account.read(`/v1/shoes/${shoe.id}`)).finish).toMatchObject({
    cause: 'operator',
    by: 'pit-boss',
  });
});

test('a bet whose payout could pass the balance limit is refused', async () => {
  const rules = { maxStake: 1e12 };
  const { account, path } = await casino.solo(rules, { balance: 1e12 });
  const deposit = () =>
    operator.post(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount: 1e12 });
  for (let count = 1; count < 1000; count++) await deposit();
  expect(await casino.balanceOf(account)).toBe(1e15);
  expect(verdictOf(await deposit())).toBe('422 balance-limit');
  expect(verdictOf(await account.post(path, onPlayer))).toBe('422 balance-limit');
});
