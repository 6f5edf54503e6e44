import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { timeless, useSeats } from '../support/seats.js';
import { STARTING_BALANCE, useBrands, useCasinoWithWallet } from '../support/wallet.js';

const { casino, wallet } = useCasinoWithWallet({ env: { BACCARAT_STREAMS_PER_ACCOUNT: '3' } });
const { operator } = casino;
const addBrand = useBrands(casino);

const sit = useSeats(casino);

test('a seat at a shared table equals what the other routes say, through a bet, a deal and a new shoe', async () => {
  const { table, round, path } = await casino.dealerRound();
  const [ann, bob, watcher] = [await casino.account(), await casino.account(), await casino.account()];
  const [seat, watching] = [await sit(table, ann), await sit(table, watcher)];
  const shown = await operator.read(`/v1/tables/${table.id}`);
  expect(timeless(seat.copy)).toEqual({
    table: shown,
    rules: shown.rules,
    rulesVersion: 1,
    shoe: await operator.read(`/v1/shoes/${round.shoeId}`),
    winners: [],
    round: { ...round, bets: [] },
    lastRound: null,
    nextRoundAt: null,
    totals: null,
    account: { id: ann.id, currency: 'EUR', currencyExponent: 2, wallet: 'internal', status: 'active' },
    balance: 100_000,
    pending: { credits: 0, rollbacks: 0 },
    session: null,
  });

  const { bets } = await ann.do(`${path}/bets`, { bets: [bet('player', 1000), bet('tie', 100)] });
  await bob.do(`${path}/bets`, { bets: [bet('banker', 500)] });
  await seat.until(({ totals }) => totals?.bettors === 2);
  expect(seat.copy).toMatchObject({ round: { bets }, balance: 98_900 });
  expect([seat.copy.totals]).toEqual((await ann.read(`${path}/totals`)).data);

  const dealt = await operator.do(`${path}/deal`);
  await seat.until(({ lastRound }) => lastRound);
  expect(seat.events.find(({ lastRound }) => lastRound)).toMatchObject({ round: null, totals: null });
  expect(seat.states.find(({ lastRound }) => lastRound)).toMatchObject({
    lastRound: (await ann.read('/v1/rounds')).data[0],
    winners: [dealt.result.winner],
    balance: await casino.balanceOf(ann),
  });
  expect(new Set(seat.states.filter(({ round }) => round).map(({ balance }) => balance))).toEqual(
    new Set([100_000, 98_900]),
  );

  await operator.do(`/v1/shoes/${round.shoeId}/finish`);
  const next = await operator.do(`/v1/tables/${table.id}/rounds`);
  await seat.until(({ round }) => round?.id === next.id);
  expect(seat.copy).toMatchObject({ shoe: { id: next.shoeId }, winners: [], lastRound: { id: round.id } });
  await seat.equalsFreshRead();
  await watching.equalsFreshRead();
  expect(watching.copy.lastRound).toEqual({ ...dealt, bets: [] });
  expect(JSON.stringify(watching.events)).not.toMatch(new RegExp(`"${ann.id}"|"${bob.id}"`));
});

test('totals change at most every two seconds, and a quiet stream has heartbeats', async () => {
  const { table, path } = await casino.dealerRound();
  const [watcher, bettor] = [await casino.account(), await casino.account()];
  const seat = await sit(table, watcher);
  for (let count = 0; count < 12; count++) await bettor.do(`${path}/bets`, { bets: [bet('player', 100)] });
  await seat.until(({ totals }) => totals?.stakes.player === 1200);
  await eventually(() => Object.keys(seat.events.at(-1)).join() === 'event,serverTime');

  const times = seat.events.filter((event) => event.totals).map(({ serverTime }) => Date.parse(serverTime));
  expect(times.length).toBeLessThan(6);
  times.slice(1).forEach((time, index) => expect(time - times[index]).toBeGreaterThan(1500));
});

test("a seat has its own currency's limits, and an open round's rules until that round ends", async () => {
  const yen = { minStake: 100, maxStake: 5000 };
  const { table, path } = await casino.dealerRound({ currencies: { JPY: yen } });
  const account = await casino.account({ currency: 'JPY' });
  const seat = await sit(table, account);
  expect(seat.copy).toMatchObject({ rules: yen, account: { currency: 'JPY', currencyExponent: 0 } });

  await operator.change(`/v1/tables/${table.id}`, { rules: { currencies: { JPY: null } } });
  await seat.until(({ table }) => table.rulesVersion === 2);
  expect(seat.copy).toMatchObject({ rules: yen, rulesVersion: 1 });
  await operator.do(`${path}/void`, { reason: 'Test' });
  await seat.until(({ round }) => !round);
  expect(seat.copy).toMatchObject({ rules: null, rulesVersion: 2, lastRound: { status: 'void' } });
  await seat.equalsFreshRead();
});

