// Who may play where: a table's brands, a brand's status, and what a launch checks.
import { BaccaratClient, RoundChecker } from '#client';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { download, keyOf, logged, tamper, verify } from '../audit/auditor.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { useSeats } from '../support/seats.js';
import { STARTING_BALANCE, useBrands } from '../support/wallet.js';

const casino = useCasino({ env: { BACCARAT_WALLET_TIMEOUT_MS: '30000' } });
const { operator } = casino;
const addBrand = useBrands(casino);
const sit = useSeats(casino);
const onPlayer = { bets: [bet('player', 100)] };
const idsOf = async (caller, path) => (await caller.list(path)).map(({ id }) => id);
const setBrands = ({ id }, brandIds) => operator.change(`/v1/tables/${id}`, { brandIds });

async function follow({ id }, { secret }, headers = {}) {
  const response = await fetch(`${casino.url}/v1/tables/${id}/events`, {
    headers: { authorization: `Bearer ${secret}`, ...headers },
  });
  const stream = { text: '', hasEnded: false };
  const write = (text) => void (stream.text += text);
  void response.body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write }))
    .then(() => (stream.hasEnded = true), String);
  return stream;
}

let north, south, ann, sam, house;
beforeAll(async () => {
  [north, south] = [await addBrand(), await addBrand()];
  [ann, sam, house] = [await north.launch(), await south.launch(), await casino.account()];
  await operator.do('/v1/currencies', { code: 'FUN', exponent: 0, play: true });
});

