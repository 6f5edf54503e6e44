import { SignJWT } from 'jose';
import { recordsOf } from '../audit/auditor.js';
import { secretsOf } from '../audit/sealed-facts.js';
import { OPERATOR_KEY, runCommand, SECOND_OPERATOR_KEY, TEST_SETTINGS } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const NEW_OPERATOR_KEY = 'operator-key-for-tests-only-0003';
const REPLACED = { BACCARAT_OPERATOR_KEY: `renamed:${OPERATOR_KEY},cashier:${NEW_OPERATOR_KEY}` };
const BOTH_MASTER_KEYS = { BACCARAT_MASTER_KEY: `${'22'.repeat(32)},${TEST_SETTINGS.BACCARAT_MASTER_KEY}` };

describeOnPostgres('the end of a token', () => {
  const casino = useCasino();
  const { operator } = casino;
  const [cashier, newCashier] = [casino.as(SECOND_OPERATOR_KEY), casino.as(NEW_OPERATOR_KEY)];
  const makeKey = async (name) => casino.as((await operator.do('/v1/keys', { name, scopes: ['play'] })).key);
  const statusesOf = (grants, instance?) =>
    Promise.all(
      grants.map(async ({ token }) => {
        const bettor = instance ? casino.as(token).at(instance) : casino.as(token);
        // On a busy machine, a new database connection can take too long.
        return eventually(async () => {
          const { status } = await bettor.get('/v1/tables');
          return status !== 503 && status;
        });
      }),
    );
  const expectToEnd = (grants) =>
    eventually(async () => (await statusesOf(grants)).every((status) => status === 401));

  let accountId, roundId;
  beforeAll(async () => {
    const { account, path } = await casino.solo();
    [accountId, roundId] = [account.id, (await account.do(path, { bets: [bet('tie', 100)] })).round.id];
  });

  const linkFrom = (key, name) => key.do(`/v1/rounds/${roundId}/links`, { accountId }, `${name}-link`);
  const statusOfLink = async ({ url }) =>
    (await casino.as(url.split('#token=')[1]).get('/v1/links/current')).status;

  /** Asks for a token, a session and that session's refresh, always under the same idempotency keys. */
  async function ask(key, name) {
    const session = await key.do('/v1/sessions', { accountId }, `${name}-launch`);
    const refreshed = await casino
      .as(session.token)
      .do(`/v1/sessions/${session.id}/refresh`, {}, `${name}-refresh`);
    return [session, refreshed, await key.do(`/v1/accounts/${accountId}/tokens`, {}, `${name}-token`)];
  }

  /** Repeats the two requests that a key can make after their tokens have ended. */
  const askAgain = async (key, name) => [
    await key.do('/v1/sessions', { accountId }, `${name}-launch`),
    await key.do(`/v1/accounts/${accountId}/tokens`, {}, `${name}-token`),
  ];

  test("a repeat's token ends with the key that sent the repeat", async () => {
    const first = await ask(operator, 'a');
    expect(await ask(operator, 'a')).toEqual(first);
    const repeated = await ask(await makeKey('repeater'), 'a');
    expect(repeated.map(({ expiresAt }) => expiresAt)).toEqual(first.map(({ expiresAt }) => expiresAt));
    expect(await statusesOf(repeated)).toEqual([200, 200, 200]);

    await operator.delete('/v1/keys/repeater');
    await expectToEnd(repeated);
    expect(await statusesOf(first)).toEqual([200, 200, 200]);
  });

  test("a repeat by a live key does not revive a revoked key's token", async () => {
    const first = await ask(await makeKey('first'), 'b');
    await operator.delete('/v1/keys/first');
    await expectToEnd(first);
    expect(await statusesOf(await askAgain(operator, 'b'))).toEqual([401, 401]);
  });

  test('an operator key ends when the last instance with its secret stops, and stays ended', async () => {
    // Release 0.2.0 signed these three claims for an operator key.
    const released = {
      token: await new SignJWT({ sub: accountId, epoch: 0, exp: Date.now() / 1000 + 3600 })
        .setProtectedHeader({ alg: 'HS256' })
        .sign(secretsOf(TEST_SETTINGS.BACCARAT_MASTER_KEY).activeKey.tokenKey),
    };
    const kept = await ask(operator, 'c');
    const old = [...(await ask(cashier, 'd')), ...(await ask(cashier, 'c')), released];

    const links = [await linkFrom(operator, 'c'), await linkFrom(cashier, 'd')];

    const [outdated] = casino.instances;
    const updated = await casino.addInstance(REPLACED);
    const fresh = await ask(newCashier.at(updated), 'e');
    for (const instance of [outdated, updated])
      expect(await statusesOf([...kept, ...old, ...fresh], instance)).toEqual(Array(13).fill(200));

    await outdated.stop();
    await expectToEnd(old);
    expect(await Promise.all(links.map(statusOfLink))).toEqual([200, 401]);
    expect(await statusesOf([...kept, ...fresh])).toEqual(Array(6).fill(200));
    expect((await operator.read(`/v1/sessions/${old[0].id}`)).status).toBe('ended');
    const ends = await eventually(async () => {
      const records = (await recordsOf(casino)).filter(
        ({ sessionId, cause }) => sessionId === old[0].id && cause,
      );
      return records.length > 0 && records;
    });
    expect(ends).toMatchObject([{ type: 'session-ended', cause: 'key-revoked' }]);

    // This plain restart puts the old key back, so it replaces the new one.
    await updated.stop();
    await casino.addInstance(BOTH_MASTER_KEYS);
    expect(await statusesOf([...fresh, ...old, ...(await askAgain(cashier, 'd'))])).toEqual(
      Array(12).fill(401),
    );
    expect(await statusesOf([...kept, ...(await ask(cashier, 'f'))])).toEqual(Array(6).fill(200));
  });

  test('a repeat after a change of the master key is recognised, and its token stays ended', async () => {
    const first = await ask(operator, 'g');
    const link = await linkFrom(operator, 'g');
    const rotation = await runCommand(['rotate', '--reason', 'A test'], {
      ...casino.env,
      ...BOTH_MASTER_KEYS,
    });
    expect(rotation.code).toBe(0);

    const repeated = await askAgain(operator, 'g');
    expect(repeated).toMatchObject([{ id: first[0].id }, { expiresAt: first[2].expiresAt }]);
    expect(await statusesOf([...first, ...repeated])).toEqual(Array(5).fill(401));
    const links = [link, await linkFrom(operator, 'g'), await linkFrom(operator, 'h')];
    expect(await Promise.all(links.map(statusOfLink))).toEqual([401, 401, 200]);
    await ask(operator, 'h');
    expect(await statusesOf(await ask(operator, 'h'))).toEqual([200, 200, 200]);
  });
});
