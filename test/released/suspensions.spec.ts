import { eventually } from '../harness/processes.js';
import { SECOND_OPERATOR_KEY, OPERATOR_KEY } from '../harness/instance.js';
import { verdictOf } from '../support/caller.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';
import { HOLDS, today, useRelease } from './builds.js';
import { RELEASES } from './releases.js';
import { exportLog } from './scenario.js';

describeOnPostgres('suspensions and sessions that 0.2.0 stored', () => {
  const release = useRelease(RELEASES.find(({ version }) => version === '0.2.0'));
  const casino = useCasino({ instances: 0 });
  const { operator } = casino;
  const pathOf = ({ id }) => `/v1/accounts/${id}`;
  const persons = {};
  let north, kept, orphaned, ended;

  beforeAll(async () => {
    const old = await release.join(casino);
    await operator.do('/v1/brands', { id: 'north' });
    north = casino.as(
      (await operator.do('/v1/keys', { name: 'lobby', scopes: ['read', 'play'], brandId: 'north' })).key,
    );
    for (const [externalId, key] of Object.entries({ byHouse: operator, byBrand: north })) {
      const suspended = await north.do('/v1/accounts', { externalId, currency: 'EUR' });
      persons[externalId] = await north.do('/v1/accounts', { externalId, currency: 'USD' });
      await key.change(pathOf(suspended), { status: 'suspended' });
    }
    const launch = (key) =>
      key.do('/v1/sessions', { externalId: 'playing', currency: 'EUR', walletToken: 'a login' });
    [kept, orphaned, ended] = [
      await launch(operator),
      await launch(casino.as(SECOND_OPERATOR_KEY)),
      await launch(operator),
    ];
    await operator.do(`/v1/sessions/${ended.id}/end`);
    await old.stop();
    await casino.addInstance({ BACCARAT_OPERATOR_KEY: `pit-boss:${OPERATOR_KEY}` });
  }, 300_000);

  test("reach the person's other accounts, and remain the house's or the brand's", async () => {
    for (const account of Object.values(persons))
      expect((await north.read(pathOf(account))).status).toBe('suspended');
    expect(verdictOf(await north.patch(pathOf(persons.byHouse), { status: 'active' }))).toBe('403 forbidden');
    expect(verdictOf(await north.patch(pathOf(persons.byBrand), { status: 'active' }))).toBe('200');
    await exportLog(casino);
    expect(await today.verify(casino, '--database')).toMatchObject(HOLDS);
  });

  test('end with their operator key, and then lose their walletToken', async () => {
    const holders = () => casino.sql('SELECT id FROM session WHERE "sealedWalletToken" IS NOT NULL');
    await eventually(async () => (await holders()).length === 1);
    expect(await holders()).toEqual([{ id: kept.id }]);
    expect(verdictOf(await casino.as(kept.token).get('/v1/tables'))).toBe('200');
    expect(verdictOf(await casino.as(orphaned.token).get('/v1/tables'))).toBe('401 unauthenticated');
  });
});
