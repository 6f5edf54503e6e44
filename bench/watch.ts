import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AUDITOR_KEY, CLI, runCommand } from '../test/harness/instance.js';
import { endProcess, isRunning } from '../test/harness/processes.js';
import { memoryMb, show, timeMs } from './figures.js';
import type { Scenario } from './scenario.js';
import { playSolo, takeSeats } from './solo-load.js';

const env = { BACCARAT_AUDITOR_KEY: AUDITOR_KEY };

export const watch: Scenario = async ({ openStage, seconds }) => {
  const stage = await openStage();
  const seats = await takeSeats(stage, 'solo', await stage.addBettors(2000));
  const { verifierKey } = (await (await fetch(`${stage.url}/v1/audit/key`)).json()) as {
    verifierKey: string;
  };
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-watch-'));
  const words = (name: string): string[] => [
    'watch',
    stage.url,
    '--key',
    verifierKey,
    '--state',
    join(folder, name),
  ];
  const catchUp = async (name: string): Promise<void> => {
    const { code, stdout, stderr } = await runCommand([...words(name), '--once'], env);
    if (code !== 0) throw new Error(stdout + stderr);
  };

  const watcher = spawn(process.execPath, [CLI, ...words('live')], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  // Its output may still be on the way when it exits.
  const closed = once(watcher, 'close');
  let said = '';
  watcher.stdout.setEncoding('utf8').on('data', (text: string) => (said += text));
  try {
    for (const third of ['first', 'second', 'last']) {
      const { perSecond } = await playSolo(stage, seats, { seconds });
      if (!isRunning(watcher)) throw new Error(said);
      show(`Rounds beside the watcher, ${third} third`, perSecond, 'a second');
      show("  The watcher's memory after it", memoryMb(watcher.pid, 'VmRSS'), 'MB');
    }
    const signed = await stage.number('SELECT size FROM log_head');
    const code = await endProcess(watcher, 'SIGTERM');
    await closed;
    if (code !== 0) throw new Error(`The watcher ended with code ${code}: ${said}`);
    show('Records in the log', signed);
    show(
      'Of those, not yet played when the load ended',
      Math.max(0, signed - Number(/Stopped after (\d+)/.exec(said)?.[1])),
    );

    await stage.waitUntilNone('journal');
    const records = await stage.number('SELECT size FROM log_head');
    show(
      'A new watcher catches up at',
      records / ((await timeMs(() => catchUp('new'))) / 1000),
      'records a second',
    );
  } finally {
    await endProcess(watcher, 'SIGKILL');
    rmSync(folder, { recursive: true });
  }
};
