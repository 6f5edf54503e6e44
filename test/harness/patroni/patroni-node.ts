import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { postgresProgram, privateFolder } from '../postgres.js';
import { eventually } from '../processes.js';
import { DatabaseProxy } from '../proxy.js';
import { Daemon, signalAll } from './daemons.js';
import { childrenOf, lockFileOf, postmasterOf } from './postmaster.js';

const API_TIMEOUT_MS = 30_000;

export interface NodePlan {
  name: string;
  port: number;
  apiPort: number;
  etcdUrl: string;
  /** Patroni merges the files in it, in the order of their names. */
  settingsFolder: string;
  password: string;
}

/** One PostgreSQL and its Patroni. Its standbys and its way to etcd go through proxies, which can be cut. */
export class PatroniNode {
  readonly name: string;
  patroni?: Daemon;
  private readonly folder = privateFolder();
  private readonly dataFolder = join(this.folder, 'data');
  private readonly pool: pg.Pool;
  private isDestroyed = false;

  private constructor(
    readonly plan: NodePlan,
    url: string,
    readonly fromStandbys: DatabaseProxy,
    readonly toEtcd: DatabaseProxy,
  ) {
    this.name = plan.name;
    const options = '-c synchronous_commit=local';
    this.pool = new pg.Pool({ connectionString: url, options, max: 3, connectionTimeoutMillis: 2000 });
    this.pool.on('error', () => undefined);
  }

  /** It is not started yet. */
  static async create(plan: NodePlan): Promise<PatroniNode> {
    const url = `postgresql://postgres:${plan.password}@127.0.0.1:${plan.port}/postgres`;
    return new PatroniNode(
      plan,
      url,
      await DatabaseProxy.start(url),
      await DatabaseProxy.start(plan.etcdUrl),
    );
  }

  start(): void {
    if (this.isDestroyed) throw new Error('The cluster was stopped.');
    const { name, port, apiPort, settingsFolder, password } = this.plan;
    this.patroni = new Daemon('patroni', [settingsFolder], this.folder, {
      PATRONI_NAME: name,
      // This chooses etcd's v2 API, where deploy/cluster has PATRONI_ETCD3_HOSTS.
      PATRONI_ETCD_HOSTS: new URL(this.toEtcd.url).host,
      // Patroni would otherwise ask etcd for its address, and go around the proxy.
      PATRONI_ETCD_USE_PROXIES: 'true',
      PATRONI_RESTAPI_LISTEN: `127.0.0.1:${apiPort}`,
      PATRONI_RESTAPI_CONNECT_ADDRESS: `127.0.0.1:${apiPort}`,
      PATRONI_POSTGRESQL_LISTEN: `127.0.0.1:${port}`,
      PATRONI_POSTGRESQL_CONNECT_ADDRESS: new URL(this.fromStandbys.url).host,
      PATRONI_POSTGRESQL_BIN_DIR: dirname(postgresProgram('postgres')),
      PATRONI_POSTGRESQL_DATA_DIR: this.dataFolder,
      PATRONI_POSTGRESQL_PGPASS: join(this.folder, 'pgpass'),
      PATRONI_SUPERUSER_USERNAME: 'postgres',
      PATRONI_SUPERUSER_PASSWORD: password,
      PATRONI_REPLICATION_USERNAME: 'replicator',
      PATRONI_REPLICATION_PASSWORD: password,
      PATRONI_RESTAPI_USERNAME: 'patroni',
      PATRONI_RESTAPI_PASSWORD: password,
    });
  }

  /** As the superuser, past HAProxy, and with no wait for a standby. */
  async query<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.pool.query<Row>(text, values)).rows;
  }

  /** Asks Patroni's API: with a POST if there is a body. */
  async ask(path: string, body?: object): Promise<string> {
    const { apiPort, password } = this.plan;
    const response = await fetch(`http://127.0.0.1:${apiPort}${path}`, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      headers: { authorization: `Basic ${btoa(`patroni:${password}`)}` },
      signal: AbortSignal.timeout(API_TIMEOUT_MS),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${this.name} answered ${path} with ${response.status}: ${text}`);
    return text;
  }

  freeze(): void {
    this.patroni?.signal('SIGSTOP');
    this.signalPostgres('SIGSTOP');
  }

  thaw(): void {
    this.signalPostgres('SIGCONT');
    this.patroni?.signal('SIGCONT');
  }

  /** As when the machine dies: no process gets to react to the end of another. */
  async kill(): Promise<void> {
    this.freeze();
    this.signalPostgres('SIGKILL');
    await this.patroni?.kill();
    await eventually(() => postmasterOf(this.dataFolder) === undefined);
    // Where nothing reaps orphans, as in some containers, the dead server would still seem to hold its lock.
    rmSync(lockFileOf(this.dataFolder), { force: true });
  }

  async destroy(): Promise<void> {
    this.isDestroyed = true;
    await this.patroni?.kill();
    // Unlike SIGKILL, this lets PostgreSQL give back its shared memory.
    this.signalPostgres('SIGQUIT');
    this.signalPostgres('SIGCONT');
    await eventually(() => postmasterOf(this.dataFolder) === undefined, 10_000).catch(() => this.kill());
    this.fromStandbys.close();
    this.toEtcd.close();
    await this.pool.end();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  private signalPostgres(signal: NodeJS.Signals): void {
    const postmaster = postmasterOf(this.dataFolder);
    if (postmaster === undefined) return;
    // A server that is stopped first can start no process that the list would miss.
    if (signal === 'SIGSTOP') signalAll([postmaster], signal);
    signalAll([...childrenOf(postmaster), postmaster], signal);
  }
}
