import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { checkpointOf, download, keyOf, logged, recordsOf, useFiles } from '../audit/auditor.js';
import { CLI, Instance, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const [OLD, NEW] = ['11'.repeat(32), '22'.repeat(32)];
const BOTH = { BACCARAT_MASTER_KEY: `${NEW}, ${OLD}` };
const ROTATE = ['rotate', '--reason', 'It may have leaked'];
const hand = { bets: [bet('player', 100)] };

describeOnPostgres('changing the master key', () => {
  const casino = useCasino();
  const { operator } = casino;
  const save = useFiles();
  const signaturesIn = (checkpoint) => checkpoint.split('\n\n')[1].trim().split('\n').length;
  let solo, shared, oldKey, newKey, kept, oldExport, outdated, rounds, walletSecrets;

  test('with both keys set, instances play beside one that has only the old', async () => {
    solo = await casino.solo();
    shared = await casino.dealerRound();
    await solo.account.do(`${shared.path}/bets`, hand);
    const brand = {
      id: 'north',
      walletUrl: 'http://127.0.0.1:9/',
      walletSecrets: [`whsec_${'A'.repeat(32)}`],
    };
    await operator.do('/v1/brands', brand);
    await logged(casino);
    oldKey = await keyOf(casino);
    kept = save('kept.txt', await checkpointOf(casino));
    oldExport = save('old.ndjson', await download(casino.auditor, '/v1/audit/export'));
    [walletSecrets] = await casino.sql('SELECT "sealedWalletSecrets" FROM brand');

    const both = await Promise.all([casino.addInstance(BOTH), casino.addInstance(BOTH)]);
    outdated = casino.instances[0];
    casino.instances.reverse();
    const shoe = await solo.account.at(both[0]).do('/v1/shoes', { tableId: solo.table.id });
    expect(verdictOf(await solo.account.at(outdated).post(`/v1/shoes/${shoe.id}/rounds`, hand))).toBe('201');
    solo.shoe = shoe;
  });

  test('the command needs two keys', async () => {
    const { code, stderr } = await runCommand(ROTATE, casino.env);
    expect([code, stderr]).toEqual([2, expect.stringContaining('NEW,OLD')]);
  });

  test('killed and run again under play, it loses no round', async () => {
    const env = { ...casino.env, ...BOTH };
    const acknowledged = [];
    let isPlaying = true;
    const play = async (instance) => {
      const { id: accountId } = await casino.account({ balance: 10_000_000 });
      while (isPlaying) {
        const shoe = await operator.at(instance).post('/v1/shoes', { tableId: solo.table.id, accountId });
        for (let status = shoe.status; status === 201 && isPlaying;) {
          const response = await operator.at(instance).post(`/v1/shoes/${shoe.body.id}/rounds`, hand);
          status = response.status;
          if (status === 201) acknowledged.push(response.body.round);
        }
      }
      return { id: accountId };
    };
    const playing = Promise.all(casino.instances.slice(0, 2).map(play));

    const first = spawn(process.execPath, [CLI, ...ROTATE], { env, stdio: 'ignore' });
    await eventually(
      async () =>
        (await casino.sql('SELECT FROM installation WHERE "previousKeyCheck" IS NOT NULL')).length > 0,
    );
    first.kill('SIGKILL');
    await once(first, 'exit');
    await expect(Instance.start({ ...casino.env, BACCARAT_MASTER_KEY: NEW })).rejects.toThrow(
      'did not finish',
    );
    const { code, stdout } = await runCommand(ROTATE, env);
    isPlaying = false;
    await expectBooksToBalance(casino, await playing);

    newKey = stdout.trim().split('\n').at(-1);
    expect([code, newKey]).toEqual([0, await keyOf(casino)]);
    expect(newKey.split('+')[0]).toBe(oldKey.split('+')[0]);
    rounds = await operator.list(`/v1/rounds?tableId=${solo.table.id}`);
    expect(acknowledged.length).toBeGreaterThan(0);
    expect(rounds).toEqual(expect.arrayContaining(acknowledged));
    expect(signaturesIn(await checkpointOf(casino))).toBe(2);
    expect((await runCommand(ROTATE, env)).stdout).toMatch(/in force already/);
  }, 300_000);

  test('live shoes and tokens have ended, and an instance without the new key changes nothing', async () => {
    expect((await operator.read(`/v1/shoes/${solo.shoe.id}`)).finish).toMatchObject({ cause: 'rotation' });
    expect(verdictOf(await solo.account.get('/v1/accounts'))).toBe('401 unauthenticated');
    expect(verdictOf(await operator.at(outdated).post(`${shared.path}/deal`))).toBe('503 unavailable');
    expect(verdictOf(await casino.nobody.at(outdated).get('/health/ready'))).toBe('503 unavailable');
    expect(await casino.sql('SELECT "sealedWalletSecrets" FROM brand')).not.toEqual([walletSecrets]);
  });

  test('the new key alone deals the open round, and everything verifies', async () => {
    await Promise.all(casino.instances.map((instance) => instance.kill()));
    await casino.addInstance({ BACCARAT_MASTER_KEY: NEW });
    expect(await operator.do(`${shared.path}/deal`)).toMatchObject({ status: 'settled' });
    expect((await operator.read(`/v1/shoes/${shared.round.shoeId}`)).finish).toMatchObject({
      cause: 'rotation',
    });
    await logged(casino);

    const records = await recordsOf(casino);
    expect(records.filter(({ type }) => type === 'master-key-rotated')).toMatchObject([
      { previousVerifierKey: oldKey, verifierKey: newKey },
    ]);
    // Once for each setting of the keys, though two instances started with both.
    expect(records.filter(({ type }) => type === 'service-started')).toMatchObject(
      Array(3).fill({ operatorKeyNames: ['pit-boss', 'cashier'], auditorKeyNames: ['auditor'] }),
    );
    expect(await casino.sql('SELECT FROM set_aside')).toEqual([]);

    const env = { DATABASE_URL: casino.databaseUrl, BACCARAT_MASTER_KEY: NEW };
    const verdicts = [
      await runCommand(['verify', '--database', '--key', newKey, '--key', oldKey, '--since', kept], env),
      await runCommand(['verify', oldExport, '--key', oldKey]),
    ];
    expect(verdicts).toMatchObject([
      { stdout: expect.stringMatching(/^OK/) },
      { stdout: expect.stringMatching(/^OK/) },
    ]);
  });
});
