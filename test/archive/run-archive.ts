import { setTimeout as sleep } from 'node:timers/promises';
import { logged } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';

/** Returns a time that is after all that has happened and been logged, and before all that happens later. */
export async function timeBetween(casino) {
  await logged(casino);
  const [{ now }] = await casino.sql('SELECT clock_timestamp() AS now');
  await sleep(5);
  return new Date(now.getTime() + 2).toISOString();
}

export async function archiveBefore(casino, time, folder) {
  const args = ['archive', '--before', time, '--to', folder, '--allow-recent'];
  const { code, stderr } = await runCommand(args, casino.env);
  if (code !== 0) throw new Error(`baccarat archive exited with ${code}: ${stderr}`);
  await logged(casino);
}

/** A part ends at midnight in UTC. A block that uses the real clock calls this first, to start after a midnight that is near. */
export function avoidMidnight() {
  const longestBlockMs = 240_000;
  beforeAll(async () => {
    const leftMs = new Date().setUTCHours(24, 0, 1, 0) - Date.now();
    if (leftMs < longestBlockMs) await sleep(leftMs);
  });
}
