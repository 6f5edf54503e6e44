import { randomBytes } from 'node:crypto';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'dotenv';
import { PACKAGE_ROOT } from '#api/config/package-root';
import { privateFolder, sql } from '../postgres.js';
import { Daemon, demandPrograms } from './daemons.js';
import { lastingPorts } from './ports.js';
import { PatroniNode } from './patroni-node.js';

const SHIPPED = join(PACKAGE_ROOT, 'deploy/cluster');
const NODE_NAMES = ['node1', 'node2', 'node3'];
const WHOLE_TIMEOUT_MS = 120_000;

/** Shorter than is wise in production, so that a failover takes seconds. Patroni 3.0.2 has no lower bound. */
const TIMINGS = { ttl: 5, loop_wait: 1, retry_timeout: 2 };

const STANDBYS = `SELECT application_name AS name, sync_state FROM pg_stat_replication WHERE state = 'streaming'`;

export interface Roles {
  primary: PatroniNode;
  /** The synchronous standby, or with asynchronous replication either one. */
  successor: PatroniNode;
}

/** A node has not rejoined. The others may well be serving play. */
export class ClusterNotWhole extends Error {}

interface Ports {
  haproxy: number;
  etcd: number;
  etcdPeer: number;
}

/** Three nodes, one etcd and HAProxy on loopback, from the files in deploy/cluster. */
export class PatroniCluster {
  /** Through HAProxy, as an ordinary role that owns its database. */
  readonly url: string;
  private readonly daemons: Daemon[] = [];
  private isDestroyed = false;

  private constructor(
    readonly folder: string,
    readonly nodes: PatroniNode[],
    readonly isSynchronous: boolean,
    private readonly ports: Ports,
  ) {
    this.url = `postgresql://baccarat:${randomBytes(16).toString('hex')}@127.0.0.1:${ports.haproxy}/baccarat`;
  }

  /** Nothing runs until `start`, which `destroy` may interrupt. */
  static async create({ isSynchronous }: { isSynchronous: boolean }): Promise<PatroniCluster> {
    demandPrograms();
    const folder = privateFolder();
    const password = randomBytes(16).toString('hex');
    const free = await lastingPorts(3 + 2 * NODE_NAMES.length);
    const take = (): number => free.pop() as number;
    const ports = { haproxy: take(), etcd: take(), etcdPeer: take() };
    const shared = { etcdUrl: `http://127.0.0.1:${ports.etcd}`, settingsFolder: folder, password };
    const nodes = await Promise.all(
      NODE_NAMES.map((name) => PatroniNode.create({ ...shared, name, port: take(), apiPort: take() })),
    );
    return new PatroniCluster(folder, nodes, isSynchronous, ports);
  }

  async start(): Promise<void> {
    this.writeSettings();
    await this.startEtcd();
    for (const node of this.nodes) node.start();
    const { primary } = await this.untilWhole();
    await primary.query(`CREATE ROLE baccarat LOGIN PASSWORD '${new URL(this.url).password}'`);
    await primary.query('CREATE DATABASE baccarat OWNER baccarat');
    await this.startHaproxy();
  }

  /** Waits until both standbys stream, and both PostgreSQL and etcd name the same one as synchronous. */
  untilWhole(): Promise<Roles> {
    return this.until('The cluster did not become whole', async () => {
      const primary = await Promise.any(this.nodes.map((node) => node.ask('/primary').then(() => node)));
      const standbys = await primary.query<{ name: string; sync_state: string }>(STANDBYS);
      const { members } = JSON.parse(await primary.ask('/cluster')) as {
        members: { name: string; role: string; state: string }[];
      };
      const isReady = ({ name, sync_state }: (typeof standbys)[number]): boolean =>
        !this.isSynchronous ||
        (sync_state === 'sync' && members.some((each) => each.name === name && each.role === 'sync_standby'));
      const successor = this.nodes.find(({ name }) => name === standbys.find(isReady)?.name);
      const running = members.filter(({ state }) => ['running', 'streaming'].includes(state));
      const hasAll = running.length === this.nodes.length && standbys.length === this.nodes.length - 1;
      return hasAll && successor ? { primary, successor } : null;
    }).catch((cause: unknown) => {
      throw new ClusterNotWhole((cause as Error).message, { cause });
    });
  }

