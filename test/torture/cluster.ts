import { type ReferenceWallet, startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import { type Env, Instance, TEST_SETTINGS } from '../harness/instance.js';
import { Postgres } from '../harness/postgres.js';
import { CommitCutter } from './faults/commit-cutter.js';
import type { WalletMood } from './faults/wallet-mood.js';
import type { Findings } from './findings.js';

export const WALLET_TIMEOUT_MS = 1000;
export const WALLET_STARTING_BALANCE = 10_000_000;
const WALLET_SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;

/** Every process of a run. */
export class Cluster {
  /** Those that a load balancer would send to: frozen ones too, but not dead ones. */
  readonly instances = new Set<Instance>();
  private readonly starting = new Set<Promise<unknown>>();
  private isClosed = false;

  private constructor(
    readonly postgres: Postgres,
    readonly cutter: CommitCutter,
    readonly wallet: ReferenceWallet,
    private readonly settings: Env,
    private readonly findings: Findings,
  ) {}

  /** It has no instances yet. */
  static async create(mood: WalletMood, findings: Findings): Promise<Cluster> {
    const wallet = await startReferenceWallet({
      secret: WALLET_SECRET,
      startingBalance: WALLET_STARTING_BALANCE,
      misbehave: (call) => mood.treat(call),
    });
    // A slow WAL writer cannot cover for a commit that did not wait for its own flush.
    const postgres = await Postgres.create({ fsync: 'on', wal_writer_delay: '10s', max_connections: '500' });
    const cutter = new CommitCutter(postgres.port);
    const settings = {
      ...TEST_SETTINGS,
      DATABASE_URL: `postgresql://postgres@127.0.0.1:${await cutter.listen()}/postgres`,
      BACCARAT_LOG_LEVEL: 'error',
      BACCARAT_WALLET_URL: wallet.url,
      BACCARAT_WALLET_SECRET: WALLET_SECRET,
      BACCARAT_WALLET_TIMEOUT_MS: String(WALLET_TIMEOUT_MS),
    };
    return new Cluster(postgres, cutter, wallet, settings, findings);
  }

  startInstance(): Promise<void> {
    return this.track(async () => {
      const instance = await Instance.start(this.settings);
      this.instances.add(instance);
      instance.child.once('close', () => {
        if (!this.instances.delete(instance)) return;
        this.findings.add('An instance ended by itself', instance.greeting.slice(-2000));
      });
    });
  }

  async killInstance(instance: Instance): Promise<void> {
    this.instances.delete(instance);
    await instance.kill();
  }

  async restartPostgres(): Promise<void> {
    await this.track(() => this.postgres.start());
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.starting);
    await Promise.all([...this.instances].map((instance) => this.killInstance(instance)));
    await Promise.all([this.postgres.destroy(), this.wallet.close()]);
  }

  /** A process that was starting during `close` would outlive the run. */
  private async track(start: () => Promise<unknown>): Promise<void> {
    if (this.isClosed) throw new Error('The run is over.');
    const started = start();
    this.starting.add(started);
    await started.finally(() => this.starting.delete(started));
  }
}
