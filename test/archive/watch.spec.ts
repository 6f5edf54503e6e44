import { hash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { checkpointOf, keyOf, sizeOf, textOf } from '../audit/auditor.js';
import { edit, fixtureRecords } from '../audit/fixtures.js';
import { AUDITOR_KEY, runCommand } from '../harness/instance.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { StandIn } from '../watch/stand-in.js';
import { evidenceIn, startWatch, useFolders } from '../watch/watching.js';
import { archiveBefore, avoidMidnight, timeBetween } from './run-archive.js';

describeOnPostgres('a watcher and the archive', () => {
  avoidMidnight();
  const casino = useCasino();
  const newFolder = useFolders();
  const [archive, outdated, behind, upToDate] = [newFolder(), newFolder(), newFolder(), newFolder()];
  let trust, cut, size;
  const watchOnce = (folder, archiveUrl?) => startWatch(casino.url, folder, trust, { archiveUrl });

  beforeAll(async () => {
    trust = { verifierKey: await keyOf(casino) };
    const { account, path } = await casino.solo({ reshuffle: 'cut-card' });
    const play = async () => {
      for (let hand = 0; hand < 4; hand++) await account.do(path, { bets: [bet('banker', 1000)] });
      return timeBetween(casino);
    };
    await play();
    await watchOnce(behind).ended;
    await archiveBefore(casino, await play(), archive);
    cpSync(archive, outdated, { recursive: true });
    cut = await play();
    await play();
    await watchOnce(upToDate, archive).ended;
    await archiveBefore(casino, cut, archive);
    size = sizeOf(await checkpointOf(casino));
  });

  test('without --archive a new watcher exits with 2 and no finding, and with it catches up', async () => {
    const folder = newFolder();
    const run = (...flags) =>
      runCommand(['watch', casino.url, '--key', trust.verifierKey, '--state', folder, '--once', ...flags], {
        BACCARAT_AUDITOR_KEY: AUDITOR_KEY,
      });
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('--archive URL') });
    expect(existsSync(join(folder, 'evidence'))).toBe(false);

    const logOnly = newFolder();
    for (const name of ['manifest.json', 'log'])
      cpSync(join(archive, name), join(logOnly, name), { recursive: true });
    expect(await run('--archive', logOnly)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`all ${size} records hold`),
    });
  });

  test('one that is behind goes on from the middle of a file', async () => {
    await expect(watchOnce(behind).ended).rejects.toThrow('--archive URL');
    const watcher = watchOnce(behind, archive);
    expect(await watcher.ended).toBeUndefined();
    expect(watcher.said()).toMatch(new RegExp(`from record [1-9][^]*all ${size} records hold`));
  });

  test('one that is up to date needs no archive, and says that history was archived', async () => {
    const watcher = watchOnce(upToDate);
    expect(await watcher.ended).toBeUndefined();
    expect(watcher.said()).toContain(`history before ${cut} was moved to the archive`);
    expect(readdirSync(upToDate)).not.toContain('warnings.txt');
  });

  test('an archive that ends too early is no pass', async () => {
    await expect(watchOnce(newFolder(), outdated).ended).rejects.toThrow('manifest.json lists no file');
    await expect(watchOnce(newFolder(), newFolder()).ended).rejects.toThrow('manifest.json is missing');
  });

  /** Changes a log file, and the manifest to match. */
  const rewrite = (change) => (path, listed) => {
    const bytes = gzipSync(change(gunzipSync(readFileSync(path)).toString()));
    writeFileSync(path, bytes);
    Object.assign(listed, { bytes: bytes.length, sha256: hash('sha256', bytes) });
  };
  test.each([
    ['is missing', (path) => rmSync(path), 'is missing'],
    ['is damaged', (path) => writeFileSync(path, 'x'), 'SHA-256'],
    [
      'has another amount',
      rewrite((text) => text.replace('"amount":1000,', '"amount":1,')),
      'do not lead to',
    ],
    ['lacks a record', rewrite((text) => text.replace(/^\{"index":3,.*\n/m, '')), 'in place of 3'],
    ['is cut short', rewrite((text) => text.slice(0, text.indexOf('{"index":3,'))), 'ends before record 3'],
  ])('a file that %s is named, and is no finding against the house', async (_, damage, fault) => {
    const [copy, folder] = [newFolder(), newFolder()];
    cpSync(archive, copy, { recursive: true });
    const manifest = JSON.parse(readFileSync(join(copy, 'manifest.json'), 'utf8'));
    const listed = manifest.files.find(({ path }) => path.startsWith('log/'));
    damage(join(copy, listed.path), listed);
    writeFileSync(join(copy, 'manifest.json'), JSON.stringify(manifest));

    const { message } = await watchOnce(folder, copy).ended.catch((error) => error);
    for (const words of [listed.path, fault]) expect(message).toContain(words);
    expect(existsSync(join(folder, 'evidence'))).toBe(false);
  });
});

