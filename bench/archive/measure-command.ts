import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI, TEST_SETTINGS } from '../../test/harness/instance.js';
import { memoryMb, timeMs } from '../figures.js';

/** Runs `baccarat …` on this database, and returns its time and its peak memory. */
export async function measureCommand(
  databaseUrl: string,
  args: string[],
): Promise<{ seconds: number; peakMb: number }> {
  const env = { ...TEST_SETTINGS, DATABASE_URL: databaseUrl };
  const child = spawn(process.execPath, [CLI, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let [output, peakMb] = ['', 0];
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text: Buffer) => (output += text.toString()));
  const sampling = setInterval(() => (peakMb = memoryMb(child.pid) || peakMb), 200);
  const ms = await timeMs(() => once(child, 'close'));
  clearInterval(sampling);
  if (child.exitCode !== 0) throw new Error(`baccarat ${args.join(' ')} failed: ${output}`);
  return { seconds: ms / 1000, peakMb };
}
