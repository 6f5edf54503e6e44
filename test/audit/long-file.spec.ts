import { runCommand } from '../harness/instance.js';
import { textOf, useFiles } from './auditor.js';
import { forger, LoggedCasino } from './logged-casino.js';

const save = useFiles();

// From its thousandth line on, a file is parsed and hashed on a second thread.
describe('a long export', () => {
  const FAR = 2500;
  const casino = new LoggedCasino();
  for (let count = 0; count < 3000; count++) {
    casino.log({
      type: 'account-opened',
      accountId: `a${count}`,
      currency: 'EUR',
      wallet: 'internal',
      by: 'boss',
    });
  }
  const signedWith = (fields) =>
    textOf(
      forger.export(
        casino.records.map((record, index) => (index === FAR ? { ...record, ...fields } : record)),
      ),
    );
  const honest = signedWith({});
  const verify = (text) => runCommand(['verify', save('long', text), '--key', forger.verifierKey, '--json']);

  test('verifies, and counts every record', async () => {
    const { code, stdout } = await verify(honest);
    expect([code, JSON.parse(stdout).counts.records]).toEqual([0, 3001]);
  });

  test.each([
    ['a changed record', () => honest.replace('"a2499"', '"b2499"'), 1, 'not the records that were signed'],
    [
      'a key twice',
      () => honest.replace('"accountId":"a2499"', '"accountId":"x","accountId":"a2499"'),
      1,
      'a key twice',
    ],
    ['a signed record of the wrong shape', () => signedWith({ salt: 'none' }), 1, 'record.salt is'],
    ['a signed record that a guard refuses', () => signedWith({ accountId: 'a1' }), 1, 'already-exists'],
    ['a record of a later version', () => signedWith({ version: 3 }), 2, 'newer verifier'],
    ['a cut', () => honest.slice(0, -20), 1, 'Line 3002 is not JSON'],
  ])('fails with %s', async (_, make, exitCode, message) => {
    const { code, stdout, stderr } = await verify(make());
    expect([code, stdout + stderr]).toEqual([exitCode, expect.stringContaining(message)]);
  });
});
