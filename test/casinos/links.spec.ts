import { decodeJwt } from 'jose';
import { download, keyOf, linesOf, logged, verify } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';
import { operations } from '../support/contract.js';

const casino = useCasino({ env: { BACCARAT_PUBLIC_URL: 'https://games.example/baccarat' } });
const { operator } = casino;

const CURRENT = '/v1/links/current';
const hand = { bets: [bet('player', 100)] };
const tokenIn = ({ url }) => url.split('#token=')[1];
const holderOf = (link) => casino.as(tokenIn(link));
const makeKey = async (name, scopes, brandId?) =>
  casino.as((await operator.do('/v1/keys', { name, scopes, brandId })).key);

async function bettorOf(brandId, externalId) {
  const { id } = await operator.do('/v1/accounts', { brandId, externalId, currency: 'EUR' });
  await operator.do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: 123_456 });
  const session = await operator.do('/v1/sessions', { accountId: id });
  return Object.assign(casino.as(session.token), { id, sessionId: session.id });
}

let support, ann, bob, shoe;
const played = [];
const pathOf = ({ id }) => `/v1/rounds/${id}/links`;
const linkTo = (round, fields = {}, key = support, idempotencyKey?) =>
  key.do(pathOf(round), { accountId: ann.id, ...fields }, idempotencyKey);

beforeAll(async () => {
  for (const id of ['north', 'south']) await operator.do('/v1/brands', { id });
  support = await makeKey('support', ['read'], 'north');
  [ann, bob] = [await bettorOf('north', 'ann'), await bettorOf('south', 'bob')];
  await casino.table('solo', { reshuffle: 'cut-card' }, { id: 'solo' });
  shoe = await ann.do('/v1/shoes', { tableId: 'solo' });
  while (played.length < 3) played.push(await ann.do(`/v1/shoes/${shoe.id}/rounds`, hand));
  shoe = await ann.do(`/v1/shoes/${shoe.id}/finish`);
});

