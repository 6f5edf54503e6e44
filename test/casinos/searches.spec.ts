import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { Reader } from '#api/auth/reader';
import { BetsService } from '#api/bets/bets.service';
import { Database } from '#api/database/database';
import { WalletTransactionsService } from '#api/wallet/wallet-transactions.service';
import { download, tamper } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { useBrands } from '../support/wallet.js';

const EXTERNAL_ID = 'auth0|Zoë & co';
const BY_EXTERNAL_ID = `externalId=${encodeURIComponent(EXTERNAL_ID)}`;

const casino = useCasino({ env: { BACCARAT_LOG_LEVEL: 'info' } });
const addBrand = useBrands(casino);
const { operator } = casino;
let north, south, euros, again, dollars, namesake, dealer, shared, solo, soloOfNamesake;

const idsOf = (rows) => rows.map(({ id }) => id);
const found = async (caller, query, limit?) => idsOf(await caller.list(`/v1/bets?order=asc&${query}`, limit));
const SHARED_BETS = { bets: [bet('player', 100), bet('tie', 200), bet('tie', 200)] };

beforeAll(async () => {
  [north, south] = [await addBrand(), await addBrand()];
  euros = await north.launch({ externalId: EXTERNAL_ID });
  again = await north.launch({ externalId: EXTERNAL_ID });
  dollars = await north.launch({ externalId: EXTERNAL_ID, currency: 'USD' });
  namesake = await south.launch({ externalId: EXTERNAL_ID });
  const table = await casino.table('solo', { currencies: { USD: { minStake: 100, maxStake: 1000 } } });
  const play = async (caller) =>
    (await caller.do('/v1/rounds', { tableId: table.id, bets: [bet('banker', 100)] })).bets[0];
  solo = [await play(euros), await play(dollars), await play(again), await play(dollars)];
  soloOfNamesake = await play(namesake);
  await play(await north.launch());

  dealer = await casino.dealerRound();
  const path = `${dealer.path}/bets`;
  shared = [
    ...(await euros.do(path, SHARED_BETS, 'placing')).bets,
    ...(await again.do(path, { bets: [bet('player', 300)] })).bets,
  ];
  await euros.do(`/v1/bets/${shared[1].id}/cancel`, undefined, 'cancelling');
  await euros.do(`/v1/bets/${shared[2].id}/cancel`);
  north.wallet.misbehave(euros, 'debit', { fail: true });
  await euros.post(path, SHARED_BETS);
  north.wallet.behave(euros);
  await operator.do(`${dealer.path}/deal`);
  await eventually(async () => (await operator.list('/v1/wallet-transactions?status=pending')).length === 0);
});

test("an externalId finds the bets of all its accounts in one order, and only the caller's", async () => {
  const own = idsOf([...solo, ...shared]);
  for (const limit of [1, 3, 50]) {
    expect(await found(north.key, BY_EXTERNAL_ID, limit)).toEqual(own);
    expect(idsOf(await north.key.list(`/v1/bets?${BY_EXTERNAL_ID}`, limit))).toEqual(own.toReversed());
  }
  expect(await found(south.key, BY_EXTERNAL_ID)).toEqual([soloOfNamesake.id]);
  expect(await found(operator, BY_EXTERNAL_ID)).toEqual(idsOf([...solo, soloOfNamesake, ...shared]));
  expect(await found(operator, `${BY_EXTERNAL_ID}&brandId=${north.id}`)).toEqual(own);
  expect(await found(dollars, BY_EXTERNAL_ID)).toEqual(idsOf([solo[1], solo[3]]));
  expect(await found(north.key, `${BY_EXTERNAL_ID}&accountId=${dollars.id}`)).toEqual(
    idsOf([solo[1], solo[3]]),
  );
  expect(await found(north.key, `${BY_EXTERNAL_ID}&status=refunded`)).toEqual(idsOf(shared.slice(1, 3)));

  const [header, ...lines] = (await download(north.key, `/v1/bets?format=csv&order=asc&${BY_EXTERNAL_ID}`))
    .trim()
    .split('\r\n');
  expect(header).toMatch(/,settledAt,brandId$/);
  expect(lines).toEqual(own.map((id) => expect.stringMatching(`^${id},.*,${north.id}$`)));
});

