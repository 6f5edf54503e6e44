import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { findPostgres, postgresProgram } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { parse } from '../support/csv.js';
import {
  newSecret,
  STARTING_BALANCE,
  useBrands,
  useCasinoWithWallet,
  WALLET_SECRET,
} from '../support/wallet.js';

// The house's wallet knows only the second of these secrets.
const { casino, wallet: house } = useCasinoWithWallet({
  timeoutMs: 60_000,
  env: { BACCARAT_WALLET_SECRET: `${newSecret()},${WALLET_SECRET}` },
});
const { operator } = casino;
const addBrand = useBrands(casino);

const onPlayer = { bets: [bet('player', 100)] };
const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const callsOf = ({ id }) => operator.list(`/v1/wallet-transactions?accountId=${id}&order=asc`);
const typesOf = (calls) => calls.map(({ type }) => type);

/** Only the fields that the call has. */
const bettorIn = (call) =>
  Object.fromEntries(
    Object.entries(call).filter(([name]) => /^(brandId|externalId|sessionId|walletToken)$/.test(name)),
  );

let table;
beforeAll(async () => (table = await casino.table('solo')));

async function playSolo(bettor, key?) {
  const shoe = await bettor.do('/v1/shoes', { tableId: table.id }, 'shoe');
  return bettor.post(`/v1/shoes/${shoe.id}/rounds`, onPlayer, key);
}

async function expectToBePaid(wallet, bettor) {
  const { body } = await playSolo(bettor);
  await wallet.quiet(bettor);
  expect(typesOf(wallet.appliedTo(bettor))).toEqual(['debit', 'credit']);
  expect(wallet.balanceOf(bettor)).toBe(STARTING_BALANCE - 100 + body.bets[0].settlement.payout);
}

const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

