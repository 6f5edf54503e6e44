import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { nodePrimitives } from '#audit-log/node-primitives';
import { LogFollower } from '#audit-log/watch/index';
import { CheckpointFile } from '../../apps/cli/src/watch/checkpoint-file.js';
import { textOf } from '../audit/auditor.js';
import { edit, fixtureRecords, placeOf } from '../audit/fixtures.js';
import { Forger, leafOf, rootOf } from '../audit/forger.js';
import { AUDITOR_KEY, runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { StandIn } from './stand-in.js';
import { confirm, evidenceIn, keptIn, startWatch, useFolders } from './watching.js';

const newFolder = useFolders();
const SIZE = fixtureRecords().length;
/** Where a fork can change a record and leave it right. */
const FORK_AT = placeOf(fixtureRecords(), 'account-status');
let service, folder, trust;

beforeEach(async () => {
  service = await new StandIn(fixtureRecords()).start();
  [folder, trust] = [newFolder(), { verifierKey: service.forgers[0].verifierKey }];
});
afterEach(() => service.close());

const start = (options?) => startWatch(service.url, folder, trust, options);
const run = (options?) => start(options).ended;
const starts = () => service.requests.splice(0).flatMap(({ start }) => (start ? [Number(start)] : []));
const fork = edit('account-status', (record) => (record.reason = 'Rewritten'));
const wrongPayout = edit('solo-round', ({ bets }) => bets[0].payout++, -1);

function serve(size, change?) {
  const records = fixtureRecords();
  change?.(records);
  service.records = records.slice(0, size);
}

async function accept(...sizes) {
  for (const size of sizes) {
    serve(size);
    expect(await run()).toBeUndefined();
  }
}

describe('an honest log', () => {
  test('is followed from empty, and each record is read once across restarts', async () => {
    await accept(0, 5, 5, 20);
    expect(starts()).toEqual([0, 5, 12, 19]);
    const notes = [0, 5, 20].map((size) => service.forgers[0].checkpoint(fixtureRecords().slice(0, size)));
    expect(keptIn(folder)).toEqual(notes);
    expect(existsSync(join(folder, 'evidence'))).toBe(false);
  });

  test('is read in pages of the most records that the service gives', async () => {
    const [opened] = service.records.filter(({ type }) => type === 'account-opened');
    service.records = Array.from({ length: 2001 }, (_, place) => ({ ...opened, accountId: `a${place}` }));
    service.pageSize = Infinity;
    expect(await run()).toBeUndefined();
    expect(service.requests.flatMap(({ oldSize }) => oldSize ?? [])).toEqual(['1000', '2000']);
    expect(starts()).toEqual([0, 1000, 2000]);
  });

  test('can be saved and restored after any record', async () => {
    const records = fixtureRecords();
    const source = { records: async (index) => [records[index]] };
    let follower = new LogFollower(nodePrimitives);
    for (let size = 1; size <= SIZE; size++) {
      await follower.replayPage(source, { size, root: rootOf(records.slice(0, size).map(leafOf)) });
      const bytes = serialize(follower.snapshot());
      follower = new LogFollower(nodePrimitives, [], deserialize(bytes));
      expect(follower.size).toBe(size);
    }
  });

  test('is read again when the saved state is unreadable, and is still checked against the saved checkpoints', async () => {
    await accept(SIZE - 1);
    const path = join(folder, 'state.bin');
    writeFileSync(path, readFileSync(path).fill(0, 0, 4));
    serve(SIZE, fork);
    expect(await run()).toMatchObject({ kind: 'fork' });

    serve(SIZE);
    starts();
    const watcher = start();
    expect([await watcher.ended, starts()[0]]).toEqual([undefined, 0]);
    expect(watcher.said()).toContain('played again from its start');
  });

  test('goes on after a crash in the middle of a line, but not without its checkpoints', async () => {
    await accept(5);
    appendFileSync(join(folder, 'checkpoints.ndjson'), '{"at":"20');
    await accept(9);
    expect(keptIn(folder)).toHaveLength(2);
    rmSync(join(folder, 'checkpoints.ndjson'));
    await expect(run()).rejects.toThrow('lost checkpoints');
  });

  test('has its checkpoints read backwards across blocks', () => {
    const file = new CheckpointFile(folder);
    const notes = Array.from({ length: 60 }, (_, place) => `${place}\n${'—'.repeat(2000 + place)}`);
    for (const note of notes) file.keep(note, 0);
    expect([...file.newestFirst()]).toEqual(notes.toReversed());
    file.close();
  });

  test('goes on through a change of the master key', async () => {
    const [old, fresh] = [service.forgers[0], new Forger()];
    await accept(10);
    trust = { verifierKey: fresh.verifierKey };
    await expect(run()).rejects.toThrow('give both keys');
    trust.olderKeys = [old.verifierKey];
    serve(15);
    expect(await run()).toMatchObject({ kind: 'bad-signature' });

    service.forgers = [fresh, old];
    starts();
    await accept(15);
    [service.forgers, trust.olderKeys] = [[fresh], []];
    await accept(20);
    expect(starts()).toEqual([10, 15]);
  });
});

describe('a fork', () => {
  test.each([
    ['of the same size', [SIZE], SIZE, SIZE],
    ['that has also grown', [FORK_AT + 1], SIZE, FORK_AT + 1],
    ['that is smaller', [FORK_AT + 1, SIZE], FORK_AT + 2, FORK_AT + 1],
  ])('%s is caught, and can be confirmed offline', async (_, accepted, size, keptSize) => {
    await accept(...accepted);
    serve(size, fork);
    expect(await run()).toMatchObject({ kind: 'fork' });
    expect(keptIn(folder)).toHaveLength(accepted.length);
    expect(await confirm(folder)).toEqual({
      code: 1,
      stdout: expect.stringContaining(`its first ${keptSize} records were rewritten`),
    });
  });

  test('from before a change of the master key can be confirmed too', async () => {
    await accept(FORK_AT + 1);
    service.forgers = [new Forger()];
    trust = { verifierKey: service.forgers[0].verifierKey, olderKeys: [trust.verifierKey] };
    serve(SIZE, fork);
    await run();
    expect((await confirm(folder)).stdout).toContain('were rewritten');
  });

  test('that passed for a lagging replica is caught once the log is back', async () => {
    await accept(SIZE);
    serve(FORK_AT + 1, fork);
    const watcher = start();
    await eventually(() => watcher.said().includes('Trying again'));
    serve(SIZE);
    expect(await watcher.ended).toMatchObject({ kind: 'fork' });
    expect((await confirm(folder)).stdout).toContain('were rewritten');
  });

  test('is not called confirmed on the strength of a false proof', async () => {
    await accept(5);
    serve(SIZE);
    service.overrides['proofs/consistency'] = (response) => response.end('{"hashes":[]}');
    const [header, ...lines] = service.forgers[0].export(service.records, { start: SIZE - 1 });
    const consistency = { oldSize: 5, hashes: [] };
    service.overrides.export = (response) => response.end(textOf([{ ...header, consistency }, ...lines]));
    expect(await run()).toMatchObject({ kind: 'fork' });
    const { files, read } = evidenceIn(folder);
    expect(files).toEqual(['README.txt', 'kept-checkpoint.txt', 'served-checkpoint.txt']);
    expect(read('README.txt')).toContain('no export that confirms it');
  });
});

describe('a service that answers 410', () => {
  const refuse = (response) => response.writeHead(410).end();

  test('for records gets no pass, however long it does so', async () => {
    await accept(5);
    serve(SIZE);
    service.overrides.entries = refuse;
    await expect(run({ once: false, patienceMs: 0 })).rejects.toThrow('--archive URL');
    expect(existsSync(join(folder, 'evidence'))).toBe(false);
  });

  test('for proofs withholds them, because no proof is ever archived', async () => {
    await accept(5);
    serve(SIZE);
    service.overrides['proofs/consistency'] = refuse;
    expect(await run({ patienceMs: 0 })).toMatchObject({ kind: 'smaller-log' });
  });

  test('for the evidence of a fork is still found out, and the advice names the archive', async () => {
    await accept(SIZE);
    serve(SIZE, fork);
    const archive = (response) => response.end('{"archivedBefore":"2026-01-01T00:00:00.000Z"}');
    service.overrides = { entries: refuse, export: refuse, archive };
    expect(await run()).toMatchObject({ kind: 'fork' });
    expect(evidenceIn(folder).read('README.txt')).toMatch(
      /^baccarat verify --archive URL --key .* --since kept-checkpoint.txt$/m,
    );
  });
});

describe('a smaller log', () => {
  test('is waited for', async () => {
    await accept(10, 20);
    serve(15);
    const watcher = start();
    await eventually(() => watcher.said().includes('signs 15 records, and has signed 20'));
    serve(SIZE);
    expect(await watcher.ended).toBeUndefined();
    expect(keptIn(folder)).toHaveLength(3);
  });

  test('that stays so ends the watch, with both checkpoints', async () => {
    await accept(20);
    serve(15);
    expect(await run({ patienceMs: 300 })).toMatchObject({ kind: 'smaller-log' });
    const { read } = evidenceIn(folder);
    expect(read('served-checkpoint.txt')).toBe(service.checkpoint());
    expect([read('kept-checkpoint.txt')]).toEqual(keptIn(folder));
  });

  test('is also one that withholds what it has signed', async () => {
    service.overrides.entries = (response) => response.end('{"data":[]}');
    expect(await run({ patienceMs: 0 })).toMatchObject({ kind: 'smaller-log' });
  });
});

describe('signed records that are withheld', () => {
  const quickly = { patienceMs: 100, pollMs: 20 };
  const status = (code) => (response) => response.writeHead(code).end();
  /** Answers the nth request of a route as usual if `isServed(n)`, and otherwise with 503. */
  function serveOnly(route, isServed) {
    let count = 0;
    service.overrides[route] = (response, query) =>
      isServed(++count) ? response.end(service.bodyOf(route, query)) : status(503)(response);
  }

  test.each([
    ['entries', status(404), /status is 404/],
    ['entries', status(503), /status is 503/],
    ['entries', (response) => response.end('null'), /no JSON with a list/],
    ['entries', (response) => response.end('{"data":[7]}'), /other than those records/],
    ['entries', (response) => response.destroy(), /Cannot read/],
    ['proofs/consistency', (response) => response.end('{"hashes":[7]}'), /other than hashes/],
    ['proofs/consistency', status(403), /status is 403/],
  ])('at %s are a finding, also with --once (%#)', async (route, respond, cause) => {
    service.overrides[route] = respond;
    for (const once of [true, false]) {
      const finding = await run({ ...quickly, once });
      expect([finding.kind, finding.message]).toEqual(['smaller-log', expect.stringMatching(cause)]);
    }
    expect(evidenceIn(folder).read('served-checkpoint.txt')).toBe(service.checkpoint());
  });

  test('are a finding though they trickle', async () => {
    service.pageSize = 1;
    serveOnly('entries', (count) => count % 2 === 0);
    expect(await run(quickly)).toMatchObject({ kind: 'smaller-log' });
  });

  test.each([2, 3])('are a finding though one checkpoint in %i fails', async (period) => {
    service.overrides.entries = status(503);
    serveOnly('checkpoint', (count) => count % period > 0);
    expect(await run({ ...quickly, once: false })).toMatchObject({ kind: 'smaller-log' });
  });

  test('are no finding if they fail just before and after a long outage', async () => {
    serveOnly('entries', (count) => count > 2);
    serveOnly('checkpoint', (count) => count === 1 || count > 40);
    const watcher = start({ patienceMs: 700, pollMs: 20, once: false });
    await eventually(() => watcher.said().includes(`all ${SIZE} records hold`));
    expect(await watcher.stop()).toBeUndefined();
  });

  test('are not what a long outage is, but the watcher gives up with an error', async () => {
    service.overrides.checkpoint = status(503);
    await expect(run({ ...quickly, once: false, maxSilenceMs: 200 })).rejects.toThrow(
      /checked nothing for 0.2 s.*503/,
    );
    expect(existsSync(join(folder, 'evidence'))).toBe(false);
  });
});

describe('a wrong record', () => {
  test.each([
    ['payout', wrongPayout, /payout of bet/],
    ['balance', edit('transfer', ({ ledger }) => ledger[0].balanceAfter++, -1), /balanceAfter/],
  ])('with a false %s is caught at each start, and can be confirmed offline', async (_, change, fault) => {
    const records = fixtureRecords();
    change(records);
    const index = fixtureRecords().findIndex(
      (record, place) => !leafOf(record).equals(leafOf(records[place])),
    );
    await accept(index);
    service.records = records;
    for (const finding of [await run(), await run()])
      expect(finding).toMatchObject({ kind: 'wrong-record', evidence: { index } });
    expect(await confirm(folder)).toEqual({ code: 1, stdout: expect.stringMatching(fault) });
  });

  test('is kept with its checkpoint even if the service refuses the export', async () => {
    serve(SIZE, wrongPayout);
    service.overrides.export = (response) => response.writeHead(403).end();
    const { index } = (await run()).evidence;
    const { start, records } = JSON.parse(evidenceIn(folder).read('records.json'));
    expect(records[index - start]).toEqual(service.records[index]);
  });

  test('that was never signed is reported as unsigned', async () => {
    const note = service.checkpoint();
    service.overrides.checkpoint = (response) => response.end(note);
    serve(SIZE, wrongPayout);
    expect(await run()).toMatchObject({ kind: 'unsigned-records' });
  });
});

describe('a service that cannot be read', () => {
  test.each([
    ['checkpoint', (response) => response.end('<html>'), /it sent "<html>"/],
    ['checkpoint', (response) => response.write(' '.repeat(100_000)), /over 8192 bytes/],
    ['checkpoint', (response) => response.writeHead(302, { location: '/moved' }).end(), /status is 302/],
  ])('at %s is no finding (%#)', async (route, respond, cause) => {
    service.overrides[route] = respond;
    await expect(run()).rejects.toThrow(cause);
    expect(existsSync(join(folder, 'evidence'))).toBe(false);
  });

  test('gets a second chance at once when it drops a connection', async () => {
    service.overrides.entries = (response) => delete service.overrides.entries && response.destroy();
    expect(await run()).toBeUndefined();
  });

  test('is tried again', async () => {
    service.overrides.entries = (response) => response.writeHead(503).end();
    const watcher = start({ once: false });
    await eventually(() => watcher.said().includes('503'));
    service.overrides = {};
    await eventually(() => watcher.said().includes(`all ${SIZE} records hold`));
    expect(await watcher.stop()).toBeUndefined();
  });
});

describe('the command', () => {
  const command = ({ url = `${service.url}/`, key = AUDITOR_KEY } = {}) =>
    runCommand(['watch', url, '--key', trust.verifierKey, '--state', folder, '--once'], {
      BACCARAT_AUDITOR_KEY: key,
    });

  test('exits 0, and then 1 at a new origin', async () => {
    expect(await command({ key: `lab: ${AUDITOR_KEY}` })).toMatchObject({ code: 0, stderr: '' });
    Object.assign(service.forgers[0], { origin: 'recovered.example/log' });
    expect(await command()).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('"recovered.example/log"'),
    });
    expect(evidenceIn(folder).place).toMatch(/new-origin$/);
  });

  test.each([
    ['no key', () => ({ key: '' }), 'BACCARAT_AUDITOR_KEY must hold a key.'],
    ['a wrong key', () => ({ key: 'x'.repeat(30) }), 'refuses the key'],
    ['a URL without a scheme', () => ({ url: 'localhost:3000' }), 'must start with http'],
    ['a service that is down', () => service.close(), 'ECONNREFUSED'],
    ['a newer record', () => void (service.records[9].version = 99), 'needs a newer verifier'],
  ])('exits 2 for %s', async (_, arrange, cause) => {
    expect(await command(arrange())).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});