test('an externalId finds the wallet transactions of all its accounts in one order', async () => {
  for (const order of ['asc', 'desc']) {
    const path = `/v1/wallet-transactions?order=${order}`;
    const own = (await north.key.list(path)).filter(({ accountId }) =>
      [euros.id, dollars.id].includes(accountId),
    );
    expect(own).toHaveLength(15);
    for (const limit of [2, 50])
      expect(await north.key.list(`${path}&${BY_EXTERNAL_ID}`, limit)).toEqual(own);
  }
});

test('a sessionId finds the bets that the session placed', async () => {
  for (const caller of [operator, north.key, euros])
    expect(await found(caller, `sessionId=${again.sessionId}`, 1)).toEqual(idsOf([solo[2], shared[3]]));
});

test('a wallet transaction finds the bets that it staked or paid', async () => {
  const calls = await north.key.list(`/v1/wallet-transactions?roundId=${dealer.round.id}&order=asc`);
  const ids = idsOf(shared);
  for (const caller of [north.key, euros]) {
    const stories = [];
    for (const { id, kind, status } of calls) {
      const places = (await found(caller, `walletTransactionId=${id}`, 2)).map((each) => ids.indexOf(each));
      stories.push(`${status} ${kind}: ${places.join()}`);
    }
    expect(stories.sort()).toEqual([
      'confirmed credit: 0,3',
      'confirmed credit: 1',
      'confirmed credit: 2',
      'confirmed debit: 0,1,2',
      'confirmed debit: 3',
      'confirmed rollback: ',
      'rolled-back debit: ',
    ]);
  }
  const [first, second] = north.wallet
    .callsOf(euros, 'debit')
    .filter(({ roundId }) => roundId === dealer.round.id);
  expect(shared.map(({ debitId }) => debitId)).toEqual(
    [first, first, first, second].map((call) => call.transactionId),
  );
});

test('a value that matches nothing for the caller gives an empty list, and a malformed one is refused', async () => {
  const others = [`sessionId=${euros.sessionId}`, `walletTransactionId=${shared[0].debitId}`];
  const unknown = ['externalId=nobody', `sessionId=${randomUUID()}`, `walletTransactionId=${randomUUID()}`];
  for (const caller of [south.key, dollars])
    for (const query of [...others, ...unknown]) expect(await found(caller, query)).toEqual([]);
  expect(await north.key.list('/v1/wallet-transactions?externalId=nobody')).toEqual([]);
  for (const query of ['externalId=', 'externalId=%00', 'sessionId=1', 'walletTransactionId=1'])
    expect(verdictOf(await north.key.get(`/v1/bets?${query}`))).toBe('400 invalid-request');
});

test('an externalId does not reach the request log', async () => {
  const [instance] = casino.instances;
  instance.log = '';
  for (const path of ['bets', 'wallet-transactions']) await north.key.read(`/v1/${path}?${BY_EXTERNAL_ID}`);
  await eventually(() => instance.log.includes('"route":"/v1/wallet-transactions"'));
  expect(instance.log).toContain('"route":"/v1/bets"');
  expect(instance.log).not.toContain('auth0');
});