async function walletThat(answer) {
  const server = createServer((request, response) => answer(request.resume(), response));
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test('at one table, each call goes to its own wallet, and carries only the fields that have a value', async () => {
  const [north, south] = [await addBrand(), await addBrand()];
  const full = await north.launch({ externalId: 'auth0|1', walletToken: 'tökén "1"' });
  const tokenless = await south.launch({ externalId: 'auth0|1' });
  const sessionless = await south.key.do('/v1/accounts', {
    externalId: '2',
    currency: 'EUR',
    wallet: 'operator',
  });
  const plain = await casino.account({ wallet: 'operator' });

  const { path } = await casino.dealerRound();
  for (const bettor of [full, tokenless, plain]) await bettor.do(`${path}/bets`, onPlayer);
  await south.key.do(`${path}/bets`, { ...onPlayer, accountId: sessionless.id });
  await operator.do(`${path}/deal`);

  for (const [wallet, account, fields] of [
    [
      north.wallet,
      full,
      { brandId: north.id, externalId: 'auth0|1', sessionId: full.sessionId, walletToken: 'tökén "1"' },
    ],
    [south.wallet, tokenless, { brandId: south.id, externalId: 'auth0|1', sessionId: tokenless.sessionId }],
    [south.wallet, sessionless, { brandId: south.id, externalId: '2' }],
    [house, plain, {}],
  ]) {
    await wallet.quiet(account);
    expect(wallet.appliedTo(account).map(bettorIn)).toEqual([fields, fields]);
  }
  expect([north.wallet, south.wallet, house].map(({ calls, rejected }) => [calls.length, rejected])).toEqual([
    [2, 0],
    [4, 0],
    [2, 0],
  ]);

  const listed = await operator.list(`/v1/wallet-transactions?brandId=${north.id}`);
  expect(listed).toMatchObject(Array(2).fill({ brandId: north.id, sessionId: full.sessionId }));
  expect(await north.key.list('/v1/wallet-transactions')).toEqual(listed);
  const { text } = await north.key.get('/v1/wallet-transactions?format=csv');
  expect(text).toMatch(/,attempts,lastError,createdAt,finishedAt,brandId,sessionId,held\r\n/);
  expect(parse(text)).toMatchObject(Array(2).fill({ brandId: north.id, sessionId: full.sessionId }));
});

test('a balance call carries the session of the token that asks', async () => {
  const { id: brandId, wallet, key, launch } = await addBrand();
  const bettor = await launch({ externalId: 'asker', walletToken: 'own' });
  await launch({ externalId: 'asker', walletToken: 'later' });
  for (const caller of [bettor, key])
    expect((await caller.read(`/v1/accounts/${bettor.id}`)).balance).toBe(STARTING_BALANCE);
  expect(wallet.calls.map(bettorIn)).toEqual([
    { brandId, externalId: 'asker', sessionId: bettor.sessionId, walletToken: 'own' },
    { brandId, externalId: 'asker' },
  ]);
});

test('credits and rollbacks carry the session of their last debit, after it has ended', async () => {
  const { wallet, key, launch } = await addBrand();
  const sessions = [];
  for (const walletToken of ['first', 'second', 'third'])
    sessions.push(await launch({ externalId: 'x', walletToken }));
  const [first, second, third] = sessions;
  const { path } = await casino.dealerRound();
  const { bets } = await first.do(`${path}/bets`, onPlayer);
  await second.do(`${path}/bets`, onPlayer);
  wallet.faults.set(first.id, () => ({ fail: true }));
  expect(verdictOf(await third.post(`${path}/bets`, onPlayer))).toBe('503 wallet-unavailable');
  await third.do(`/v1/bets/${bets[0].id}/cancel`);
  for (const { sessionId } of sessions) await key.do(`/v1/sessions/${sessionId}/end`);
  await operator.do(`${path}/deal`);
  wallet.behave(first);
  await wallet.quiet(first);

  const paid = wallet.appliedTo(first).slice(2);
  expect(paid.map((call) => [call.walletToken, call.sessionId, call.type, call.roundClosed]).sort()).toEqual([
    ['first', first.sessionId, 'credit', false],
    ['second', second.sessionId, 'credit', true],
    ['third', third.sessionId, 'rollback', undefined],
  ]);
});

test("session-expired is final, and the wallet's message reaches the bettor alone", async () => {
  const { wallet, launch } = await addBrand();
  const plain = await casino.account({ wallet: 'operator' });
  for (const [itsWallet, bettor] of [
    [wallet, await launch({ walletToken: 'stale' })],
    [house, plain],
  ]) {
    itsWallet.misbehave(bettor, 'debit', { refuse: 'session-expired' });
    expect((await playSolo(bettor, 'key')).body).toMatchObject({
      status: 422,
      code: 'session-expired',
      walletMessage: 'Go back to the lobby and start again.',
    });
    await itsWallet.quiet(bettor);
    expect(await callsOf(bettor)).toMatchObject([
      { status: 'refused', lastError: 'HTTP 422 session-expired (body withheld)' },
    ]);
  }
});

test("a brand's wallet is strict", async () => {
  const { launch } = await addBrand({
    walletUrl: await walletThat((_, response) => response.end('{"balance":5}')),
  });
  const bettor = await launch();
  expect(verdictOf(await playSolo(bettor))).toBe('503 wallet-unavailable');
  await eventually(async () =>
    expect(await callsOf(bettor)).toMatchObject([
      { kind: 'debit', status: 'rolled-back' },
      { kind: 'rollback', status: 'pending', lastError: expect.stringContaining('No "applied"') },
    ]),
  );
});

test('a redirect is not followed', async () => {
  const { wallet, secret } = await addBrand();
  const walletUrl = await walletThat(({ url }, response) =>
    response.writeHead(307, { location: wallet.server.url + url }).end(),
  );
  const bettor = await (await addBrand({ walletUrl, walletSecrets: [secret] })).launch();
  expect(verdictOf(await playSolo(bettor))).toBe('503 wallet-unavailable');
  await eventually(async () => /HTTP 307/.test((await callsOf(bettor))[1].lastError));
  expect([wallet.calls, wallet.rejected]).toEqual([[], 0]);
});

test("a brand whose wallet hangs reaches its own concurrency limits, and no other brand's", async () => {
  const [slow, quick] = [await addBrand(), await addBrand()];
  const { path } = await casino.dealerRound();
  const bettors = [];
  while (bettors.length < 140) {
    const group = await times(20, () => slow.launch());
    await Promise.all(group.map((bettor) => bettor.do(`${path}/bets`, onPlayer)));
    bettors.push(...group);
  }
  let release;
  const held = new Promise((resolve) => (release = resolve));
  for (const { id } of bettors) slow.wallet.faults.set(id, () => held);
  const countOf = (type) => typesOf(slow.wallet.calls).filter((each) => each === type).length;
  await operator.do(`${path}/deal`);
  await eventually(() => countOf('credit') === 128);

  const next = await casino.dealerRound();
  const waiting = [];
  for (const bettor of bettors.slice(0, 16))
    waiting.push(times(16, () => bettor.post(`${next.path}/bets`, onPlayer)));
  await eventually(() => countOf('debit') === 140 + 256);
  expect(verdictOf(await playSolo(bettors[16]))).toBe('503 wallet-unavailable');

  await expectToBePaid(quick.wallet, await quick.launch());
  await expectToBePaid(house, await casino.account({ wallet: 'operator' }));
  expect(countOf('credit')).toBe(128);
  release();
  await Promise.all(waiting);
  await eventually(() => countOf('credit') === 140);
});

describeOnPostgres('on PostgreSQL', () => {
  test("a damaged token or secret stops its own calls, and no one else's", async () => {
    const [{ wallet, launch }, damaged] = [await addBrand(), await addBrand()];
    const [bettor, other] = [await launch({ walletToken: 'token' }), await damaged.launch()];
    const { path } = await casino.dealerRound();
    await bettor.do(`${path}/bets`, onPlayer);
    await casino.sql(`UPDATE session SET "sealedWalletToken" = 'v1.a.b.c' WHERE id = $1`, [bettor.sessionId]);
    await casino.sql(`UPDATE brand SET "sealedWalletSecrets" = 'v1.a.b.c' WHERE id = $1`, [damaged.id]);
    await operator.do(`${path}/deal`);
    await eventually(async () => /damaged/.test((await callsOf(bettor))[1].lastError));
    await eventually(() => casino.instances[0].log.includes(`brand ${damaged.id} is not called`));
    expect(verdictOf(await playSolo(other))).toBe('503 wallet-unavailable');
    expect([...damaged.wallet.calls, ...house.callsOf(other, 'debit')]).toEqual([]);
    await expectToBePaid(wallet, await launch());
  });

  (findPostgres() ? test : test.skip)('no secret, token or message is in a dump or a log', async () => {
    const walletToken = 'a-token-that-the-wallet-echoes';
    const walletUrl = await walletThat((_, response) => response.writeHead(500).end(`No ${walletToken}`));
    const { id, secret, launch } = await addBrand({ walletUrl });
    const bettor = await launch({ walletToken });
    await playSolo(bettor, 'key');
    await eventually(async () => (await callsOf(bettor))[1].lastError);

    const dump = execFileSync(postgresProgram('pg_dump'), [casino.databaseUrl], { maxBuffer: 2 ** 28 });
    const stored = dump.toString() + casino.instances[0].log;
    expect(stored).toContain(id);
    for (const text of [walletToken, secret.slice(6), WALLET_SECRET.slice(6), 'Go back to the lobby'])
      expect(stored.includes(text)).toBe(false);
  });

  test("an instance with no wallet of its own serves brands', and follows their changes", async () => {
    const [first] = casino.instances;
    const second = await casino.addInstance({ BACCARAT_WALLET_URL: '', BACCARAT_WALLET_SECRET: '' });
    const [{ id, wallet, launch }, moved] = [await addBrand(), await addBrand()];
    const bettor = await launch();
    const plain = await casino.account({ wallet: 'operator' });
    expect(verdictOf(await playSolo(bettor.at(second)))).toBe('201');
    expect(verdictOf(await playSolo(plain.at(second)))).toBe('503 wallet-unavailable');
    await wallet.quiet(bettor);

    const change = { walletUrl: moved.wallet.server.url, walletSecrets: [newSecret(), moved.secret] };
    await operator.change(`/v1/brands/${id}`, change);
    await first.kill();
    await eventually(async () => {
      await bettor.read(`/v1/accounts/${bettor.id}`);
      return moved.wallet.calls.length > 0;
    });
    await expectToBePaid(moved.wallet, bettor);
  });

  test("the house's wallet is strict, even with BACCARAT_WALLET_STRICT=false left in the settings", async () => {
    await Promise.all(casino.instances.map((instance) => instance.kill()));
    await casino.addInstance({
      BACCARAT_WALLET_URL: await walletThat((_, response) => response.end('{"balance":5}')),
      BACCARAT_WALLET_STRICT: 'false',
    });
    const plain = await casino.account({ wallet: 'operator' });
    expect(verdictOf(await playSolo(plain))).toBe('503 wallet-unavailable');
    await eventually(async () => expect((await callsOf(plain))[0].lastError).toContain('No "applied"'));
  });
});
