import { load } from '#api/writes/load';
import { download, keyOf, logged, recordsOf, verify } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';

const hand = { bets: [bet('player', 100)] };
const CURRENCIES = ['EUR', 'USD', 'GBP', 'JPY', 'CHF', 'SEK'];

describeOnPostgres("a person's accounts", () => {
  const { casino } = useCasinoWithWallet({ instances: 2 });
  const { operator } = casino;
  const addBrand = useBrands(casino);
  const pathOf = ({ id }) => `/v1/accounts/${id}`;
  const setStatus = async (key, account, status) => verdictOf(await key.patch(pathOf(account), { status }));
  const erase = async (key, account) => verdictOf(await key.delete(`${pathOf(account)}/external-id`));
  const statusesOf = (...accounts) =>
    Promise.all(accounts.map(async (account) => (await operator.read(pathOf(account))).status));

  let north;
  beforeAll(async () => (north = await addBrand()));

  test('are suspended together, new ones too, and apart from those of other brands', async () => {
    const externalId = 'together';
    const [euros, dollars] = [
      await north.launch({ externalId }),
      await north.launch({ externalId, currency: 'USD' }),
    ];
    const ofHouse = await operator.do('/v1/accounts', { externalId, currency: 'EUR' });
    expect(await setStatus(north.key, dollars, 'suspended')).toBe('200');
    const launched = await north.launch({ externalId, currency: 'GBP' });
    const opened = await north.key.do('/v1/accounts', { externalId, currency: 'JPY' });
    expect(opened.status).toBe('suspended');
    expect(await statusesOf(euros, launched, ofHouse)).toEqual(['suspended', 'suspended', 'active']);
    const { path } = await casino.dealerRound();
    expect(verdictOf(await euros.post(`${path}/bets`, hand))).toBe('422 account-suspended');

    expect(await setStatus(north.key, launched, 'active')).toBe('200');
    expect(await statusesOf(euros, dollars, launched, opened)).toEqual(Array(4).fill('active'));
  });

  test.each([
    ['first', () => [operator, north.key]],
    ['after the brand', () => [north.key, operator]],
  ])('stay suspended until the house says otherwise, if it suspended them %s', async (externalId, keysOf) => {
    const euros = await north.launch({ externalId });
    for (const key of keysOf()) expect(await setStatus(key, euros, 'suspended')).toBe('200');
    const dollars = await north.launch({ externalId, currency: 'USD' });
    for (const account of [euros, dollars]) {
      expect(await setStatus(north.key, account, 'active')).toBe('403 forbidden');
      expect(await erase(north.key, account)).toBe('403 forbidden');
    }
    expect(await erase(operator, euros)).toBe('204');
    expect(await setStatus(north.key, dollars, 'active')).toBe('403 forbidden');

    expect(await setStatus(operator, dollars, 'active')).toBe('200');
    expect(await setStatus(north.key, dollars, 'suspended')).toBe('200');
    expect(await setStatus(north.key, dollars, 'active')).toBe('200');
    expect(await erase(north.key, dollars)).toBe('204');
  });

  test('are all suspended when launches race the suspension on two instances', async () => {
    for (let turn = 0; turn < 10; turn++) {
      const externalId = `racing-${turn}`;
      const first = await north.launch({ externalId });
      const launches = CURRENCIES.slice(1).map((currency) => north.launch({ externalId, currency }));
      expect(await setStatus(operator.at(casino.instances[1]), first, 'suspended')).toBe('200');
      expect(await statusesOf(first, ...(await Promise.all(launches)))).toEqual(Array(6).fill('suspended'));
    }
  });

  test('cannot be erased between a cancel and the deal, and an erasure ends their tokens', async () => {
    const terms = { externalId: 'cancelling', walletToken: 'a login', returnUrl: 'https://north.example/' };
    const [bettor, { path }] = [await north.launch(terms), await casino.dealerRound()];
    const { token } = await north.key.do(`${pathOf(bettor)}/tokens`);
    const { bets } = await bettor.do(`${path}/bets`, hand);
    await bettor.do(`/v1/bets/${bets[0].id}/cancel`);
    await bettor.do(`/v1/sessions/${bettor.sessionId}/end`);
    await north.wallet.quiet(bettor);
    expect(await erase(north.key, bettor)).toBe('409 account-busy');

    await operator.do(`${path}/deal`);
    await north.wallet.quiet(bettor);
    expect(north.wallet.callsOf(bettor, 'credit').at(-1)).toMatchObject({
      roundClosed: true,
      externalId: 'cancelling',
      walletToken: 'a login',
    });
    expect(await erase(north.key, bettor)).toBe('204');
    expect(verdictOf(await casino.as(token).get('/v1/tables'))).toBe('401 unauthenticated');
    expect((await operator.read(`/v1/sessions/${bettor.sessionId}`)).returnUrl).toBeNull();
  });

  test("keep an ended session's walletToken only while a wallet call can need it", async () => {
    const launch = () => north.launch({ walletToken: 'a login' });
    const end = ({ sessionId }) => operator.do(`/v1/sessions/${sessionId}/end`);
    const hasToken = async ({ sessionId }) =>
      (await casino.sql('SELECT FROM session WHERE id = $1 AND "sealedWalletToken" IS NOT NULL', [sessionId]))
        .length > 0;
    async function waitForSweep() {
      const idle = await launch();
      await end(idle);
      await eventually(async () => !(await hasToken(idle)));
    }

    const [bettor, active, { path }] = [await launch(), await launch(), await casino.dealerRound()];
    await bettor.do(`${path}/bets`, hand);
    await end(bettor);
    await waitForSweep();
    expect(await hasToken(bettor)).toBe(true);

    const release = north.wallet.hold(bettor, 'credit');
    await operator.do(`${path}/deal`);
    await waitForSweep();
    expect(await hasToken(bettor)).toBe(true);

    release();
    await eventually(async () => !(await hasToken(bettor)));
    expect(await hasToken(active)).toBe(true);
  });

  test('are revoked and erased without loading their ended sessions', async () => {
    const launch = () => north.launch({ externalId: 'returning', returnUrl: 'https://north.example/' });
    const [ended, active] = [await launch(), await launch()];
    await operator.do(`/v1/sessions/${ended.sessionId}/end`);
    const { state } = await load(
      (text, values) => casino.sql(text, values),
      [{ of: 'sessions', accountId: active.id }],
      [],
    );
    expect(state.all('session').map(({ id }) => id)).toEqual([active.sessionId]);
  });

  test('leave a log that verifies, with a record for each account', async () => {
    await logged(casino);
    const report = await verify(await download(casino.auditor, '/v1/audit/export'), await keyOf(casino));
    expect(report).toMatchObject({ ok: true, failures: [] });
    const count = async (type) => (await recordsOf(casino)).filter((record) => record.type === type).length;
    expect(await count('suspension-upheld')).toBe(1);
    expect(await count('account-status')).toBe(8 + 2 * 5 + 10 * 6);
  });
});