describe("a table's brands", () => {
  test('must exist, are shown in order, and are part of a repeated request', async () => {
    const body = { id: 'listed', game: 'mini-baccarat', mode: 'solo', currency: 'EUR' };
    const create = (brandIds) => operator.post('/v1/tables', { ...body, brandIds }, 'listed');
    expect((await create([north.id, 'nobody'])).body).toMatchObject({
      status: 400,
      detail: expect.stringContaining('no brand nobody'),
    });
    expect(verdictOf(await operator.get('/v1/tables/listed'))).toBe('404 not-found');
    expect((await create([south.id, north.id, south.id])).body.brandIds).toEqual([north.id, south.id]);
    expect((await create([north.id, south.id])).status).toBe(201);
    expect(verdictOf(await create(null))).toBe('422 idempotency-key-reused');
    expect((await operator.change('/v1/tables/listed', { name: 'Two' })).brandIds).toHaveLength(2);
    for (const brandIds of [['nobody'], north.id, [1], ['a b']])
      expect(verdictOf(await operator.patch('/v1/tables/listed', { brandIds }))).toBe('400 invalid-request');
    expect((await setBrands(body, null)).brandIds).toBeNull();
    expect((await house.post('/v1/rounds', { tableId: 'listed', ...onPlayer })).status).toBe(201);
  });

  test('for anybody else, every answer is that for a table that does not exist', async () => {
    const solo = await casino.table('solo', {}, { brandIds: [north.id] });
    const shared = await casino.table('dealer', {}, { brandIds: [north.id] });
    const voided = await operator.do(`/v1/tables/${shared.id}/rounds`);
    await operator.do(`/v1/rounds/${voided.id}/void`, { reason: 'Misdeal' });
    const round = await operator.do(`/v1/tables/${shared.id}/rounds`);
    await ann.do(`/v1/rounds/${round.id}/bets`, onPlayer);
    await ann.do('/v1/rounds', { tableId: solo.id, ...onPlayer });

    for (const [caller, accountId] of [
      [sam, sam.id],
      [south.key, sam.id],
      [house, house.id],
    ]) {
      const ask = (tableId, roundId, shoeId) => [
        ...[
          '',
          '/rules',
          '/rules/1',
          '/odds',
          '/events',
          `/seat?accountId=${accountId}`,
          `/seat/events?accountId=${accountId}`,
        ].map((path) => caller.get(`/v1/tables/${tableId}${path}`)),
        ...[
          `rounds/${roundId}`,
          `rounds/${roundId}/totals`,
          `rounds/${roundId}/receipt`,
          `shoes/${shoeId}`,
          `shoes/${shoeId}/roads`,
        ].map((path) => caller.get(`/v1/${path}`)),
        ...[
          `rounds?tableId=${tableId}`,
          `rounds?shoeId=${shoeId}`,
          `shoes?tableId=${tableId}`,
          `reports/revenue?tableId=${tableId}`,
        ].map((path) => caller.get(`/v1/${path}`)),
        caller.post('/v1/rounds', { tableId, accountId, ...onPlayer }),
        caller.post('/v1/shoes', { tableId, accountId }),
        caller.post('/v1/sessions', { tableId, accountId }),
        caller.post(`/v1/rounds/${roundId}/bets`, { accountId, ...onPlayer }),
        caller.post(`/v1/shoes/${shoeId}/rounds`, onPlayer),
      ];
      const answersTo = async (...ids) =>
        (await Promise.all(ask(...ids))).map(({ status, body }) => [
          status,
          body.data ?? ids.reduce((text, id) => text.replaceAll(id, 'ID'), body.detail),
        ]);
      const unknownId = round.id.replace(/.{12}$/, '0'.repeat(12));
      const expected = await answersTo('nowhere', unknownId, unknownId);
      for (const { id } of [solo, shared])
        expect(await answersTo(id, round.id, round.shoeId)).toEqual(expected);
      expect(await idsOf(caller, '/v1/tables')).toEqual(['listed']);
      expect(await idsOf(caller, '/v1/rounds')).not.toContain(round.id);
      expect(await idsOf(caller, '/v1/shoes')).not.toContain(round.shoeId);
    }
    expect(
      verdictOf(await operator.post('/v1/rounds', { tableId: solo.id, accountId: house.id, ...onPlayer })),
    ).toBe('404 not-found');
    expect(await south.key.list('/v1/reports/voids')).toEqual([]);
    expect(await north.key.list('/v1/reports/voids')).toMatchObject([{ roundId: voided.id }]);
    expect(await idsOf(north.key, '/v1/rounds')).toContain(round.id);
  });

  test('no brand learns of another from a table, a seat or an event', async () => {
    const table = await casino.table('dealer', {}, { brandIds: [north.id, south.id] });
    const [seat, live, staff] = [
      await sit(table, ann),
      await follow(table, ann),
      await follow(table, operator),
    ];
    await operator.change(`/v1/tables/${table.id}`, { name: 'Renamed' });
    const resumed = await follow(table, north.key, { 'last-event-id': '0' });
    await eventually(() => [live, resumed, staff].every(({ text }) => text.includes('Renamed')));
    await seat.until((copy) => copy.table.name === 'Renamed');

    const read = [
      await ann.read(`/v1/tables/${table.id}`),
      await north.key.list('/v1/tables'),
      await ann.read(`/v1/tables/${table.id}/seat`),
    ];
    for (const text of [
      live.text,
      resumed.text,
      ...[seat.events, ...read].map((each) => JSON.stringify(each)),
    ]) {
      expect(text).toContain(`"brandIds":["${north.id}"]`);
      expect(text).not.toContain(south.id);
    }
    expect(staff.text).toContain(south.id);
  });

  test('a brand that loses a table is paid its standing bet, and keeps its history', async () => {
    const [table, solo] = [await casino.table('dealer'), await casino.table('solo')];
    const [bettor, idler] = [await south.launch(), await south.launch()];
    const hand = await bettor.do('/v1/rounds', { tableId: solo.id, ...onPlayer });
    const earlier = await operator.do(`/v1/tables/${table.id}/rounds`);
    await operator.do(`/v1/rounds/${earlier.id}/deal`);
    const round = await operator.do(`/v1/tables/${table.id}/rounds`);
    await bettor.do(`/v1/rounds/${round.id}/bets`, onPlayer);
    const [standing, idle, soloSeat] = [
      await sit(table, bettor),
      await sit(table, idler),
      await sit(solo, bettor),
    ];
    const [lost, kept] = [await follow(table, south.key), await follow(table, north.key)];

    for (const each of [table, solo]) await setBrands(each, [north.id]);
    await eventually(() => idle.hasEnded && soloSeat.hasEnded && lost.hasEnded);
    expect(lost.text).not.toContain('table-changed');
    await standing.until((copy) => copy.table.brandIds?.length === 0);
    await standing.equalsFreshRead();
    expect(verdictOf(await bettor.post(`/v1/rounds/${round.id}/bets`, onPlayer))).toBe('404 not-found');
    expect(verdictOf(await bettor.post(`/v1/shoes/${hand.round.shoeId}/rounds`, onPlayer))).toBe(
      '404 not-found',
    );

    const { winner } = (await operator.do(`/v1/rounds/${round.id}/deal`)).result;
    await eventually(() => standing.hasEnded);
    const payout = { player: 200, tie: 100, banker: 0 }[winner];
    expect(standing.copy.lastRound).toMatchObject({
      id: round.id,
      result: { winner },
      bets: [{ settlement: { payout } }],
    });
    await south.wallet.quiet(bettor);
    expect(south.wallet.balanceOf(bettor)).toBe(
      STARTING_BALANCE - 200 + payout + hand.bets[0].settlement.payout,
    );
    expect(kept.hasEnded).toBe(false);

    await operator.change(`/v1/tables/${table.id}`, { rules: { minStake: 200 } });
    const later = await operator.do(`/v1/tables/${table.id}/rounds`);
    for (const caller of [bettor, south.key]) {
      for (const { id, shoeId, tableId } of [round, hand.round]) {
        for (const path of [`rounds/${id}`, `shoes/${shoeId}`, `tables/${tableId}/rules/1`])
          await caller.read(`/v1/${path}`);
        expect((await idsOf(caller, `/v1/rounds?tableId=${tableId}`))[0]).toBe(id);
        expect(await idsOf(caller, `/v1/rounds?shoeId=${shoeId}`)).toEqual(
          id === round.id ? [id, earlier.id] : [id],
        );
        expect(await caller.list(`/v1/tables/${tableId}/rules`)).toMatchObject([{ version: 1 }]);
        const path = `/v1/rounds/${id}/receipt?accountId=${bettor.id}`;
        await eventually(async () => (await caller.get(path)).status === 200);
        const receipt = await download(caller, path);
        expect(receipt).not.toContain(north.id);
        expect(await verify(receipt, await keyOf(casino))).toMatchObject({ ok: true });
      }
      for (const path of [
        `rounds/${later.id}`,
        `shoes/${round.shoeId}/roads`,
        `tables/${table.id}`,
        `tables/${table.id}/rules/2`,
      ])
        expect(verdictOf(await caller.get(`/v1/${path}`))).toBe('404 not-found');
    }
    expect(verdictOf(await idler.get(`/v1/rounds/${round.id}`))).toBe('404 not-found');
    expect((await south.key.read(`/v1/reports/revenue?tableId=${table.id}`)).data).toMatchObject([
      { stakes: '100' },
    ]);

    const checker = new RoundChecker(new BaccaratClient({ baseUrl: casino.url, token: bettor.secret }));
    expect(await checker.check(await bettor.read(`/v1/rounds/${round.id}`))).toMatchObject({
      verdict: 'verified',
    });

    // Checking a finished shoe takes all its rounds.
    await operator.do(`/v1/rounds/${later.id}/deal`);
    await operator.do(`/v1/shoes/${round.shoeId}/finish`, {});
    expect(await idsOf(bettor, `/v1/rounds?shoeId=${round.shoeId}&order=asc`)).toEqual([
      earlier.id,
      round.id,
      later.id,
    ]);
    expect(await bettor.read(`/v1/rounds/${later.id}/totals`)).toEqual({ data: [] });
    expect((await bettor.read(`/v1/shoes/${round.shoeId}/roads`)).beadPlate).toHaveLength(3);
    expect((await bettor.do(`/v1/shoes/${hand.round.shoeId}/finish`, {})).seed).toHaveLength(64);
  });
});

