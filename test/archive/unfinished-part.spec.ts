import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { endProcess, eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { useFolders } from '../watch/watching.js';
import { startHeldRun } from './held-run.js';
import { archiveBefore, avoidMidnight, timeBetween } from './run-archive.js';

describeOnPostgres('a part whose files were stored but not listed', () => {
  avoidMidnight();
  const { casino, wallet } = useCasinoWithWallet();
  const { operator } = casino;
  const folder = useFolders()();
  const manifestPath = join(folder, 'manifest.json');
  const readManifest = () => JSON.parse(readFileSync(manifestPath, 'utf8'));

  test('keeps a file whose only wallet call has moved to a later period', async () => {
    await casino.account({ id: 'wes', wallet: 'operator' });
    await casino.table('solo', {}, { id: 'solo' });
    wallet.misbehave({ id: 'wes' }, 'credit', { fail: true });
    await operator.do('/v1/rounds', { tableId: 'solo', accountId: 'wes', bets: [bet('player', 100)] });
    await archiveBefore(casino, await timeBetween(casino), folder);
    const [credit] = await casino.sql(`SELECT id FROM wallet_transaction WHERE kind = 'credit'`);
    await eventually(() => operator.do(`/v1/wallet-transactions/${credit.id}/resolve`, { reason: 'Paid' }));
    const before = await timeBetween(casino);

    // No lock can hold a run between its last file and the listing. So it is killed just after, and the listing is undone.
    const args = ['archive', '--before', before, '--to', folder, '--allow-recent'];
    const run = await startHeldRun(casino, 'SELECT FROM installation FOR NO KEY UPDATE', args);
    await endProcess(run.child, 'SIGKILL');
    await run.release();
    const { parts, files, ...rest } = readManifest();
    expect(files.at(-1)).toMatchObject({ path: expect.stringMatching(/^wallet-/), part: 2, count: 1 });
    const unlisted = {
      parts: [parts[0]],
      files: files.filter(({ part }) => part === 1),
      unfinished: parts[1],
    };
    writeFileSync(manifestPath, JSON.stringify({ ...rest, ...unlisted }));

    await casino.sql(
      `UPDATE wallet_transaction SET status = 'confirmed', "wasResolved" = true, "finishedAt" = now() WHERE id = $1`,
      [credit.id],
    );
    await archiveBefore(casino, before, folder);
    expect(readManifest().files).toEqual(files);
    const verify = ['verify', '--archive', folder, '--key', await keyOf(casino)];
    expect(await runCommand(verify, casino.env)).toMatchObject({ code: 0 });
  });
});
