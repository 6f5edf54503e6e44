import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Env, Instance, TEST_SETTINGS } from '../../harness/instance.js';
import { PatroniCluster } from '../../harness/patroni/patroni-cluster.js';
import { endProcess } from '../../harness/processes.js';
import { StandInRelay } from '../../harness/relay.js';
import { Command } from './command.js';
import type { WalletFaultInjector } from './wallet-fault-injector.js';
import type { Findings } from '../support/findings.js';
import type { Options } from '../support/options.js';
import { SingleServer } from './single-server.js';
import { Wallets } from './wallets.js';

export const WALLET_TIMEOUT_MS = 1000;

/** Owns every process of a run. */
export class Cluster {
  /** The instances that a load balancer would send to. That includes frozen ones, but not dead ones. */
  readonly instances = new Set<Instance>();
  /** The archive's folder, which is deleted with the database's files. */
  readonly archive: string;
  private readonly starting = new Set<Promise<unknown>>();
  private readonly commands: Command[] = [];
  private isClosed = false;

  private constructor(
    readonly database: SingleServer | PatroniCluster,
    readonly wallets: Wallets,
    readonly relay: StandInRelay,
    /** The environment for instances that start from now on. */
    readonly settings: Env,
    readonly findings: Findings,
  ) {
    this.archive = join(database.folder, 'archive');
    mkdirSync(this.archive);
  }

  /** Starts the database, wallets and relay. The cluster has no instances yet. */
  static async create(
    options: Options,
    walletFaults: WalletFaultInjector,
    findings: Findings,
  ): Promise<Cluster> {
    const database = options.cluster
      ? await PatroniCluster.create({ isSynchronous: !options.asynchronous })
      : await SingleServer.create();
    const wallets = await Wallets.start(walletFaults);
    const [wallet] = wallets.all;
    const relay = await StandInRelay.start();
    const settings = {
      ...TEST_SETTINGS,
      ...(database instanceof SingleServer
        ? { DATABASE_URL: database.cutterUrl }
        : { DATABASE_URL: database.url, BACCARAT_FAILOVER: 'synchronous' }),
      BACCARAT_LOG_LEVEL: 'error',
      BACCARAT_WALLET_URL: wallet.url,
      BACCARAT_WALLET_SECRET: wallet.secret,
      BACCARAT_WALLET_TIMEOUT_MS: String(WALLET_TIMEOUT_MS),
      BACCARAT_BEACON_URLS: relay.url,
      BACCARAT_BEACON_CHAIN: relay.chain.hash,
    };
    return new Cluster(database, wallets, relay, settings, findings);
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

  /** Starts a new instance and then stops the old one, as in a rolling restart. */
  async replaceInstance(instance: Instance): Promise<void> {
    await this.startInstance();
    this.instances.delete(instance);
    await this.track(async () => {
      this.findings.compare('An instance did not stop cleanly', 'exit code', await instance.stop(), 0);
    });
  }

  startCommand(args: string[], env = this.settings): Command {
    if (this.isClosed) throw new Error('The run is over.');
    const command = new Command(args, env);
    this.commands.push(command);
    return command;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.starting);
    await Promise.all([...this.instances].map((instance) => this.killInstance(instance)));
    await Promise.all(this.commands.map(({ child }) => endProcess(child, 'SIGKILL')));
    this.relay.close();
    await Promise.all([this.database.destroy(), this.wallets.close()]);
  }

  /** Tracks a starting process so that `close` waits for it. Otherwise the process could outlive the run. */
  async track(start: () => Promise<unknown>): Promise<void> {
    if (this.isClosed) throw new Error('The run is over.');
    const started = start();
    this.starting.add(started);
    await started.finally(() => this.starting.delete(started));
  }
}
