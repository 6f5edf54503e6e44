import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BaccaratClient, positionAfter, RoundChecker, startPosition } from '#client';
import { redealRound } from '#client/shoe-position';
import { AUDITOR_KEY, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { RELAY_MOODS, StandInRelay } from '../harness/relay.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const hand = { bets: [bet('player', 100)] };
const FAULTS = RELAY_MOODS.filter((mood) => mood !== 'honest');

const startedAtMs = Date.now();
let first, second;
const casino = useCasino(async () => {
  [first, second] = await Promise.all([StandInRelay.start(), StandInRelay.start()]);
  // The chain's information is not trusted either.
  [first.mood, second.mood] = ['lying', 'another-chain'];
  const urls = `${first.url}/, ${second.url}`;
  return { env: { BACCARAT_BEACON_URLS: urls, BACCARAT_BEACON_CHAIN: first.chain.hash } };
});
const { operator, auditor } = casino;
const tables = [];

afterAll(() => [first, second].forEach((relay) => relay.close()));
afterEach(async () => {
  setMoods('honest');
  first.clockOffsetMs = 0;
  for (const { id } of tables.splice(0)) await operator.change(`/v1/tables/${id}`, { status: 'paused' });
});

const setMoods = (mood, other = mood) => ([first.mood, second.mood] = [mood, other]);
const dueAtMs = ({ beacon }) => (first.chain.genesis_time + beacon.round - 1) * 1000;
const seedOf = (signature) => createHash('sha256').update(signature, 'hex').digest('hex');
const read = ({ id }) => operator.read(`/v1/rounds/${id}`);
const roundsAt = (tableId) => operator.list(`/v1/rounds?tableId=${tableId}&order=asc`);
const metric = async (name) =>
  (await auditor.get('/metrics')).text.match(new RegExp(`(?<=^baccarat_${name}\\S* )\\d+`, 'gm')).join();
const errorsLogged = () => casino.instances.flatMap(({ log }) => log.match(/.*"level":"error".*/g) ?? []);

async function beaconTable(bettingSeconds, pauseSeconds = 0) {
  const rules = { beacon: true, bettingSeconds, pauseSeconds, voidAfterSeconds: 3600 };
  tables.push(await casino.table('timed', rules));
  return tables.at(-1);
}

/** Returns the first round of a new table, with a bet in it. */
async function roundWithBet(bettingSeconds = 3, pauseSeconds = 0) {
  const account = await casino.account();
  const table = await beaconTable(bettingSeconds, pauseSeconds);
  return eventually(async () => {
    const round = (await roundsAt(table.id)).at(-1);
    const { bets } = await account.do(`/v1/rounds/${round.id}/bets`, hand);
    return { round, account, placed: bets[0], path: `/v1/rounds/${round.id}` };
  });
}

async function expectTrueDeal(round) {
  const dealt = await eventually(async () => {
    const now = await read(round);
    return now.status !== 'open' && now;
  });
  const signature = first.signatureOf(round.beacon.round);
  expect(dealt).toMatchObject({
    status: 'settled',
    beacon: { ...round.beacon, signature },
    proof: { clientSeed: seedOf(signature) },
  });
  return dealt;
}

async function loseRelays() {
  setMoods('down');
  await eventually(async () => (await metric('beacon_up')) === '0');
}

test('no round opens until a relay sends the true chain', async () => {
  const table = await beaconTable(1);
  await eventually(() => first.requests.length > 2 && second.requests.length > 2);
  // A relay that lies is asked at most once a second, which bounds the work that it can cause.
  expect(first.requests.length).toBeLessThanOrEqual(1 + (Date.now() - startedAtMs) / 1000);
  expect([await roundsAt(table.id), await metric('beacon_up')]).toEqual([[], '0']);
  expect(verdictOf(await casino.nobody.get('/v1/beacon/chain'))).toBe('404 not-found');

  setMoods('lying', 'honest');
  await eventually(async () => (await roundsAt(table.id)).length > 0);
  expect(await casino.nobody.read('/v1/beacon/chain')).toEqual(first.chain);
});

test('a round names its beacon when it opens, and is dealt with it', async () => {
  const { round, account } = await roundWithBet();
  expect(round.beacon).toMatchObject({ chain: first.chain.hash, signature: null });
  const afterCloseMs = dueAtMs(round) - Date.parse(round.closesAt);
  expect([afterCloseMs >= 1000, afterCloseMs < 2000]).toEqual([true, true]);

  const dealt = await expectTrueDeal(round);
  await expectBooksToBalance(casino, [account]);
  const { text } = await auditor.get(`/v1/rounds?tableId=${round.tableId}&format=csv`);
  expect(text).toContain(',voidReason,beaconChain,beaconRound,beaconSignature\r\n');
  expect(text).toContain(`,${first.chain.hash},${round.beacon.round},${dealt.beacon.signature}\r\n`);

  // The check of the next round has to follow the shoe through this one.
  const next = await expectTrueDeal(
    await eventually(async () => (await roundsAt(round.tableId))[round.number] ?? null),
  );
  const client = new BaccaratClient({ baseUrl: casino.url, token: AUDITOR_KEY });
  const verdictWith = async (options) => (await new RoundChecker(client, options).check(next)).verdict;
  expect(await verdictWith({ beaconChains: [first.chain.hash] })).toBe('verified');
  expect(await verdictWith({})).toBe('inconclusive');
});

test('the voids report says which cards would have been dealt, once the beacon is published', async () => {
  const { tableId } = await expectTrueDeal((await roundWithBet()).round);
  // A busy instance may skip a beacon that no open round awaits, so rounds are voided until it has one.
  const line = await eventually(async () => {
    await operator.post(`/v1/rounds/${(await roundsAt(tableId)).at(-1).id}/void`, { reason: 'A test' });
    await sleep(500);
    const lines = await auditor.list(`/v1/reports/voids?tableId=${tableId}`);
    return lines.find(({ wouldHaveCome }) => wouldHaveCome) ?? null;
  });

  // The client deals the whole shoe again, where the report counts the cards that are gone.
  const { beacon, proof, number, shoeId } = await read({ id: line.roundId });
  const signature = first.signatureOf(beacon.round);
  const start = startPosition(await operator.read(`/v1/shoes/${shoeId}`));
  const rounds = await operator.list(`/v1/rounds?shoeId=${shoeId}&order=asc`);
  const position = rounds.slice(0, number - 1).reduce(positionAfter, start);
  const { coup } = redealRound(position, { ...proof, clientSeed: seedOf(signature) });
  expect(line).toMatchObject({ beacon: { ...beacon, signature }, wouldHaveCome: coup });
});

test('one honest relay is enough, whatever the other does', async () => {
  const table = await beaconTable(1);
  for (const mood of FAULTS) {
    setMoods(mood, 'honest');
    const isAhead = (round) => dueAtMs(round) > Date.now() + 1000;
    await expectTrueDeal(await eventually(async () => (await roundsAt(table.id)).find(isAhead) ?? null));
  }
  await eventually(async () => expect(await metric('beacon_relay_up')).toMatch(/^(0,1|1,0)$/));
});

test('with no honest relay a round waits, only beacon tables stop, and everything recovers', async () => {
  const { round, path } = await roundWithBet(5);
  await loseRelays();
  const [idle, plain] = [
    await beaconTable(1),
    await casino.table('timed', { bettingSeconds: 1, pauseSeconds: 0 }),
  ];
  tables.push(plain);
  await sleep(dueAtMs(round) - Date.now());

  for (const mood of FAULTS) {
    setMoods(mood);
    // The second request shows that the first has been checked.
    const { length } = first.requests;
    await eventually(() => first.requests.length >= length + 2);
    expect([mood, await read(round), await metric('beacon_up')]).toEqual([mood, round, '0']);
  }
  expect(verdictOf(await operator.post(`${path}/void`, { reason: 'Bad cards' }))).toBe('409 betting-closed');

  // A relay that lags serves true beacons, but the round that would open on them may be known already.
  first.clockOffsetMs = -5000;
  setMoods('honest', 'down');
  await expectTrueDeal(round);
  expect(await roundsAt(round.tableId)).toHaveLength(round.number);
  expect(await roundsAt(idle.id)).toEqual([]);
  expect((await roundsAt(plain.id))[0].status).toBe('settled');

  first.clockOffsetMs = 0;
  await eventually(async () => (await roundsAt(idle.id)).length > 0 && (await metric('beacon_up')) === '1');
  expect(errorsLogged()).toEqual([]);
});

test('a round survives a crash and `recover`, and is the last of its shoe', async () => {
  const { round, account } = await roundWithBet(5);
  setMoods('down');
  await casino.instances.at(-1).kill();
  const recovered = await runCommand(['recover'], casino.env);
  expect(recovered).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Shoe ${round.shoeId} was set aside`),
  });
  await sleep(dueAtMs(round) + 2000 - Date.now());

  setMoods('honest');
  await casino.addInstance();
  await expectTrueDeal(round);
  const shoe = await operator.read(`/v1/shoes/${round.shoeId}`);
  expect(shoe.finish.cause).toBe('recovery');
  expect(await operator.list(`/v1/rounds?shoeId=${shoe.id}`)).toHaveLength(round.number);
  await expectBooksToBalance(casino, [account]);
});

describeOnPostgres('with times moved in the database', () => {
  /** To the service, a close that moves ahead is a database clock that falls behind. */
  const moveClose = ({ id }, interval) =>
    casino.sql('UPDATE round SET "closesAt" = "closesAt" + $2::interval WHERE id = $1', [id, interval]);

  test('an instance that reaches no relay closes betting by its own clock', async () => {
    const { round, account, placed, path } = await roundWithBet(5);
    setMoods('down');
    await moveClose(round, '1 hour');
    await sleep(dueAtMs(round) + 10 - Date.now());
    expect(verdictOf(await account.post(`${path}/bets`, hand))).toBe('409 betting-closed');
    expect(verdictOf(await account.post(`/v1/bets/${placed.id}/cancel`))).toBe('409 betting-closed');
    setMoods('honest');
    await expectTrueDeal(round);
  });

  test('the operator can void a round that has waited for an hour', async () => {
    const { round, account, path } = await roundWithBet(600);
    await moveClose(round, '-69 minutes');
    expect(verdictOf(await operator.post(`${path}/void`, { reason: 'No beacon' }))).toBe(
      '409 betting-closed',
    );
    await moveClose(round, '-1 minute');
    expect(await operator.do(`${path}/void`, { reason: 'No beacon' })).toMatchObject({
      status: 'void',
      beacon: round.beacon,
    });
    expect(await casino.balanceOf(account)).toBe(100_000);
    expect(await auditor.list(`/v1/reports/voids?tableId=${round.tableId}`)).toMatchObject([
      { beacon: round.beacon, wouldHaveCome: null },
    ]);
  });

  test('a stored answer without `beacon` is replayed with it', async () => {
    const path = `/v1/tables/${(await casino.table('dealer')).id}/rounds`;
    const round = await operator.do(path, undefined, 'open');
    await casino.sql(
      `UPDATE request SET answer = (answer::jsonb - 'beacon')::json WHERE answer ->> 'id' = $1`,
      [round.id],
    );
    expect(await operator.do(path, undefined, 'open')).toEqual({ ...round, beacon: null });
  });
});

// This test comes last, since the service cannot forget a beacon.
test("with all the house's clocks behind the beacon's, a known beacon ends betting, and no round opens", async () => {
  const { round, account, path } = await roundWithBet(300);
  first.clockOffsetMs = 600_000;
  const dealt = await expectTrueDeal(round);
  expect(dealt.finishedAt < dealt.closesAt).toBe(true);
  expect(verdictOf(await account.post(`${path}/bets`, hand))).toBe('409 betting-closed');

  // The second relay still serves what is the latest by the slow clocks.
  const { length } = first.requests;
  await eventually(() => first.requests.length >= length + 4);
  expect([await roundsAt(round.tableId), await metric('beacon_up')]).toEqual([[dealt], '1']);
  expect(errorsLogged()).toEqual([]);
});
