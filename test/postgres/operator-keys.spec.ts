// The tests run each instance's comparisons by hand, so that they choose the order.
import { OperatorKeys } from '#api/auth/operator-keys';
import { secretsOf } from '../audit/sealed-facts.js';
import { runCommand, TEST_SETTINGS } from '../harness/instance.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';

describeOnPostgres('instances with different operator keys', () => {
  const casino = useCasino({ instances: 0 });
  const { masterKeys } = secretsOf(TEST_SETTINGS.BACCARAT_MASTER_KEY);
  let isDatabaseDown = false;
  const query = (text, values) =>
    isDatabaseDown ? Promise.reject(new Error('down')) : casino.sql(text, values);

  /** Starts an instance with one key, and returns a function that runs its comparisons. */
  async function startWith(name) {
    let step;
    const secrets = { masterKeys, operatorKeys: [{ name, key: `the secret of ${name}` }] };
    new OperatorKeys(secrets as never, { query } as never, { add: (loop) => ({ step } = loop) } as never);
    await step();
    return async (times) => {
      for (let count = 0; count < times; count++) await step();
    };
  }

  const liveNames = async () =>
    (await casino.sql('SELECT name FROM operator_key WHERE "endedAt" IS NULL ORDER BY name')).map(
      ({ name }) => name,
    );
  const letMinutePass = () =>
    casino.sql(`UPDATE operator_key SET "missedAt" = "missedAt" - interval '1 minute'`);

  beforeAll(() => runCommand(['upgrade'], casino.env));
  beforeEach(() => casino.sql('DELETE FROM operator_key'));

  test('keep both keys through an outage of the database', async () => {
    const [compareOld, compareNew] = [await startWith('old'), await startWith('new')];
    await compareNew(2);
    isDatabaseDown = true;
    await expect(compareNew(1)).rejects.toThrow('down');
    isDatabaseDown = false;
    await compareNew(3);
    expect(await liveNames()).toEqual(['new', 'old']);

    await compareOld(1);
    await compareNew(1);
    await letMinutePass();
    await compareNew(1);
    expect(await liveNames()).toEqual(['new', 'old']);
  });

  test('end the old key again, after an instance that was cut off has brought it back', async () => {
    const [compareOld, compareNew] = [await startWith('old'), await startWith('new')];
    await compareNew(3);
    expect(await liveNames()).toEqual(['new']);
    await compareOld(10);
    expect(await liveNames()).toEqual(['new', 'old']);
    await compareNew(4);
    expect(await liveNames()).toEqual(['new']);
  });
});
