import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { LogKey } from '#api/audit/log-key';
import { Secrets } from '#api/secrets/secrets';
import { describeFailure, eventsOfSummary } from '#audit-log';
import { signManifest } from '../../apps/cli/src/archive/manifest-file.js';
import { sha256Of, tableOfPath } from '../../apps/cli/src/archive/manifest.js';
import { ParquetFile, readRows } from '../../apps/cli/src/archive/rows/parquet-file.js';
import { verifyArchive } from '../../apps/cli/src/archive/verify/verify-archive.js';
import { verifyPart } from '../../apps/cli/src/archive/verify/verify-part.js';
import { checkpointOf, keyOf, linesOf, logged, recordsOf, textOf, useFiles } from '../audit/auditor.js';
import { usePlayedCasino } from '../audit/scenario.js';
import { runCommand } from '../harness/instance.js';
import { describeOnPostgres } from '../support/casino.js';
import { avoidMidnight } from './run-archive.js';

const NEW_ID = '019b76da-a800-7000-8000-000000000000';

/** A copy of an archive that a test damages. Each method returns the path of the file that it damaged. */
class ArchiveCopy {
  manifest;

  constructor(readonly folder) {
    this.manifest = JSON.parse(this.read('manifest.json').toString());
  }

  read = (path) => readFileSync(join(this.folder, path));

  /** The path of a part's file in a folder, such as `bets`. */
  pathOf = (folder, part) =>
    this.manifest.files.find((file) => file.part === part && file.path.startsWith(`${folder}/`)).path;

  write(path, bytes) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), bytes);
    return path;
  }

  remove(path) {
    rmSync(join(this.folder, path));
    return path;
  }

  swap(first, second) {
    const bytes = this.read(first);
    return [this.write(first, this.read(second)), this.write(second, bytes)];
  }

  editManifest(edit) {
    edit(this.manifest);
    return this.write('manifest.json', JSON.stringify(this.manifest));
  }

  fitManifest() {
    this.editManifest(({ files }) => {
      for (const file of files) {
        const bytes = this.read(file.path);
        Object.assign(file, { bytes: bytes.length, sha256: sha256Of(bytes) });
      }
    });
  }

  editLog(part, edit) {
    const path = this.pathOf('log', part);
    const lines = linesOf(gunzipSync(this.read(path)).toString());
    edit(lines);
    return this.write(path, gzipSync(textOf(lines)));
  }

  async rowsOf(path) {
    const rows = [];
    for await (const group of readRows(tableOfPath(path), this.read(path))) rows.push(...group);
    return rows;
  }

  async editRows(folder, part, edit) {
    const path = this.pathOf(folder, part);
    const rows = await this.rowsOf(path);
    edit(rows);
    const file = new ParquetFile(tableOfPath(path));
    // Each row gets a row group of its own, so that the comparison has to cross from one to the next.
    for (const row of rows) {
      await file.add([row]);
      await file['writeGroup']();
    }
    return this.write(path, await file.finish());
  }

  moveToDay(folder, part, day) {
    const path = this.pathOf(folder, part);
    const moved = this.write(path.replace(/day=[^/]+/, `day=${day}`), this.read(path));
    this.editManifest(({ files }) => (files.find((file) => file.path === path).path = moved));
    return [this.remove(path), moved];
  }
}

const inRows = (folder, part, edit) => (copy) => copy.editRows(folder, part, edit);
const inLog = (part, edit) => (copy) => copy.editLog(part, edit);
const lineOf = (lines, type) => lines.find(({ record, proof }) => record?.type === type && !proof);
const removeLine = (lines, isWanted) => lines.splice(lines.findIndex(isWanted), 1);

// Part 1 ends in a cut-card shoe, part 2 among the bets of a shared round, and part 3 after all play.
const DAMAGES = [
  ['a changed byte', (copy) => copy.write(copy.pathOf('bets', 2), 'PAR1'), /was changed or damaged/],
  ['a missing Parquet file', (copy) => copy.remove(copy.pathOf('ledger', 1)), /is missing/],
  ['a missing export', (copy) => copy.remove(copy.pathOf('log', 2)), /is missing/],
  ['a missing manifest', (copy) => copy.remove('manifest.json'), /is missing/],
  ['a manifest that is cut off', (copy) => copy.write('manifest.json', '{'), /is not JSON/],
  [
    'a doubled file',
    (copy) => copy.write('bets/day=2026-01-01/copy.parquet', copy.read(copy.pathOf('bets', 1))),
    /does not list it/,
  ],
  ['swapped files', (copy) => copy.swap(copy.pathOf('log', 1), copy.pathOf('log', 3)), /was changed/],
  ['reordered parts', (copy) => copy.editManifest(({ parts }) => parts.reverse()), /in the place of part 1/],
];

