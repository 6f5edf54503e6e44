import { SECOND_OPERATOR_KEY } from '../harness/instance.js';
import { verdictOf } from '../support/caller.js';
import { bet, useCasino } from '../support/casino.js';

const casino = useCasino();
const { operator } = casino;

const hand = { bets: [bet('player', 100), bet('tie', 100)], clientSeed: 'seed' };

test('every POST gives a repeat its first status and body, byte for byte', async () => {
  let keys = 0;
  async function twice(path, body?) {
    const key = `key-${keys++}`;
    const [first, repeat] = [await operator.post(path, body, key), await operator.post(path, body, key)];
    expect([first.ok, first.headers['idempotent-replayed'], repeat.headers['idempotent-replayed']]).toEqual([
      true,
      undefined,
      'true',
    ]);
    expect([repeat.status, repeat.text]).toEqual([first.status, first.text]);
    return first.body;
  }

  const table = { game: 'mini-baccarat', currency: 'EUR' };
  await twice('/v1/accounts', { id: 'a', currency: 'EUR' });
  await twice('/v1/accounts/a/transfers', { kind: 'deposit', amount: 1000 });
  await twice('/v1/accounts/a/tokens');
  await twice('/v1/tables', { id: 's', mode: 'solo', ...table });
  await twice('/v1/tables', { id: 'd', mode: 'dealer', ...table });
  const shoe = await twice('/v1/shoes', { tableId: 's', accountId: 'a' });
  await twice(`/v1/shoes/${shoe.id}/rounds`, hand);
  await twice(`/v1/shoes/${shoe.id}/finish`);
  const round = await twice('/v1/tables/d/rounds');
  const { bets } = await twice(`/v1/rounds/${round.id}/bets`, { accountId: 'a', bets: hand.bets });
  await twice(`/v1/bets/${bets[0].id}/cancel`);
  await twice(`/v1/rounds/${round.id}/deal`);
  await twice(`/v1/rounds/${(await twice('/v1/tables/d/rounds')).id}/void`, { reason: 'Test' });
  expect(await operator.list('/v1/bets?accountId=a')).toHaveLength(4);
});

test('a repeat may be written differently, and come after the shoe has ended', async () => {
  const { account, shoe, path } = await casino.solo();
  const first = await account.do(path, hand, 'k');
  await account.do(path, hand);
  await account.do(`/v1/shoes/${shoe.id}/finish`);

  const { token } = await operator.do(`/v1/accounts/${account.id}/tokens`, { ttlSeconds: 60 });
  const reworded = { clientSeed: 'seed', bets: [{ amount: 100, type: 'PUNTO' }, bet('Tie', 100)] };
  expect(await casino.as(token).do(`/v1/shoes/${shoe.id.toUpperCase()}/rounds`, reworded, '"k"')).toEqual(
    first,
  );
});

test('another request under the same key is refused', async () => {
  const { account, table, path } = await casino.solo();
  await account.do(path, hand, 'k');
  expect(verdictOf(await account.post(path, { ...hand, clientSeed: 'other' }, 'k'))).toBe(
    '422 idempotency-key-reused',
  );
  expect(verdictOf(await account.post('/v1/shoes', { tableId: table.id }, 'k'))).toBe(
    '422 idempotency-key-reused',
  );
});

test('accounts have keys of their own, and operators share theirs', async () => {
  const [one, other] = [await casino.solo(), await casino.solo()];
  const rounds = [
    await one.account.do(one.path, hand, 'scope'),
    await other.account.do(other.path, hand, 'scope'),
    await operator.do(one.path, hand, 'scope'),
    await casino.as(SECOND_OPERATOR_KEY).do(one.path, hand, 'scope'),
  ];
  expect(rounds.map(({ round }) => round.number)).toEqual([1, 1, 2, 2]);
});

test('a refusal is not stored', async () => {
  const { account, path } = await casino.solo({}, { balance: 0 });
  expect(verdictOf(await account.post(path, hand, 'k'))).toBe('422 insufficient-funds');
  await operator.do(`/v1/accounts/${account.id}/transfers`, { kind: 'deposit', amount: 200 });
  expect(verdictOf(await account.post(path, hand, 'k'))).toBe('201');
});

test.each(['', '""', 'k'.repeat(256)])('the key %j is refused', async (key) => {
  const { body } = await operator.post('/v1/accounts', { id: 'unmade', currency: 'EUR' }, key);
  expect(body.errors[0].field).toBe('Idempotency-Key');
});
