import { spawn } from 'node:child_process';
import { hkdfSync } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { signCheckpoint } from '#audit-log';
import { nodePrimitives, nodeSigner } from '#audit-log/node-primitives';
import { chainHashOf, QUICKNET } from '#beacon';
import { checkpointOf, keyOf, logged, recordsOf, sizeOf } from '../audit/auditor.js';
import { placeOf } from '../audit/fixtures.js';
import { AUDITOR_KEY, CLI, runCommand } from '../harness/instance.js';
import { endProcess, eventually } from '../harness/processes.js';
import { StandInRelay } from '../harness/relay.js';
import { bet, useCasino } from '../support/casino.js';
import { StandIn } from './stand-in.js';
import { confirm, evidenceIn, keptIn, startWatch, useFolders } from './watching.js';

let relay;
const casino = useCasino(async () => {
  relay = await StandInRelay.start();
  return { env: { BACCARAT_BEACON_URLS: relay.url, BACCARAT_BEACON_CHAIN: relay.chain.hash } };
});
afterAll(() => relay.close());
const newFolder = useFolders();
const hand = { bets: [bet('player', 100)] };

async function play() {
  const { account, path } = await casino.solo();
  for (let count = 0; count < 5; count++) await account.do(path, { ...hand, clientSeed: `seed ${count}` });
  await account.do(`${(await casino.dealerRound()).path}/bets`, hand);
  await logged(casino);
}

test('a watcher locks its folder, and resumes from it after it was killed', async () => {
  const folder = newFolder();
  const words = ['watch', casino.url, '--key', await keyOf(casino), '--state', folder];
  const env = { BACCARAT_AUDITOR_KEY: AUDITOR_KEY };
  await play();
  const child = spawn(process.execPath, [CLI, ...words], { env, stdio: 'ignore' });
  try {
    await eventually(() => existsSync(join(folder, 'state.bin')));
    const [second] = await Promise.all([runCommand([...words, '--once'], env), play()]);
    expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining('another watcher') });
    await eventually(async () => keptIn(folder).at(-1) === (await checkpointOf(casino)));
  } finally {
    await endProcess(child, 'SIGKILL');
  }

  await play();
  const { code, stdout } = await runCommand([...words, '--once'], env);
  expect(stdout).toMatch(/from record [1-9]/);
  expect([code, stdout]).toEqual([
    0,
    expect.stringContaining(`all ${sizeOf(await checkpointOf(casino))} records`),
  ]);
});

test("a fork is confirmed by a small part of the service's own export", async () => {
  const [folder, verifierKey, size] = [newFolder(), await keyOf(casino), sizeOf(await checkpointOf(casino))];
  const seed = hkdfSync(
    'sha256',
    Buffer.from(casino.env.BACCARAT_MASTER_KEY, 'hex'),
    '',
    'baccarat-server log v1',
    32,
  );
  const other = { origin: verifierKey.split('+')[0], size, root: new Uint8Array(32) };
  const checkpoint = signCheckpoint(nodePrimitives, nodeSigner(Buffer.from(seed)), other);
  mkdirSync(folder);
  writeFileSync(join(folder, 'checkpoints.ndjson'), `${JSON.stringify({ checkpoint })}\n`);
  await play();

  expect(await startWatch(casino.url, folder, { verifierKey }).ended).toMatchObject({ kind: 'fork' });
  const header = JSON.parse(evidenceIn(folder).read('export.ndjson').split('\n')[0]);
  expect(header.start).toBeGreaterThan(0);
  expect(await confirm(folder)).toEqual({ code: 1, stdout: expect.stringContaining('were rewritten') });
});

describe('with a beacon', () => {
  let records, service;
  beforeAll(async () => {
    const account = await casino.account();
    const table = await casino.table('timed', { beacon: true, bettingSeconds: 3, voidAfterSeconds: 3600 });
    const roundId = await eventually(async () => {
      const { id } = (await casino.operator.list(`/v1/rounds?tableId=${table.id}&order=asc`)).at(-1);
      await account.do(`/v1/rounds/${id}/bets`, hand);
      return id;
    });
    records = await eventually(async () => {
      const all = await recordsOf(casino);
      const last = all.findIndex((record) => record.type === 'bets-settled' && record.roundId === roundId);
      return last > 0 && all.slice(0, last + 1);
    });
    service = await new StandIn([]).start();
  });
  afterAll(() => service.close());

  /** Watches the log up to the last record of a type, and after a restart the rest. */
  async function watchInTwo(log, type, chain, nowMs = Date.now) {
    const folder = newFolder();
    const trust = { verifierKey: service.forgers[0].verifierKey, beaconChains: [chain] };
    service.records = log.slice(0, placeOf(log, type, -1));
    const first = await startWatch(service.url, folder, trust, { nowMs }).ended;
    service.records = log;
    return { folder, finding: first ?? (await startWatch(service.url, folder, trust).ended) };
  }

  test('the chain must be named', async () => {
    const [folder, verifierKey] = [newFolder(), await keyOf(casino)];
    await expect(startWatch(casino.url, folder, { verifierKey }).ended).rejects.toThrow('--beacon-chain');
    const trust = { verifierKey, beaconChains: [relay.chain.hash] };
    expect(await startWatch(casino.url, folder, trust).ended).toBeUndefined();
  });

  test('a false signature is caught, though its round opened before a restart', async () => {
    const chain = { ...relay.chain, public_key: QUICKNET.public_key };
    const hash = chainHashOf(nodePrimitives, chain);
    const text = JSON.stringify(records).replaceAll(relay.chain.public_key, chain.public_key);
    const log = JSON.parse(text.replaceAll(relay.chain.hash, hash));
    const { folder, finding } = await watchInTwo(log, 'round-finished', hash);
    expect(finding.message).toContain('is not that of beacon');
    expect(await confirm(folder)).toEqual({
      code: 1,
      stdout: expect.stringContaining('is not that of beacon'),
    });
  });

  test.each([
    ['bets-placed', 6000, true],
    ['bets-placed', 4000, false],
    ['round-finished', 3_600_000, false],
  ])(
    'a log that lacks its %s %d ms after the beacon was due gives a warning: %s',
    async (type, ms, warns) => {
      const { beacon, roundId } = records[placeOf(records, 'round-finished', -1)];
      const dueAtMs = (relay.chain.genesis_time + (beacon.round - 1) * relay.chain.period) * 1000;
      const { folder, finding } = await watchInTwo(records, type, relay.chain.hash, () => dueAtMs + ms);
      const path = join(folder, 'warnings.txt');
      expect([finding, existsSync(path) && readFileSync(path, 'utf8')]).toEqual([
        undefined,
        warns && expect.stringContaining(`Late bets in round ${roundId}`),
      ]);
    },
  );
});