test('a suspended brand cannot launch or bet, gets its debit in flight back, and is still paid', async () => {
  const brand = await addBrand();
  const [bettor, hurried, internal] = [
    await brand.launch(),
    await brand.launch(),
    await brand.launch({ wallet: 'internal' }),
  ];
  await brand.key.do(`/v1/accounts/${internal.id}/transfers`, { kind: 'deposit', amount: 1000 });
  const [{ path }, solo] = [await casino.dealerRound(), await casino.table('solo')];
  const hand = { tableId: solo.id, ...onPlayer };
  await bettor.do(`${path}/bets`, onPlayer);
  const release = brand.wallet.hold(hurried, 'debit');
  const inFlight = hurried.post('/v1/rounds', hand);
  await eventually(() => brand.wallet.callsOf(hurried, 'debit').length === 1);

  expect(await operator.change(`/v1/brands/${brand.id}`, { status: 'suspended' })).toMatchObject({
    status: 'suspended',
  });
  release();
  const refused = await Promise.all([
    inFlight,
    bettor.post(`${path}/bets`, onPlayer),
    internal.post('/v1/rounds', hand),
    operator.post('/v1/rounds', { ...hand, accountId: internal.id }),
    brand.key.post('/v1/sessions', { externalId: 'new', currency: 'EUR' }),
    operator.post('/v1/sessions', { accountId: bettor.id }),
  ]);
  expect(refused.map(verdictOf)).toEqual(Array(6).fill('422 account-suspended'));
  const hidden = await casino.table('solo', {}, { brandIds: [north.id] });
  for (const tableId of [hidden.id, 'nowhere'])
    expect(verdictOf(await brand.key.post('/v1/sessions', { accountId: bettor.id, tableId }))).toBe(
      '404 not-found',
    );
  expect(await brand.key.list('/v1/accounts')).toHaveLength(3);
  await ann.do('/v1/rounds', hand);

  const { winner } = (await operator.do(`${path}/deal`)).result;
  await eventually(() => brand.wallet.callsOf(hurried, 'rollback').length > 0);
  for (const each of [bettor, hurried]) await brand.wallet.quiet(each);
  expect(brand.wallet.balanceOf(hurried)).toBe(STARTING_BALANCE);
  expect(brand.wallet.balanceOf(bettor)).toBe(
    STARTING_BALANCE + { player: 100, tie: 0, banker: -100 }[winner],
  );

  expect(await operator.change(`/v1/brands/${brand.id}`, { name: 'Late' })).toMatchObject({
    status: 'suspended',
  });
  for (let repeat = 0; repeat < 2; repeat++)
    expect((await operator.change(`/v1/brands/${brand.id}`, { status: 'active' })).status).toBe('active');
  await internal.do('/v1/rounds', hand);
});