/** These are found although the manifest was fitted to them. */
const FITTED_DAMAGES = [
  [
    'swapped exports',
    (copy) => copy.swap(copy.pathOf('log', 1), copy.pathOf('log', 3)),
    /not the export of part/,
  ],
  ['swapped rows', (copy) => copy.swap(copy.pathOf('bets', 1), copy.pathOf('bets', 2)), /row 1 has id/],
  [
    'a file of another day',
    (copy) => copy.moveToDay('rounds', 2, '2020-01-01'),
    /missing, although.*one more/s,
  ],
  ['no Parquet', (copy) => copy.write(copy.pathOf('rounds', 1), 'PAR1'), /cannot be read/],
  ['no gzip', (copy) => copy.write(copy.pathOf('log', 1), 'text'), /cannot be unpacked/],
  [
    'a changed record',
    inLog(3, (lines) => (lineOf(lines, 'transfer').record.by = 'x')),
    /not the records that were signed/,
  ],
  [
    'a changed overlap',
    inLog(2, (lines) => (lines.find((line) => line.record && !line.proof).record.salt = '0'.repeat(32))),
    /differs from that of log/,
  ],
  ['a missing record', inLog(1, (lines) => lines.splice(5, 1)), /Expected record 4 here/],
  [
    'missing context',
    inLog(3, (lines) => removeLine(lines, ({ record }) => record?.type === 'round-opened')),
    /No record before this one/,
  ],
  [
    'a wrong proof',
    inLog(2, (lines) => lines.find(({ proof }) => proof).proof.reverse()),
    /Its proof does not lead/,
  ],
  ['a changed payout', inRows('settlements', 2, (rows) => rows[0].payout++), /row 1 has payout/],
  ['a changed derived stake', inRows('settlements', 3, (rows) => rows[0].stake++), /row 1 has stake/],
  [
    'a changed derived status',
    inRows('bets', 1, (rows) => (rows[1].status = 'refunded')),
    /row 2 has status/,
  ],
  ["an older account's brand", inRows('ledger', 3, (rows) => (rows[0].brandId = 'x')), /row 1 has brandId/],
  [
    'a debit of an internal wallet',
    inRows('bets', 1, (rows) => (rows[0].debitId = NEW_ID)),
    /row 1 has debitId/,
  ],
  ['a missing last row', inRows('ledger', 1, (rows) => rows.pop()), /lacks the rows after/],
  ['a doubled last row', inRows('rounds', 3, (rows) => rows.push(rows.at(-1))), /one more than the log/],
  ['reordered rows', inRows('ledger', 2, (rows) => rows.reverse()), /row 1 has id/],
  [
    'a changed debit',
    inRows('wallet-transactions', 1, (rows) => rows.find(({ kind }) => kind === 'debit').amount++),
    /not the confirmed debit of 1100/,
  ],
  [
    'a doubled wallet transaction',
    inRows('wallet-transactions', 1, (rows) => rows.push(rows.at(-1))),
    /is doubled/,
  ],
  [
    'a wallet transaction that is doubled with another time',
    inRows('wallet-transactions', 1, (rows) => {
      const last = rows.at(-1);
      rows.push({ ...last, finishedAt: new Date(Date.parse(last.finishedAt) + 1).toISOString() });
    }),
    /is doubled/,
  ],
  [
    'reordered wallet transactions',
    inRows('wallet-transactions', 1, (rows) => rows.reverse()),
    /out of order/,
  ],
  [
    'a wrong count',
    (copy) => {
      copy.editManifest(({ files }) => files[1].count++);
      return copy.manifest.files[1].path;
    },
    /Its count is/,
  ],
];

