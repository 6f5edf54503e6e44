import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning } from '../../harness/processes.js';
import type { Cluster } from '../cluster/cluster.js';
import type { Command } from '../cluster/command.js';
import { causeOf, isCausedByFault } from './stop-causes.js';
import { Counter } from '../support/counter.js';
import { logProgress } from '../support/log-progress.js';
import type { Workload } from './workload.js';

const EXIT_STOPPED = 2;

/** A command counts as hung after this long, and some more for each round that it may have to move. */
const HUNG_AFTER_MS = 120_000;
const HUNG_AFTER_MS_PER_ROUND = 5;

/** The last lines of each command say how many records it moved. */
const MOVED = {
  'records deleted': /Deleted from the database: ([\d,]+) log/,
  'records restored': /Added to the database: ([\d,]+) log/,
};

/** Runs `baccarat archive` and `baccarat archive restore`, and judges how each run ends. */
export class ArchiveCommands {
  readonly done = new Counter();
  /** How long the latest finished run worked, once it had opened the database. */
  private workMs = 1000;

  constructor(
    private readonly cluster: Cluster,
    private readonly workload: Workload,
  ) {}

  /** Returns whether the run finished. `killAt` is the share of a run's usual time after which it gets SIGKILL. */
  archive(beforeMs: number, killAt?: number): Promise<boolean> {
    const { archived } = this.workload.network;
    archived.latestCutMs = Math.max(archived.latestCutMs, beforeMs);
    const before = new Date(beforeMs).toISOString();
    return this.run('archive', ['--before', before, '--to', this.cluster.archive, '--allow-recent'], killAt);
  }

  restore(sinceMs: number, killAt?: number): Promise<boolean> {
    const since = new Date(sinceMs).toISOString();
    return this.run('archive restore', ['--since', since, '--from', this.cluster.archive], killAt);
  }

  private async run(name: string, flags: string[], killAt?: number): Promise<boolean> {
    const wasDisturbed = this.workload.disturbances.watch();
    const command = this.cluster.startCommand([...name.split(' '), ...flags]);
    const limitMs = HUNG_AFTER_MS + HUNG_AFTER_MS_PER_ROUND * this.workload.roundsPlayed;
    const watchdog = setTimeout(() => {
      this.cluster.findings.add(`baccarat ${name} hung`, command.output.slice(-2000));
      command.child.kill('SIGKILL');
    }, limitMs);
    while (isRunning(command.child) && !command.output.includes('Using ')) await sleep(20);
    const beganAtMs = performance.now();
    const killer =
      killAt === undefined
        ? undefined
        : setTimeout(() => command.child.kill('SIGKILL'), killAt * this.workMs);
    const code = await command.exitCode;
    clearTimeout(killer);
    clearTimeout(watchdog);

    const cause = causeOf(command.output);
    if (code === 0) {
      this.workMs = performance.now() - beganAtMs;
      this.countMoved(command);
      this.done.add(`${name} finished`);
    } else if (code === null && command.child.killed) {
      this.done.add(`${name} killed`);
    } else if (code === EXIT_STOPPED && wasDisturbed() && isCausedByFault(cause)) {
      this.done.add(`${name} stopped by a fault`);
      logProgress(`A fault stopped baccarat ${name}: ${cause}`);
    } else {
      const circumstance = wasDisturbed() ? 'during a fault that does not explain it' : 'without a fault';
      this.cluster.findings.add(
        `baccarat ${name} exited with ${String(code)} ${circumstance}`,
        `${flags.join(' ')}\n${command.output.trim().slice(-2000)}`,
      );
    }
    return code === 0;
  }

  private countMoved({ output }: Command): void {
    for (const [name, pattern] of Object.entries(MOVED))
      this.done.add(name, Number(pattern.exec(output)?.[1]?.replaceAll(',', '') ?? 0));
  }
}
