import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../harness/processes.js';
import type { Cluster } from './cluster.js';
import type { Findings } from './findings.js';
import type { Client } from './workload/client.js';

const sizeOf = (checkpoint: string): number => Number(checkpoint.split('\n')[1]);

/** Keeps an early checkpoint, and has `baccarat verify` hold the database to it. Its files go with the database's. */
export class Auditor {
  /** Newest first. */
  private readonly verifierKeys: string[] = [];
  private readonly witnessed: string;

  constructor(
    private readonly cluster: Cluster,
    private readonly client: Client,
    private readonly findings: Findings,
  ) {
    this.witnessed = join(cluster.postgres.folder, 'witnessed-checkpoint.txt');
  }

  async begin(): Promise<void> {
    this.verifierKeys.push(await this.servedKey());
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
    if (this.verifierKeys.includes(verifierKey)) this.findings.add('The verifier key did not change', verifierKey);
    this.findings.compare('The service gives the wrong verifier key', 'after the rotation', await this.servedKey(), verifierKey);
    this.verifierKeys.unshift(verifierKey);
  }

  async finish(): Promise<void> {
    const { postgres, settings } = this.cluster;
    const verify = this.cluster.startCommand(['verify', '--database', ...this.trusted(), '--since', this.witnessed], {
      DATABASE_URL: postgres.url,
      BACCARAT_MASTER_KEY: settings.BACCARAT_MASTER_KEY,
    });
    const code = await verify.exitCode;
    if (code !== 0) this.findings.add(`baccarat verify exited with ${String(code)}`, verify.output.trim().slice(0, 2000));
  }

  private trusted(): string[] {
    return [...this.verifierKeys.flatMap((key) => ['--key', key]), '--beacon-chain', this.cluster.relay.chain.hash];
  }

  private async servedKey(): Promise<string> {
    return (await this.client.read<{ verifierKey: string }>('/audit/key')).verifierKey;
  }
}