test("a solo seat follows the account's own shoe, a deposit and its session, and ends with the session", async () => {
  const { table, account, shoe, path } = await casino.solo();
  const session = await operator.do('/v1/sessions', { accountId: account.id });
  const bettor = casino.as(session.token);
  const [seat, stranger] = [await sit(table, bettor), await sit(table, await casino.account())];
  const byKey = await sit(table, operator, { query: `?accountId=${account.id}` });
  expect(seat.copy).toMatchObject({ shoe, lastRound: null, session: { id: session.id, stakes: 0 } });

  const played = await bettor.do(path, { bets: [bet('banker', 1000)] });
  await operator.do(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount: 7 });
  await seat.until(({ balance }) => balance === played.balance + 7);
  const lastRound = { ...played.round, bets: played.bets };
  expect(seat.copy).toMatchObject({
    lastRound,
    winners: [played.round.result.winner],
    session: { stakes: 1000 },
  });

  await bettor.do(`/v1/shoes/${shoe.id}/finish`);
  await seat.until(({ shoe }) => !shoe);
  expect(seat.copy).toMatchObject({ lastRound, winners: [] });
  for (const each of [seat, stranger, byKey]) await each.equalsFreshRead();
  expect(stranger.copy).toMatchObject({ shoe: null, lastRound: null });
  expect(byKey.copy).toMatchObject({ lastRound, session: null });

  await bettor.do(`/v1/sessions/${session.id}/end`);
  await eventually(() => seat.hasEnded);
  expect(byKey.hasEnded).toBe(false);
});

test('a result does not wait for the wallet, and the balance plus what is pending never jumps', async () => {
  const { table, path } = await casino.dealerRound();
  const account = await casino.account({ wallet: 'operator' });
  const seat = await sit(table, account);
  await seat.until(({ balance }) => balance === STARTING_BALANCE);
  const release = wallet.hold(account, 'credit');
  await account.do(`${path}/bets`, { bets: [bet('player', 1000)] });
  await operator.do(`${path}/void`, { reason: 'Test' });
  await seat.until(({ lastRound }) => lastRound);
  expect(seat.copy).toMatchObject({ balance: STARTING_BALANCE - 1000, pending: { credits: 1000 } });

  release();
  await seat.until(({ pending }) => pending.credits === 0);
  for (const { balance, pending, round } of seat.states.filter(({ balance }) => balance !== null))
    expect(balance + pending.credits + (round?.bets[0]?.amount ?? 0)).toBe(STARTING_BALANCE);
  expect(wallet.callsOf(account, 'balance')).toHaveLength(1);
  await seat.equalsFreshRead();
  expect(wallet.callsOf(account, 'balance')).toHaveLength(2);
});

test('a slow wallet gets at most 32 balance calls at once, and holds no stream up', async () => {
  const table = await casino.table('dealer');
  const accounts = await Promise.all(
    Array.from({ length: 35 }, () => casino.account({ wallet: 'operator' })),
  );
  const releases = accounts.map((account) => wallet.hold(account, 'balance'));
  const seats = await Promise.all(accounts.map((account) => sit(table, account)));
  const countCalls = () => accounts.flatMap((account) => wallet.callsOf(account, 'balance')).length;
  await eventually(() => countCalls() >= 32);
  expect([countCalls(), seats[0].copy.balance]).toEqual([32, null]);

  for (const release of releases) release();
  for (const seat of seats) await seat.until(({ balance }) => balance === STARTING_BALANCE);
  expect(countCalls()).toBe(35);
});

test.each(['seat', 'seat/events'])('%s refuses what the caller may not see', async (route) => {
  const [table, account, brand] = [await casino.table('dealer'), await casino.account(), await addBrand()];
  const path = `/v1/tables/${table.id}/${route}`;
  const answers = [
    await account.get(`/v1/tables/nowhere/${route}`),
    await account.get(`${path}?accountId=other`),
    await operator.get(path),
    await operator.get(`${path}?accountId=nobody`),
    await brand.key.get(`${path}?accountId=${account.id}`),
  ];
  expect(answers.map(verdictOf)).toEqual([
    '404 not-found',
    '403 forbidden',
    '400 invalid-request',
    '404 not-found',
    '404 not-found',
  ]);
});

test("seats count towards an account's streams, and give their place back", async () => {
  const [table, account] = [await casino.table('solo'), await casino.account()];
  const seats = [await sit(table, account), await sit(table, account), await sit(table, account)];
  expect((await sit(table, account)).response.statusCode).toBe(429);
  seats[0].response.destroy();
  await eventually(async () => (await sit(table, account)).response.statusCode === 200);
});

describeOnPostgres('on a second instance', () => {
  let second;
  beforeAll(async () => (second = await casino.addInstance()));

  test('a change that commits after a later one is not missed, nor one that came while it was frozen', async () => {
    const { table, path } = await casino.dealerRound();
    const [slow, quick] = [await casino.account(), await casino.account()];
    const [slowSeat, quickSeat] = [await sit(table, slow, second), await sit(table, quick, second)];
    await casino.sql(`
      CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NULL; END';
      CREATE TRIGGER dawdle AFTER UPDATE ON account FOR EACH ROW WHEN (new.id = '${slow.id}') EXECUTE FUNCTION dawdle()`);
    const deposit = ({ id }) => operator.do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 1 });
    const slowDeposit = deposit(slow);
    await eventually(
      async () => (await casino.sql(`SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`)).length > 0,
    );
    await deposit(quick);
    await quickSeat.until(({ balance }) => balance === 100_001);
    await slowDeposit;
    await slowSeat.until(({ balance }) => balance === 100_001);

    second.freeze();
    await quick.do(`${path}/bets`, { bets: [bet('tie', 100)] });
    await operator.do(`${path}/deal`);
    await operator.do(`/v1/tables/${table.id}/rounds`);
    second.thaw();
    await quickSeat.equalsFreshRead();
    expect(quickSeat.copy.lastRound.bets).toHaveLength(1);
  });
});