describeOnPostgres('verify --archive', () => {
  avoidMidnight();
  const { casino, played } = usePlayedCasino({ inSteps: true });
  const save = useFiles();
  const folder = join(save.folder, 'archive');
  let key,
    kept,
    ledger,
    earlierManifest,
    copies = 0;

  async function archive(before, env = {}) {
    const args = ['archive', '--before', before, '--to', folder, '--allow-recent'];
    expect(await runCommand(args, { ...casino.env, ...env })).toMatchObject({ code: 0 });
  }

  async function verify(url, ...args) {
    const { code, stdout, stderr } = await runCommand(['verify', '--archive', url, '--json', ...args]);
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  }

  function copyArchive() {
    const target = join(save.folder, `copy-${++copies}`);
    cpSync(folder, target, { recursive: true });
    return new ArchiveCopy(target);
  }

  beforeAll(async () => {
    [key, kept] = [await keyOf(casino), save('kept.txt', await checkpointOf(casino))];
    const records = await recordsOf(casino);
    const cuts = [
      records.filter(({ tableId, type }) => tableId === 'yen' && type === 'solo-round')[2].at,
      records.find(({ type, roundId }) => type === 'bet-cancelled' && roundId === played.sharedRound.id).at,
    ];
    ledger = await casino.sql(
      `SELECT currency, (-sum(amount) FILTER (WHERE kind = 'stake'))::text AS stakes,
         coalesce(sum(amount) FILTER (WHERE kind = 'payout'), 0)::text AS payouts
       FROM ledger_entry JOIN account ON account.id = "accountId" GROUP BY 1 ORDER BY 1`,
    );
    for (const cut of cuts) await archive(cut);
    earlierManifest = new ArchiveCopy(folder).manifest;
    await logged(casino);
    const before = new Date().toISOString();
    // This lies in the last export's range, but belongs to a later part.
    await casino.operator.do('/v1/accounts/ann/transfers', { kind: 'deposit', amount: 77 });
    await archive(before);
  });

  test('passes, with the totals of the archived rows, and proves a kept checkpoint', async () => {
    const summary = await verify(folder, '--key', key, '--since', kept);
    expect(summary).toMatchObject({ code: 0, kind: 'archive', failures: [], totals: ledger });
    expect(summary.totals[0].deposits).toBe('200000');
    expect(summary.archiveEvents).toMatchObject([1, 2].map((parts) => ({ type: 'history-archived', parts })));
    expect(eventsOfSummary(summary)['History that was archived or restored'][1]).toMatch(
      /history before .*Z was archived \(2 parts, digest [0-9a-f]{64}\)/,
    );
    expect(summary.checked).toContainEqual(expect.stringMatching(/only grown since the kept checkpoint/));
    expect(summary.notChecked).toContainEqual(expect.stringMatching(/wallet transactions .* not logged/));
    const { files } = new ArchiveCopy(folder).manifest;
    const entries = files.filter(({ path }) => path.startsWith('ledger/')).map(({ count }) => count);
    expect(summary.counts.ledgerEntries).toBe(entries.reduce((sum, count) => sum + count));
  });

  async function failuresOf({ folder: url }) {
    const { ok, failures } = await verifyArchive(url, { verifierKey: key });
    expect(ok).toBe(false);
    const text = failures.map(describeFailure).join('\n');
    return { text, named: [...new Set(text.match(/^[^:\s]+/gm))].sort() };
  }

  test.each(DAMAGES)('names %s', async (_, damage, expected) => {
    const copy = copyArchive();
    const paths = [await damage(copy)].flat();
    expect(await failuresOf(copy)).toEqual({ text: expect.stringMatching(expected), named: paths.sort() });
  });

  test.each(FITTED_DAMAGES)(
    'names %s, and the manifest that was fitted to it',
    async (_, damage, expected) => {
      const copy = copyArchive();
      const paths = [await damage(copy), 'manifest.json'].flat();
      copy.fitManifest();
      expect(await failuresOf(copy)).toEqual({ text: expect.stringMatching(expected), named: paths.sort() });
    },
  );

  function sign(copy, manifest) {
    const secrets = new Secrets({
      masterKey: casino.env.BACCARAT_MASTER_KEY,
      operatorKeys: [],
      auditorKeys: [],
    });
    copy.write('manifest.json', signManifest(manifest, new LogKey(secrets)));
  }

  test('passes with files of several row groups', async () => {
    const copy = copyArchive();
    for (const { path, part } of copy.manifest.files)
      if (part === 1 && tableOfPath(path)) await copy.editRows(path.split('/')[0], part, () => undefined);
    copy.fitManifest();
    sign(copy, copy.manifest);
    expect(await verifyArchive(copy.folder, { verifierKey: key })).toMatchObject({
      failures: [],
      totals: ledger,
    });
  });

  test('passes with the files of an unfinished part, but not if the manifest merely stops before them', async () => {
    const copy = copyArchive();
    const { parts, files } = copy.manifest;
    const paths = files.filter(({ part }) => part === 3).map(({ path }) => path);
    sign(copy, earlierManifest);
    expect(await failuresOf(copy)).toEqual({
      text: expect.stringMatching(/does not list it/),
      named: paths.sort(),
    });

    sign(copy, { ...earlierManifest, unfinished: parts[2] });
    expect(await verifyArchive(copy.folder, { verifierKey: key })).toMatchObject({
      failures: [],
      period: { to: parts[1].to },
      notChecked: expect.arrayContaining([
        expect.stringContaining(`the next run finishes: ${paths.join(', ')}.`),
      ]),
    });
  });

  test('a part alone fails for a changed row too, so the archiver deletes nothing', async () => {
    const copy = copyArchive();
    const path = await copy.editRows('ledger', 2, (rows) => rows[1].balanceAfter++);
    const { parts, files } = copy.manifest;
    const ofPart = new Map(
      files.filter(({ part }) => part === 2).map((file) => [file.path, copy.read(file.path)]),
    );
    await expect(
      verifyPart(parts[1], parts[0], ofPart, { beaconChains: [], hashInWorker: async () => null }),
    ).rejects.toThrow(new RegExp(`${path}: .*row 2 has balanceAfter`));
  });

  test('exits 1 for a damaged file, and 2 when it cannot check', async () => {
    const copy = copyArchive();
    const path = copy.remove(copy.pathOf('bets', 3));
    const { code, stdout } = await runCommand(['verify', '--archive', copy.folder, '--key', key]);
    expect([code, stdout]).toEqual([
      1,
      expect.stringContaining(`FAILED: the archive does not verify.\n\n${path}: `),
    ]);

    copy.editManifest((manifest) => manifest.version++);
    await casino.account();
    await logged(casino);
    const later = save('later.txt', await checkpointOf(casino));
    expect([
      await verify(copy.folder, '--key', key),
      await verify(join(save.folder, 'nowhere'), '--key', key),
      await verify(folder, '--key', key, '--since', later),
    ]).toEqual(
      [/needs a newer/, /no archive at .*nowhere/, /Add --database/].map((cause) => ({
        code: 2,
        stderr: expect.stringMatching(cause),
      })),
    );
  });

  test('goes on across a recovery and a change of the master key', async () => {
    const verifyWith = (verifierKey, ...olderKeys) => verifyArchive(folder, { verifierKey, olderKeys });
    const newKeyFrom = async (args, env = {}) =>
      (await runCommand(args, { ...casino.env, ...env })).stdout.trim().split('\n').at(-1);
    const failureWith = async (verifierKey) => (await verifyWith(verifierKey)).failures[0].message;
    await casino.instances[0].stop();
    const recoveredKey = await newKeyFrom(['recover']);
    const [origin, newOrigin] = [key, recoveredKey].map((each) => each.split('+')[0]);
    expect(await failureWith(recoveredKey)).toContain(
      `of the log "${origin}", but the key is of "${newOrigin}"`,
    );
    expect((await verifyWith(recoveredKey, key)).notChecked[0]).toMatch(/Only the older key/);

    // This run has nothing to add, and signs the manifest all the same.
    await archive(new ArchiveCopy(folder).manifest.parts.at(-1).to);
    expect((await verifyWith(recoveredKey)).failures).toEqual([]);

    const env = { BACCARAT_MASTER_KEY: `${'22'.repeat(32)},${casino.env.BACCARAT_MASTER_KEY}` };
    const rotatedKey = await newKeyFrom(['rotate', '--reason', 'A test'], env);
    expect(await failureWith(rotatedKey)).toContain(`another key of the log "${newOrigin}"`);
    await archive(new Date().toISOString(), env);
    expect(await verifyWith(rotatedKey)).toMatchObject({ failures: [], recoveries: [{ lossless: false }] });
  });
});
