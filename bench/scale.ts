import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AUDITOR_KEY, CLI } from '../test/harness/instance.js';
import { sql } from '../test/harness/postgres.js';
import { memoryMb, percentile, show, timeMs } from './figures.js';
import { fillRound } from './crowd.js';
import type { Scenario } from './scenario.js';
import { playSolo, takeSeats } from './solo-load.js';
import { BenchServer } from './bench-server.js';

const headers = { authorization: `Bearer ${AUDITOR_KEY}` };

async function read<Body>(server: BenchServer, path: string): Promise<Body> {
  const response = await fetch(server.url + path, { headers });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return (await response.json()) as Body;
}

/** Reads each path three times, and shows the path with the slowest median. */
async function showSlowest(label: string, server: BenchServer, paths: string[]): Promise<void> {
  let slowest = { path: '', ms: 0 };
  for (const path of paths) {
    const timesMs: number[] = [];
    for (let count = 0; count < 3; count++) timesMs.push(await timeMs(() => read(server, path)));
    if (percentile(timesMs, 0.5) > slowest.ms) slowest = { path, ms: percentile(timesMs, 0.5) };
  }
  show(`The slowest of ${paths.length} ${label}`, slowest.ms, `ms, ${slowest.path}`);
}

/** Returns paths for every filter, with common, rare and absent values, starting from both ends and from the middle. */
async function historyPaths(server: BenchServer, rounds: number): Promise<string[]> {
  const [{ id, shoeId, accountId, openedAt }] = (await sql(
    server.databaseUrl,
    `SELECT * FROM round ORDER BY id OFFSET ${Math.floor(rounds / 2)} LIMIT 1`,
  )) as [{ id: string; shoeId: string; accountId: string; openedAt: Date }];
  const middle = openedAt.toISOString();
  const periods = ['', `from=${middle}`, `to=${middle}`];
  const places = [
    'tableId=early',
    'tableId=late',
    'tableId=dealer',
    'tableId=none',
    `accountId=${accountId}`,
    ...periods,
  ];
  const wins = ['EUR', 'JPY'].flatMap((code) =>
    [1, 1000, 1e9].map((least) => `currency=${code}&minPayout=${least}`),
  );
  const inRounds = [...places, `shoeId=${shoeId}`, 'winner=tie'];
  const inWagers = [...inRounds, `roundId=${id}`, 'type=tie', 'type=banker', 'type=big'];
  const filters = {
    shoes: [...places, 'status=active', 'status=finished'],
    rounds: [...inRounds, 'status=open', 'status=settled', 'status=void'],
    bets: [...inWagers, 'status=open', 'status=settled', 'status=refunded'],
    settlements: [...inWagers, ...wins],
    transfers: [
      ...periods,
      `accountId=${accountId}`,
      'brandId=none',
      'kind=deposit',
      'kind=adjustment',
      'reference=none',
    ],
  };
  const cursor = (order: string): string => `cursor=${Buffer.from(`${order} ${id}`).toString('base64url')}`;
  const starts = ['order=desc', 'order=asc', cursor('desc'), cursor('asc')];
  const pages = Object.entries(filters).flatMap(([list, each]) =>
    each.flatMap((filter) => starts.map((start) => `/v1/${list}?${start}&${filter}`)),
  );
  const ofAccount = [...periods, `start=${Math.floor(rounds / 2)}`, 'type=transfer', 'type=solo-round'];
  return [
    ...pages,
    ...ofAccount.map((filter) => `/v1/audit/entries?accountId=${accountId}&${filter}`),
    ...periods.map((period) => `/v1/accounts/${accountId}/statement?${period}`),
    ...periods.flatMap((period) =>
      ['asc', 'desc'].map((order) => `/v1/accounts/${accountId}/ledger?order=${order}&${period}`),
    ),
  ];
}

async function exportAndVerify(server: BenchServer, rounds: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-bench-'));
  const file = join(folder, 'export.ndjson');
  const exportMs = await timeMs(async () => {
    const [response] = (await once(get(`${server.url}/v1/audit/export`, { headers }), 'response')) as [
      IncomingMessage,
    ];
    await pipeline(response, createWriteStream(file));
  });
  show('Export', rounds / (exportMs / 1000), 'rounds a second');
  show('Peak memory of the instance that exported', server.memoryMb(), 'MB');

  const { verifierKey } = await read<{ verifierKey: string }>(server, '/v1/audit/key');
  const verifier = spawn(process.execPath, [CLI, 'verify', file, '--key', verifierKey], { stdio: 'ignore' });
  let peakMb = 0;
  const sampling = setInterval(() => (peakMb = memoryMb(verifier.pid) || peakMb), 200);
  const verifyMs = await timeMs(() => once(verifier, 'exit'));
  clearInterval(sampling);
  rmSync(folder, { recursive: true });
  if (verifier.exitCode !== 0) throw new Error('The export did not verify.');
  show('Verify', rounds / (verifyMs / 1000), 'rounds a second');
  show('Peak memory of verify', peakMb, 'MB');
}

export const scale: Scenario = async ({ startServer, seconds, rounds = 1_000_000 }) => {
  const server = await startServer();
  const bettors = await server.addBettors(2000);
  await server.addTable('dealer', 'dealer');
  await server.postAsOperator((await fillRound(server, bettors)).replace(/deal$/, 'void'), {
    reason: 'A rare status',
  });
  // One table gets the first half of the rounds and another the second. That misleads a query planner that expects an
  // even spread.
  const [early, late] = [await takeSeats(server, 'early', bettors), await takeSeats(server, 'late', bettors)];
  const stored = (): Promise<number> => server.number('SELECT count(*) FROM round');

  await playSolo(server, early, { seconds: 5 });
  const whenEmpty = (await playSolo(server, early, { seconds })).perSecond;
  await playSolo(server, early, { rounds: rounds / 2 - (await stored()) });
  show('Memory halfway', server.memoryMb('VmRSS'), 'MB');
  await playSolo(server, late, { rounds: rounds - (await stored()) });
  const whenFull = (await playSolo(server, late, { seconds })).perSecond;
  await server.waitUntilNone('journal');
  const count = await stored();
  show('Memory at the end', server.memoryMb('VmRSS'), 'MB');
  show('Peak memory', server.memoryMb(), 'MB');
  show('Rounds stored', count);
  show('Play when empty', whenEmpty, 'rounds a second');
  show('Play when full', (100 * whenFull) / whenEmpty, '% of that');
  show(
    'Database size, with indexes and log',
    (await server.number('SELECT pg_database_size(current_database())')) / count,
    'bytes a round',
  );

  await server.instance.stop();
  const fresh = await BenchServer.open(server.databaseUrl);
  try {
    await showSlowest('pages of history', fresh, await historyPaths(fresh, rounds));
    const size = await fresh.number('SELECT size FROM log_head');
    const proofs = [0.001, 0.3, 0.5, 0.77, 0.999]
      .map((share) => Math.ceil(size * share))
      .flatMap((index) => [
        `/v1/audit/proofs/inclusion?index=${index}&size=${size}`,
        `/v1/audit/proofs/consistency?oldSize=${index}&newSize=${size}`,
      ]);
    await showSlowest('proofs', fresh, proofs);
    await exportAndVerify(fresh, count);
    for (const name of ['rtp', 'revenue', 'reconciliation', 'voids']) {
      show(`The ${name} report, of everything`, await timeMs(() => read(fresh, `/v1/reports/${name}`)), 'ms');
    }
  } finally {
    await fresh.instance.stop();
  }
};