describeOnPostgres('in the database', () => {
  test('a repeat gives the debitId that its stored response lacks', async () => {
    const repeat = () =>
      Promise.all([
        euros.do(`${dealer.path}/bets`, SHARED_BETS, 'placing'),
        euros.do(`/v1/bets/${shared[1].id}/cancel`, undefined, 'cancelling'),
      ]);
    const before = await repeat();
    const changed = await casino.sql(`
      UPDATE request SET answer = regexp_replace(answer::text, '"(brand|session|debit)Id": ?"[^"]*",', '', 'g')::json
      WHERE answer::text LIKE '%"debitId"%' RETURNING answer::text`);
    expect(changed.length).toBeGreaterThan(1);
    expect(JSON.stringify(changed)).not.toContain('debitId');
    expect(await repeat()).toEqual(before);
  });

  describe('with many rows, of which the oldest and the newest belong to one bettor each', () => {
    const [ROWS, LIMIT] = [10_000, 10];
    let database;

    beforeAll(async () => {
      await casino.instances[0].stop();
      const id = `('00000000-0000-7000-8000-' || lpad(n::text, 12, '0'))`;
      const third = (oldest, newest) =>
        `CASE WHEN n <= ${ROWS / 3} THEN '${oldest}' WHEN n > ${(2 * ROWS) / 3} THEN '${newest}' ELSE ${id} END`;
      const owner = `'accountId', ${third(euros.id, dollars.id)}, 'sessionId', ${third(euros.sessionId, dollars.sessionId)}`;
      const copies = (name, originalId, columns) => `
        INSERT INTO ${name} SELECT copy.* FROM ${name} original, generate_series(1, ${ROWS}) n,
          json_populate_record(original, json_build_object('id', ${id}, ${columns})) copy
        WHERE original.id = '${originalId}';`;
      await tamper(
        casino.databaseUrl,
        copies('account', euros.id, `'externalId', n`) +
          copies('bet', solo[0].id, `'roundId', ${id}, 'debitId', ${id}, ${owner}`) +
          copies('settlement', solo[0].settlement.id, `'betId', ${id}`) +
          copies(
            'wallet_transaction',
            solo[0].debitId,
            `'roundId', ${id}, 'createdAt', to_timestamp(n), ${owner}`,
          ),
      );
      await casino.sql('ANALYZE');
      database = Database.connect(casino.databaseUrl, 'public', {});
    });
    afterAll(() => database.close());

    /** Returns the most rows that any step of a plan looked at. */
    const widest = (plan) =>
      Math.max(
        (plan['Actual Rows'] + (plan['Rows Removed by Filter'] ?? 0)) * plan['Actual Loops'],
        ...(plan.Plans ?? []).map(widest),
      );

    // A CSV is read as these pages are, each from the cursor of the one before.
    test.each([
      ['bets by externalId', BetsService, () => ({ externalId: EXTERNAL_ID })],
      ['bets by an old sessionId', BetsService, () => ({ sessionId: euros.sessionId })],
      ['bets by a new sessionId', BetsService, () => ({ sessionId: dollars.sessionId })],
      [
        'bets by walletTransactionId',
        BetsService,
        () => ({ walletTransactionId: shared[0].debitId, limit: 2 }),
      ],
      ['wallet transactions by externalId', WalletTransactionsService, () => ({ externalId: EXTERNAL_ID })],
    ])('a search for %s reads a page, and no more', async (_, Service, filterOf) => {
      const service = new Service(database);
      const spy = jest.spyOn(database.pools.read, 'query');
      for (const brandId of [north.id, undefined]) {
        const reader = Reader.of(database, { role: 'key', name: 'support', scopes: ['read'], brandId });
        for (const order of ['asc', 'desc']) {
          const query = { limit: LIMIT, order, ...filterOf() };
          const { data, nextCursor: cursor } = await service.list(reader, query);
          expect(data).toHaveLength(query.limit);
          expect((await service.list(reader, { ...query, cursor })).data).not.toEqual([]);
        }
      }
      const statements = spy.mock.calls.map(([statement]) => statement);
      spy.mockRestore();

      expect(statements.length).toBeGreaterThan(8);
      for (const { text, values } of statements) {
        const [{ 'QUERY PLAN': plans }] = await casino.sql(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, values);
        expect([text, values, widest(plans[0].Plan) < 5 * LIMIT]).toEqual([text, values, true]);
      }
    });
  });
});
