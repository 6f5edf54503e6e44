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

export const watch: Scenario = async ({ startServer, seconds }) => {
  const server = await startServer();
  const seats = await takeSeats(server, 'solo', await server.addBettors(2000));
  const { verifierKey } = (await (await fetch(`${server.url}/v1/audit/key`)).json()) as {
    verifierKey: string;
  };
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-watch-'));
  const watchArguments = (name: string): string[] => [
    'watch',
    server.url,
    '--key',
    verifierKey,
    '--state',
    join(folder, name),
  ];
  const catchUp = async (name: string): Promise<void> => {
    const { code, stdout, stderr } = await runCommand([...watchArguments(name), '--once'], env);
    if (code !== 0) throw new Error(stdout + stderr);
  };

  const watcher = spawn(process.execPath, [CLI, ...watchArguments('live')], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  // The watcher's output may still be arriving when it exits.
  const closed = once(watcher, 'close');
  let output = '';
  watcher.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  try {
    for (const third of ['first', 'second', 'last']) {
      const { perSecond } = await playSolo(server, seats, { seconds });
      if (!isRunning(watcher)) throw new Error(output);
      show(`Rounds beside the watcher, ${third} third`, perSecond, 'a second');
      show("  The watcher's memory after it", memoryMb(watcher.pid, 'VmRSS'), 'MB');
    }
    const signed = await server.number('SELECT size FROM log_head');
    const code = await endProcess(watcher, 'SIGTERM');
    await closed;
    if (code !== 0) throw new Error(`The watcher ended with code ${code}: ${output}`);
    show('Records in the log', signed);
    show(
      'Of those, not yet played when the load ended',
      Math.max(0, signed - Number(/Stopped after (\d+)/.exec(output)?.[1])),
    );

    await server.waitUntilNone('journal');
    const records = await server.number('SELECT size FROM log_head');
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