  /** What each program printed last. */
  describe(): string {
    return this.programs()
      .map(([name, { output }]) => `--- ${name}\n${output}`)
      .join('\n');
  }

  async destroy(): Promise<void> {
    this.isDestroyed = true;
    await Promise.all([
      ...this.nodes.map((node) => node.destroy()),
      ...this.daemons.map((each) => each.kill()),
    ]);
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Copies, since the unprivileged user may be unable to read the checkout. */
  private writeSettings(): void {
    for (const name of ['patroni.yml', 'haproxy.cfg'])
      copyFileSync(join(SHIPPED, name), join(this.folder, name));
    const overrides = {
      bootstrap: { dcs: { ...TIMINGS, ...(!this.isSynchronous && { synchronous_mode: false }) } },
      postgresql: { parameters: { unix_socket_directories: '' } },
      watchdog: { mode: 'off', safety_margin: -1 },
    };
    writeFileSync(join(this.folder, 'run.yml'), JSON.stringify(overrides));
  }

  private async startEtcd(): Promise<void> {
    const clientUrl = `http://127.0.0.1:${this.ports.etcd}`;
    const peerUrl = `http://127.0.0.1:${this.ports.etcdPeer}`;
    this.launch('etcd', [], {
      ...parse(readFileSync(join(SHIPPED, 'etcd.env'))),
      // Debian 12 has Patroni 3.0.2, which is safe only with etcd's v2 API. See patroni.yml.
      ETCD_ENABLE_V2: 'true',
      ETCD_NAME: 'etcd1',
      ETCD_DATA_DIR: join(this.folder, 'etcd'),
      ETCD_LISTEN_CLIENT_URLS: clientUrl,
      ETCD_ADVERTISE_CLIENT_URLS: clientUrl,
      ETCD_LISTEN_PEER_URLS: peerUrl,
      ETCD_INITIAL_ADVERTISE_PEER_URLS: peerUrl,
      ETCD_INITIAL_CLUSTER: `etcd1=${peerUrl}`,
    });
    await this.until('etcd did not start', async () => (await fetch(`${clientUrl}/health`)).ok);
  }

  private async startHaproxy(): Promise<void> {
    const env: Record<string, string> = { PRIMARY_LISTEN: `127.0.0.1:${this.ports.haproxy}` };
    for (const { name, port, apiPort } of this.nodes.map(({ plan }) => plan)) {
      env[`${name.toUpperCase()}_ADDRESS`] = `127.0.0.1:${port}`;
      env[`${name.toUpperCase()}_API_PORT`] = String(apiPort);
    }
    this.launch('haproxy', ['-db', '-f', 'haproxy.cfg'], env);
    // HAProxy takes every node for the primary until it has checked it, and gives them turns.
    await this.until('HAProxy did not find the primary', async () => {
      const turns = this.nodes.map(() => sql(this.url, 'SELECT 1 WHERE NOT pg_is_in_recovery()'));
      return (await Promise.all(turns)).every((rows) => rows.length > 0);
    });
  }

  private launch(program: 'etcd' | 'haproxy', args: string[], env: Record<string, string>): void {
    if (this.isDestroyed) throw new Error('The cluster was stopped.');
    this.daemons.push(new Daemon(program, args, this.folder, env));
  }

  private programs(): [name: string, daemon: Daemon][] {
    return [
      ...this.daemons.map((each): [string, Daemon] => [each.program, each]),
      ...this.nodes.flatMap(({ name, patroni }): [string, Daemon][] => (patroni ? [[name, patroni]] : [])),
    ];
  }

  /** Gives up at once if a program has ended. */
  private async until<Value>(failure: string, attempt: () => Promise<Value | null | false>): Promise<Value> {
    const deadline = Date.now() + WHOLE_TIMEOUT_MS;
    while (Date.now() < deadline && this.programs().every(([, { isRunning }]) => isRunning)) {
      const value = await attempt().catch(() => null);
      if (value) return value;
      await sleep(250);
    }
    throw new Error(`${failure}.\n${this.describe()}`);
  }
}