describe('a launch', () => {
  test('needs a table that is not closed and admits the currency, or else opens no account', async () => {
    const { id: tableId } = await casino.table('solo', {
      currencies: { USD: { minStake: 1, maxStake: 500 } },
    });
    const launch = async (currency) =>
      verdictOf(await north.key.post('/v1/sessions', { externalId: 'picky', currency, tableId }));
    expect([await launch('GBP'), await launch('USD')]).toEqual(['422 currency-mismatch', '201']);
    await operator.change(`/v1/tables/${tableId}`, { status: 'paused' });
    expect(await launch('USD')).toBe('201');
    await operator.change(`/v1/tables/${tableId}`, { status: 'closed' });
    expect(await launch('EUR')).toBe('409 table-not-open');
    expect(await north.key.list('/v1/accounts?externalId=picky')).toMatchObject([{ currency: 'USD' }]);
  });

  test('with a starting balance makes one play-money account, with the scope play alone', async () => {
    const key = casino.as(
      (await operator.do('/v1/keys', { name: 'demo', scopes: ['play'], brandId: north.id })).key,
    );
    const body = { currency: 'FUN', startingBalance: 5000 };
    const [first, repeat] = await Promise.all([
      key.do('/v1/sessions', body, 'demo'),
      key.do('/v1/sessions', body, 'demo'),
    ]);
    expect(repeat.id).toBe(first.id);
    expect(verdictOf(await key.post('/v1/sessions', { ...body, startingBalance: 1 }, 'demo'))).toBe(
      '422 idempotency-key-reused',
    );
    for (const startingBalance of [70, 80])
      await key.do('/v1/sessions', { ...body, externalId: 'regular', startingBalance });
    for (const wrong of [
      { currency: 'EUR' },
      { currency: null },
      { wallet: 'operator' },
      { startingBalance: 0 },
      { currency: null, accountId: first.accountId },
    ])
      expect(verdictOf(await key.post('/v1/sessions', { ...body, ...wrong }))).toBe('400 invalid-request');
    expect(
      (await north.key.list('/v1/accounts?order=asc')).filter(({ currency }) => currency === 'FUN'),
    ).toMatchObject([
      { id: first.accountId, wallet: 'internal', balance: 5000, externalId: null },
      { balance: 70, externalId: 'regular' },
    ]);
  });
});

describeOnPostgres('afterwards', () => {
  test("the database verifies, unless a table's brands or a brand's status was changed outside the log", async () => {
    const command = ['verify', '--database', '--key', await keyOf(casino), '--json'];
    const failures = async () =>
      JSON.parse((await runCommand(command, { DATABASE_URL: casino.databaseUrl })).stdout).failures.map(
        ({ message }) => message,
      );
    await logged(casino);
    expect(await failures()).toEqual([]);
    await tamper(
      casino.databaseUrl,
      `UPDATE game_table SET "brandIds" = '[]' WHERE id = 'listed'; UPDATE brand SET status = 'suspended' WHERE id = '${north.id}'`,
    );
    expect((await failures()).sort()).toEqual([
      expect.stringMatching(/brand .* has status "suspended"/),
      expect.stringMatching(/game_table .* has brandIds/),
    ]);
  });
});