test('a link gives its round and the deals before it, and nothing of a later round or of the money', async () => {
  const [first, second, third] = played;
  const link = await linkTo(second.round);
  expect(link.url).toMatch(/^https:\/\/games\.example\/baccarat\/round\?brand=north\.\w+#token=[\w.-]+$/);

  const { body, text } = await holderOf(link).get(CURRENT);
  expect(body).toMatchObject({
    round: { id: second.round.id, result: second.round.result, proof: second.round.proof },
    bets: second.bets,
    shoe: { commitment: shoe.commitment },
    earlierDeals: [{ number: 1, proof: first.round.proof }],
    currencyExponent: 2,
  });
  const hidden = [first.round.id, first.bets[0].id, third.round.id, third.round.proof.key, shoe.seed];
  expect([...hidden, 'balance', 'brandIds'].filter((each) => text.includes(each))).toEqual([]);
});

test('a shoe that is reshuffled every round shows no earlier hand', async () => {
  const { id: tableId } = await casino.table('solo', { reshuffle: 'every-round' });
  const path = `/v1/shoes/${(await ann.do('/v1/shoes', { tableId })).id}/rounds`;
  await ann.do(path, { ...hand, clientSeed: 'an-earlier-seed' });
  const { round } = await ann.do(path, hand);
  const { body, text } = await holderOf(await linkTo(round)).get(CURRENT);
  expect(body).toMatchObject({ round: { number: 2 }, earlierDeals: [] });
  expect(text).not.toContain('an-earlier-seed');
});

test("its token passes no other guarded route, in the header or the query, and names no account token's subject", async () => {
  const { round, bets } = played[0];
  const link = await linkTo(round);
  const ownIds = {
    accounts: ann.id,
    sessions: ann.sessionId,
    rounds: round.id,
    bets: bets[0].id,
    shoes: shoe.id,
  };
  const guarded = operations.filter((operation) => operation['x-roles'].length > 0);
  const passed = [];
  for (const { method, path } of guarded) {
    const url = path.replace(/([\w-]+)\/\{\w+\}/g, (_, kind) => `${kind}/${ownIds[kind] ?? 'solo'}`);
    const inHeader = await holderOf(link).send(method, url);
    const inQuery = await casino.nobody.send(method, `${url}?access_token=${tokenIn(link)}`);
    if (inHeader.status !== 403 || ![401, 403].includes(inQuery.status)) passed.push(`${method} ${path}`);
  }
  expect(passed).toEqual([`get ${CURRENT}`]);
  expect(decodeJwt(tokenIn(link)).sub).toBeUndefined();
});

test("a shared round shows only the account's bets, and no secret while it is open", async () => {
  const { round, path } = await casino.dealerRound();
  expect(verdictOf(await support.post(pathOf(round), { accountId: ann.id }))).toBe('404 not-found');
  const [{ bets }] = [await ann.do(`${path}/bets`, hand), await bob.do(`${path}/bets`, hand)];
  expect(verdictOf(await support.post(pathOf(round), { accountId: bob.id }))).toBe('404 not-found');

  const holder = holderOf(await linkTo(round));
  const whileOpen = await holder.get(CURRENT);
  expect(whileOpen.body).toMatchObject({ round: { status: 'open', proof: null, result: null }, bets });
  const { proof, result } = await operator.do(`${path}/deal`);
  expect(whileOpen.text).not.toContain(proof.key);
  const dealt = await holder.get(CURRENT);
  expect(dealt.body).toMatchObject({
    round: { proof, result },
    bets: [{ id: bets[0].id, status: 'settled' }],
  });
  expect(dealt.text).not.toContain(bob.id);
});

test('a link works, and can be made, after its table is closed to the brand and the brand is suspended', async () => {
  await operator.do('/v1/brands', { id: 'west' });
  const [key, wes] = [await makeKey('west-support', ['read'], 'west'), await bettorOf('west', 'wes')];
  const { table, round, path } = await casino.dealerRound();
  await wes.do(`${path}/bets`, hand);
  const { proof } = await operator.do(`${path}/deal`);
  const earlier = await linkTo(round, { accountId: wes.id }, key);

  await operator.change(`/v1/tables/${table.id}`, { brandIds: ['south'] });
  await operator.change('/v1/brands/west', { status: 'suspended' });
  expect(verdictOf(await key.get(`/v1/tables/${table.id}`))).toBe('404 not-found');
  for (const link of [earlier, await linkTo(round, { accountId: wes.id }, key)]) {
    const { body, text } = await holderOf(link).get(CURRENT);
    expect(body).toMatchObject({ round: { proof }, table: { name: table.name } });
    expect(text).not.toContain('south');
  }
});

test('it lasts an hour, or as long as was asked for up to a day', async () => {
  const { round } = played[0];
  for (const [ttlSeconds, expected] of [
    [undefined, 3600],
    [86_400, 86_400],
  ]) {
    const before = Date.now();
    const issuedAtMs = Date.parse((await linkTo(round, { ttlSeconds })).expiresAt) - expected * 1000;
    expect(issuedAtMs).toBeGreaterThanOrEqual(before - 1);
    expect(issuedAtMs).toBeLessThanOrEqual(Date.now() + 1);
  }
  for (const body of [{ accountId: ann.id, ttlSeconds: 86_401 }, { accountId: ann.id, ttlSeconds: 0 }, {}])
    expect(verdictOf(await support.post(pathOf(round), body))).toBe('400 invalid-request');
});

test('a repeat gives the same link, and its idempotency key serves no other round', async () => {
  const link = await linkTo(played[0].round, {}, support, 'once');
  expect(await linkTo(played[0].round, {}, support, 'once')).toEqual(link);
  await expect(linkTo(played[1].round, {}, support, 'once')).rejects.toThrow('idempotency-key-reused');
});

test('a repeat by another key is still only a link', async () => {
  await linkTo(played[0].round, {}, support, 'shared');
  const holder = holderOf(
    await linkTo(played[0].round, {}, await makeKey('second', ['read'], 'north'), 'shared'),
  );
  expect([(await holder.get(CURRENT)).status, (await holder.get('/v1/bets')).status]).toEqual([200, 403]);
});

test("it ends with its key, and with the account's tokens", async () => {
  const { round } = played[0];
  const ofKey = holderOf(await linkTo(round, {}, await makeKey('leaving', ['read'])));
  const ofAccount = holderOf(await linkTo(round, {}, support, 'revoked'));
  await ofKey.read(CURRENT);
  await operator.delete('/v1/keys/leaving');
  await eventually(async () => (await ofKey.get(CURRENT)).status === 401);

  await ofAccount.read(CURRENT);
  await operator.delete(`/v1/accounts/${ann.id}/tokens`);
  const repeated = holderOf(await linkTo(round, {}, support, 'revoked'));
  for (const holder of [ofAccount, repeated])
    expect(verdictOf(await holder.get(CURRENT))).toBe('401 unauthenticated');
});

test("each link is logged, and both the log and the round's receipt verify", async () => {
  const { round } = played[2];
  const { expiresAt } = await linkTo(round);
  await logged(casino);
  const [log, receipt] = [
    await download(operator, '/v1/audit/export'),
    await download(operator, `/v1/rounds/${round.id}/receipt`),
  ];
  expect(linesOf(log).findLast(({ record }) => record?.type === 'link-issued').record).toMatchObject({
    accountId: ann.id,
    linkedRoundId: round.id,
    expiresAt,
    by: 'support',
  });
  expect(receipt).not.toContain('link-issued');
  for (const file of [log, receipt])
    expect(await verify(file, await keyOf(casino))).toMatchObject({ ok: true, failures: [] });
});
