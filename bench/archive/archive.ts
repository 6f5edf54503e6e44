import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AUDITOR_KEY } from '../../test/harness/instance.js';
import { percentile, show, timeMs } from '../figures.js';
import type { Scenario } from '../scenario.js';
import { playSolo } from '../solo-load.js';
import { DAYS, History } from './history.js';
import { measureCommand } from './measure-command.js';

const REPORTS = ['revenue', 'rtp'];

async function read<Body>({ server }: History, path: string): Promise<Body> {
  const response = await fetch(server.url + path, { headers: { authorization: `Bearer ${AUDITOR_KEY}` } });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return (await response.json()) as Body;
}

/** The two databases take turns, so that a change in the machine's speed affects both. */
async function compareReports(small: History, large: History): Promise<void> {
  for (const { server } of [small, large]) await server.waitUntilCounted();
  for (const name of REPORTS) {
    const path = `/v1/reports/${name}?timeZone=Asia/Kolkata`;
    const [smallMs, largeMs] = [[] as number[], [] as number[]];
    for (let turn = 0; turn < 21; turn++) {
      smallMs.push(await timeMs(() => read(small, path)));
      largeMs.push(await timeMs(() => read(large, path)));
    }
    show(`The ${name} report of all rounds, median`, percentile(largeMs, 0.5), 'ms');
    show(
      'That time, divided by the time for a tenth of the rounds',
      percentile(largeMs, 0.5) / percentile(smallMs, 0.5),
    );
  }
}

function bytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  return files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
}

export const archive: Scenario = async (context) => {
  const { rounds = 500_000, seconds } = context;
  const roundsADay = rounds / DAYS;
  const [small, large] = [await History.open(context), await History.open(context)];
  const bytesWithoutRounds = await large.packedBytes();
  await small.play(rounds / 10);
  await large.play(rounds);
  await compareReports(small, large);
  await small.server.instance.stop();

  const { server } = large;
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-bench-'));
  const archiveBefore = (day: number): ReturnType<typeof measureCommand> =>
    measureCommand(server.databaseUrl, [
      'archive',
      '--before',
      large.startOf(day),
      '--to',
      folder,
      '--allow-recent',
    ]);
  try {
    const seats = await large.beginDay(DAYS + 1);
    await server.waitUntilNone(`shoe WHERE status = 'active' AND "tableId" <> '${seats[0]?.tableId ?? ''}'`);
    const threeDays = await archiveBefore(3);
    const sixDays = await archiveBefore(9);
    show('Archiving six days', (6 * roundsADay) / sixDays.seconds, 'rounds a second');
    show('Peak memory for three days', threeDays.peakMb, 'MB');
    show('Peak memory for six days', sixDays.peakMb, 'MB');

    const bytesBefore = await large.historyBytes();
    await playSolo(server, seats, { seconds: 3 });
    const alone = await playSolo(server, seats, { seconds });
    const archived = new AbortController();
    const [beside, busyDay] = await Promise.all([
      playSolo(server, seats, { signal: archived.signal }),
      archiveBefore(DAYS).finally(() => archived.abort()),
    ]);
    const aloneAgain = await playSolo(server, seats, { seconds });
    const perSecond = (alone.perSecond + aloneAgain.perSecond) / 2;
    show('Solo play, before and after archiving a day', perSecond, 'rounds a second');
    show('Solo play meanwhile', (100 * beside.perSecond) / perSecond, '% of that');
    show('Its latency meanwhile, 99th percentile', percentile(beside.latenciesMs, 0.99), 'ms');
    show('Archiving meanwhile', roundsADay / busyDay.seconds, 'rounds a second');

    await server.waitUntilCounted();
    const played = await server.number('SELECT sum(rounds) FROM shoe');
    show(
      'Growth of the tables of history in that play',
      ((await large.historyBytes()) - bytesBefore) / (played - rounds),
      'bytes a round',
    );

    await large.moveClockTo(DAYS + 3);
    await server.waitUntilNone(`shoe WHERE status = 'active'`);
    await large.moveClockTo(DAYS + 4);
    await archiveBefore(DAYS + 4);
    show('Rounds archived', played);
    show('All files', bytesIn(folder) / played, 'bytes a round');
    show('Of which the log', bytesIn(join(folder, 'log')) / played, 'bytes a round');
    show(
      'Left in the database',
      ((await large.packedBytes()) - bytesWithoutRounds) / played,
      'bytes a round',
    );

    const { verifierKey } = await read<{ verifierKey: string }>(large, '/v1/audit/key');
    const verified = await measureCommand(server.databaseUrl, [
      'verify',
      '--archive',
      folder,
      '--key',
      verifierKey,
    ]);
    show('Verifying the archive', played / verified.seconds, 'rounds a second');
  } finally {
    rmSync(folder, { recursive: true });
  }
};
