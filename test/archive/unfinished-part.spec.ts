import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ParquetFile, readRows } from '../../apps/cli/src/archive/rows/parquet-file.js';
import { selectCallsById } from '../../apps/cli/src/archive/rows/select-rows.js';
import { keyOf } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { endProcess, eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { useFolders } from '../watch/watching.js';
import { startHeldRun } from './held-run.js';
import { archiveBefore, avoidMidnight, timeBetween } from './run-archive.js';

const NEW_ID = '019b76da-a800-7000-8000-000000000000';
const NOT_AS_STORED = /which the database lacks or has with other values/;

describeOnPostgres('a part whose files were stored but not listed', () => {
  avoidMidnight();
  const { casino, wallet } = useCasinoWithWallet();
  const { operator } = casino;
  const folder = useFolders()();
  const manifestPath = join(folder, 'manifest.json');
  const readManifest = () => JSON.parse(readFileSync(manifestPath, 'utf8'));
  const archiveArgs = (before) => ['archive', '--before', before, '--to', folder, '--allow-recent'];
  const storedCallIds = () => casino.sql('SELECT id FROM wallet_transaction ORDER BY id');
  const readCall = async (id) => (await selectCallsById((text, values) => casino.sql(text, values), [id]))[0];

  /** Plays a round whose credit the wallet never takes, and returns the credit's id. */
  async function playWithStuckCredit(accountId) {
    await casino.account({ id: accountId, wallet: 'operator' });
    wallet.misbehave({ id: accountId }, 'credit', { fail: true });
    await operator.do('/v1/rounds', { tableId: 'solo', accountId, bets: [bet('player', 100)] });
    const find = `SELECT id FROM wallet_transaction WHERE kind = 'credit' AND "accountId" = $1`;
    return (await casino.sql(find, [accountId]))[0].id;
  }

  const resolve = (id) =>
    eventually(() => operator.do(`/v1/wallet-transactions/${id}/resolve`, { reason: 'Paid' }));

  const confirm = (id, time = new Date().toISOString()) =>
    casino.sql(
      `UPDATE wallet_transaction SET status = 'confirmed', "wasResolved" = true, "finishedAt" = $2 WHERE id = $1`,
      [id, time],
    );

  /** Leaves the files of a new part in the archive, and returns the manifest's files as they would have been listed. */
  async function storeWithoutListing(before) {
    // No lock can hold a run between its last file and the listing. So it is killed just after, and the listing is undone.
    const run = await startHeldRun(casino, 'SELECT FROM installation FOR NO KEY UPDATE', archiveArgs(before));
    await endProcess(run.child, 'SIGKILL');
    await run.release();
    const { parts, files, ...rest } = readManifest();
    const unfinished = parts.pop();
    const listed = files.filter(({ part }) => part !== unfinished.number);
    writeFileSync(manifestPath, JSON.stringify({ ...rest, parts, files: listed, unfinished }));
    return files;
  }

  async function expectFinished(before, files) {
    await archiveBefore(casino, before, folder);
    expect(readManifest().files).toEqual(files);
    const verify = ['verify', '--archive', folder, '--key', await keyOf(casino)];
    expect(await runCommand(verify, casino.env)).toMatchObject({ code: 0 });
  }

  beforeAll(() => casino.table('solo', {}, { id: 'solo' }));

  test('keeps a file whose only wallet call has moved to a later period', async () => {
    const creditId = await playWithStuckCredit('wes');
    await archiveBefore(casino, await timeBetween(casino), folder);
    await resolve(creditId);
    const before = await timeBetween(casino);
    const files = await storeWithoutListing(before);
    expect(files.at(-1)).toMatchObject({ path: expect.stringMatching(/^wallet-/), part: 2, count: 1 });

    await confirm(creditId);
    await expectFinished(before, files);
  });

  describe('with a file of wallet calls that was changed meanwhile', () => {
    let before, files, path, original, laterCall, resolvedCall;
    let stillResolvedId, otherResolvedId, confirmedLaterId;

    beforeAll(async () => {
      const creditId = await playWithStuckCredit('uma');
      await resolve(creditId);
      resolvedCall = await readCall(creditId);
      await resolve((otherResolvedId = await playWithStuckCredit('val')));
      await resolve((stillResolvedId = await playWithStuckCredit('yan')));
      await resolve((confirmedLaterId = await playWithStuckCredit('zoe')));
      before = await timeBetween(casino);
      files = await storeWithoutListing(before);
      ({ path } = files.findLast((file) => file.path.startsWith('wallet-')));
      original = readFileSync(join(folder, path));
      await confirm(confirmedLaterId);
      await playWithStuckCredit('xia');
      const [debit] = await casino.sql(
        `SELECT id FROM wallet_transaction WHERE kind = 'debit' AND "accountId" = 'xia'`,
      );
      laterCall = await readCall(debit.id);
    });

    const rowOf = (rows, id) => rows.find((row) => row.id === id);

    test.each([
      [
        'a wrong copy before the true row',
        (rows) => {
          const row = rowOf(rows, stillResolvedId);
          const finishedAt = new Date(Date.parse(row.finishedAt) - 1).toISOString();
          rows.splice(rows.indexOf(row), 0, { ...row, amount: 1_000_000, finishedAt });
        },
        /is doubled/,
      ],
      ['an unknown call', (rows) => (rows.at(-1).id = NEW_ID), NOT_AS_STORED],
      ['an id that is no UUID', (rows) => (rows.at(-1).id = 'x'), NOT_AS_STORED],
      [
        'a later call that was never resolved by hand',
        (rows) => rows.push({ ...laterCall, status: 'resolved', finishedAt: rows.pop().finishedAt }),
        NOT_AS_STORED,
      ],
      ['a changed call', (rows) => rowOf(rows, stillResolvedId).amount++, NOT_AS_STORED],
      ['a changed call that has moved', (rows) => rowOf(rows, confirmedLaterId).amount++, NOT_AS_STORED],
      [
        'a missing call',
        (rows) => rows.splice(rows.indexOf(rowOf(rows, stillResolvedId)), 1),
        /lacks the wallet transaction/,
      ],
    ])('refuses %s, names the file, and deletes nothing', async (_, edit, message) => {
      const rows = [];
      for await (const group of readRows('wallet_transaction', original)) rows.push(...group);
      edit(rows);
      const file = new ParquetFile('wallet_transaction');
      await file.add(rows);
      writeFileSync(join(folder, path), await file.finish());
      const [manifest, ids] = [readManifest(), await storedCallIds()];

      const { code, stderr } = await runCommand(archiveArgs(before), casino.env);
      expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
      expect(stderr).toContain(path);
      expect([readManifest(), await storedCallIds()]).toEqual([manifest, ids]);
    });

    test('finishes once the file is right again', async () => {
      writeFileSync(join(folder, path), original);
      await expectFinished(before, files);
    });

    test.each([
      ['an earlier part', () => [stillResolvedId, readManifest().parts.at(-2).from]],
      ['its own period', () => [otherResolvedId, readManifest().parts.at(-1).from]],
      ['the moment of its resolution', () => [resolvedCall.id, resolvedCall.finishedAt]],
    ])('once it is listed, it passes a confirmation that a wrong clock dates into %s', async (_, choose) => {
      const [id, time] = choose();
      const restore = ['archive', 'restore', '--since', '2020-01-01', '--from', folder];
      expect(await runCommand(restore, casino.env)).toMatchObject({ code: 0 });
      await confirm(id, time);
      await expectFinished(before, files);
      expect(await storedCallIds()).toContainEqual({ id });
    });
  });

  test('is refused if a wrong clock dates a confirmation into it, and is written anew once its files are removed', async () => {
    const creditId = await playWithStuckCredit('tom');
    await resolve(creditId);
    const before = await timeBetween(casino);
    const files = await storeWithoutListing(before);
    const { unfinished } = readManifest();
    await confirm(creditId, unfinished.from);

    const { code, stderr } = await runCommand(archiveArgs(before), casino.env);
    expect([code, stderr]).toEqual([2, expect.stringMatching(NOT_AS_STORED)]);
    expect(await storedCallIds()).toContainEqual({ id: creditId });

    for (const { path, part } of files) if (part === unfinished.number) rmSync(join(folder, path));
    await archiveBefore(casino, before, folder);
    expect(await storedCallIds()).not.toContainEqual({ id: creditId });
  });
});
