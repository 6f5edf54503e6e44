import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AUDITOR_KEY } from '../harness/instance.js';
import { endProcess, eventually, isRunning } from '../harness/processes.js';
import { startBalancer } from './balancer.js';
import type { Cluster } from './cluster.js';
import type { Command } from './command.js';
import type { Findings } from './findings.js';
import type { Client } from './workload/client.js';

const CATCH_UP_TIMEOUT_MS = 120_000;

const sizeOf = (checkpoint: string): number => Number(checkpoint.split('\n')[1]);

/** Runs `baccarat watch` throughout, and `baccarat verify` at the end. Its files are removed with the database's. */
export class Auditor {
  /** Newest first. */
  private readonly verifierKeys: string[] = [];
  private readonly witnessed: string;
  private readonly watched: string;
  private serviceUrl = '';
  private watcher?: Command;

  constructor(
    private readonly cluster: Cluster,
    private readonly client: Client,
    private readonly findings: Findings,
  ) {
    this.witnessed = join(cluster.database.folder, 'witnessed-checkpoint.txt');
    this.watched = join(cluster.database.folder, 'watched');
  }

  async begin(): Promise<void> {
    this.verifierKeys.push(await this.servedKey());
    this.serviceUrl = await startBalancer(this.cluster.instances);
    await this.startWatcher();
  }

  async witnessLog(): Promise<void> {
    // Any log extends the empty one, so a checkpoint of size 0 would prove nothing.
    const checkpoint = await eventually(async () => {
      const text = await this.client.readText('/audit/checkpoint');
      return sizeOf(text) > 0 ? text : null;
    });
    writeFileSync(this.witnessed, checkpoint);
  }

  async takeNewKey(verifierKey: string): Promise<void> {
    if (this.verifierKeys.includes(verifierKey))
      this.findings.add('The verifier key did not change', verifierKey);
    this.findings.compare(
      'The service gives the wrong verifier key',
      'after the rotation',
      await this.servedKey(),
      verifierKey,
    );
    this.verifierKeys.unshift(verifierKey);
    await this.stopWatcher();
    await this.startWatcher();
  }

  /** The log must be at rest. Returns how many records the watcher has played. */
  async finishWatching(): Promise<number> {
    const size = sizeOf(await this.client.readText('/audit/checkpoint'));
    // The watcher asks for a checkpoint only once it has played up to the one before.
    const hasKeptIt = (): boolean => sizeOf(this.keptCheckpoints().at(-1) ?? '') >= size;
    await eventually(() => !this.isWatching() || hasKeptIt(), CATCH_UP_TIMEOUT_MS).catch(() =>
      this.findings.add('The watcher fell behind', this.watcher?.output ?? ''),
    );
    await this.stopWatcher();

    const { exitCode } = (this.watcher = this.watch('--once'));
    await exitCode;
    this.judgeWatcher();
    const played = Number(/all (\d+) records hold/.exec(this.watcher.output)?.[1] ?? 0);
    if (played < size) this.findings.add('The watcher did not catch up', `${played} of ${size} records`);
    return played;
  }

  /** Those of every checkpoint that the watcher has kept. */
  origins(): string[] {
    return [...new Set(this.keptCheckpoints().map((checkpoint) => checkpoint.split('\n')[0] ?? ''))];
  }

  async verify(): Promise<void> {
    const { database, settings } = this.cluster;
    const verify = this.cluster.startCommand(
      ['verify', '--database', ...this.trusted(), '--since', this.witnessed],
      {
        DATABASE_URL: database.url,
        BACCARAT_MASTER_KEY: settings.BACCARAT_MASTER_KEY,
      },
    );
    const code = await verify.exitCode;
    if (code !== 0)
      this.findings.add(`baccarat verify exited with ${String(code)}`, verify.output.trim().slice(0, 2000));
  }

  private keptCheckpoints(): string[] {
    const lines = readFileSync(join(this.watched, 'checkpoints.ndjson'), 'utf8').trimEnd().split('\n');
    return lines.map((line) => (JSON.parse(line) as { checkpoint: string }).checkpoint);
  }

  private watch(...flags: string[]): Command {
    const args = ['watch', this.serviceUrl, ...this.trusted(), '--state', this.watched, ...flags];
    return this.cluster.startCommand(args, { BACCARAT_AUDITOR_KEY: AUDITOR_KEY });
  }

  private isWatching(): boolean {
    return this.watcher !== undefined && isRunning(this.watcher.child);
  }

  private async startWatcher(): Promise<void> {
    const watcher = (this.watcher = this.watch());
    await eventually(() => !this.isWatching() || watcher.output.includes('Watching'));
  }

  async stopWatcher(): Promise<void> {
    if (!this.watcher) return;
    if (!this.isWatching())
      this.findings.add('The watcher ended by itself', this.watcher.output.slice(-2000));
    await endProcess(this.watcher.child, 'SIGTERM');
    await this.watcher.exitCode;
    this.judgeWatcher();
  }

  /** A fault can make it true that the service is out of reach, or that bets reached the log late. It may say so. */
  private judgeWatcher(): void {
    const { child, output = '' } = this.watcher ?? {};
    if (child?.exitCode !== 0 || /FAILED|WARNING(?!\. Late bets)|from its start/.test(output))
      this.findings.add(
        'The watcher complained',
        `exit code ${String(child?.exitCode)}: ${output.slice(-2000)}`,
      );
  }

  private trusted(): string[] {
    return [
      ...this.verifierKeys.flatMap((key) => ['--key', key]),
      '--beacon-chain',
      this.cluster.relay.chain.hash,
    ];
  }

  private async servedKey(): Promise<string> {
    return (await this.client.read<{ verifierKey: string }>('/audit/key')).verifierKey;
  }
}
