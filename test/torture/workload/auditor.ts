import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AUDITOR_KEY } from '../../harness/instance.js';
import { endProcess, eventually, isRunning } from '../../harness/processes.js';
import { startBalancer } from '../cluster/balancer.js';
import type { Cluster } from '../cluster/cluster.js';
import type { Command } from '../cluster/command.js';
import type { Findings } from '../support/findings.js';
import type { Client } from './client.js';

const CATCH_UP_TIMEOUT_MS = 120_000;

const sizeOf = (checkpoint: string): number => Number(checkpoint.split('\n')[1]);

/** Runs `baccarat watch` throughout, and `baccarat verify` at the end. Its files are deleted with the database's. */
export class Auditor {
  /** The verifier keys, newest first. */
  private readonly verifierKeys: string[] = [];
  private readonly keptCheckpointPath: string;
  private readonly watcherFolder: string;
  private serviceUrl = '';
  private watcher?: Command;

  constructor(
    private readonly cluster: Cluster,
    private readonly client: Client,
    private readonly findings: Findings,
  ) {
    this.keptCheckpointPath = join(cluster.database.folder, 'witnessed-checkpoint.txt');
    this.watcherFolder = join(cluster.database.folder, 'watched');
  }

  async begin(): Promise<void> {
    this.verifierKeys.push(await this.servedKey());
    this.serviceUrl = await startBalancer(this.cluster.instances);
    await this.startWatcher();
  }

  async keepCheckpoint(): Promise<void> {
    // Any log extends the empty one, so a checkpoint of size 0 would prove nothing.
    const checkpoint = await eventually(async () => {
      const text = await this.client.readText('/audit/checkpoint');
      return sizeOf(text) > 0 ? text : null;
    });
    writeFileSync(this.keptCheckpointPath, checkpoint);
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

  /** Call this once the log has stopped growing. Returns how many records the watcher has replayed. */
  async finishWatching(): Promise<number> {
    const size = sizeOf(await this.client.readText('/audit/checkpoint'));
    // The watcher requests a checkpoint only after it has replayed up to the previous one.
    const hasKeptIt = (): boolean => sizeOf(this.keptCheckpoints().at(-1) ?? '') >= size;
    await eventually(() => !this.isWatching() || hasKeptIt(), CATCH_UP_TIMEOUT_MS).catch(() =>
      this.findings.add('The watcher fell behind', this.watcher?.output ?? ''),
    );
    await this.stopWatcher();

    const { exitCode } = (this.watcher = this.watch('--once'));
    await exitCode;
    this.checkWatcher();
    const played = Number(/all (\d+) records hold/.exec(this.watcher.output)?.[1] ?? 0);
    if (played < size) this.findings.add('The watcher did not catch up', `${played} of ${size} records`);
    return played;
  }

  /** Returns the distinct origins of the checkpoints that the watcher has kept. */
  origins(): string[] {
    return [...new Set(this.keptCheckpoints().map((checkpoint) => checkpoint.split('\n')[0] ?? ''))];
  }

  /** Verifies the database alone, or together with the archive. */
  async verify(what: 'database' | 'archive and database'): Promise<void> {
    const { archive, database, settings } = this.cluster;
    const flags = what === 'database' ? ['--database'] : ['--archive', archive, '--database'];
    const verify = this.cluster.startCommand(
      ['verify', ...flags, ...this.trusted(), '--since', this.keptCheckpointPath],
      {
        DATABASE_URL: database.url,
        BACCARAT_MASTER_KEY: settings.BACCARAT_MASTER_KEY,
      },
    );
    const code = await verify.exitCode;
    if (code !== 0)
      this.findings.add(
        `baccarat verify of the ${what} exited with ${String(code)}`,
        verify.output.trim().slice(0, 2000),
      );
  }

  private keptCheckpoints(): string[] {
    const lines = readFileSync(join(this.watcherFolder, 'checkpoints.ndjson'), 'utf8').trimEnd().split('\n');
    return lines.map((line) => (JSON.parse(line) as { checkpoint: string }).checkpoint);
  }

  private watch(...flags: string[]): Command {
    const args = [
      'watch',
      this.serviceUrl,
      ...this.trusted(),
      '--state',
      this.watcherFolder,
      '--archive',
      this.cluster.archive,
      ...flags,
    ];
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
    this.checkWatcher();
  }

  /**
   * An injected fault can really make the service unreachable, or bets late. So the watcher may report those two
   * things.
   */
  private checkWatcher(): void {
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