describe('a watcher and a stand-in that archives', () => {
  const newFolder = useFolders();
  let service, archive, folder, firstIndex;
  beforeEach(async () => {
    service = await new StandIn(fixtureRecords()).start();
    [archive, folder] = [newFolder(), newFolder()];
  });
  afterEach(() => service.close());

  const run = () =>
    startWatch(service.url, folder, { verifierKey: service.forgers[0].verifierKey }, { archiveUrl: archive })
      .ended;

  /** Writes a part for each range. The watcher has no use for the manifest's signature and roots, so they are blank. */
  function archiveRanges(...ranges) {
    const noon = (day) => `2026-01-0${day}T12:00:00.000Z`;
    const [parts, files] = [[], []];
    for (const [start, end] of ranges) {
      const number = parts.length + 1;
      const period = { from: parts.at(-1)?.to ?? null, to: noon(number) };
      const path = `log/day=2026-01-0${number}/part-0000000${number}.ndjson.gz`;
      const bytes = gzipSync(textOf(service.forgers[0].export(service.records, { start, end })));
      mkdirSync(dirname(join(archive, path)), { recursive: true });
      writeFileSync(join(archive, path), bytes);
      parts.push({ number, ...period, start, end, root: `${'A'.repeat(43)}=`, verifierKey: '' });
      files.push({
        path,
        part: number,
        ...period,
        count: end - start,
        bytes: bytes.length,
        sha256: hash('sha256', bytes),
      });
      firstIndex = end - 2;
    }
    const blank = { checkpoint: '', after: [], unfinished: null, signature: '' };
    const manifest = { format: 'baccarat-archive', version: 1, parts, files, ...blank };
    writeFileSync(join(archive, 'manifest.json'), JSON.stringify(manifest));
  }

  function refuseArchived(beforeEachPage?) {
    service.overrides.entries = (response, query) => {
      beforeEachPage?.(Number(query.start));
      if (query.start < firstIndex) response.writeHead(410).end();
      else response.end(service.bodyOf('entries', query));
    };
  }

  test('follows a cut that moves on, through files of several pages, and then returns to the service', async () => {
    const opened = service.records.find(({ type }) => type === 'account-opened');
    service.records = Array.from({ length: 1205 }, (_, place) => ({ ...opened, accountId: `a${place}` }));
    archiveRanges([0, 1100]);
    refuseArchived((start) => start === 1100 && archiveRanges([0, 1100], [1098, 1200]));
    expect(await run()).toBeUndefined();
    expect(service.requests.flatMap(({ start }) => start ?? [])).toEqual(['0', '1100', '1200']);
  });

  test('a wrong record that was signed is a finding, though only the archive has it', async () => {
    edit('solo-round', ({ bets }) => bets[0].payout++)(service.records);
    archiveRanges([0, service.records.length]);
    refuseArchived();
    service.overrides.export = (response) => response.writeHead(410).end();
    expect(await run()).toMatchObject({ kind: 'wrong-record' });
    expect(evidenceIn(folder).files).toContain('records.json');
  });
});
