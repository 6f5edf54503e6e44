import { type Env, Instance, OPERATOR_KEY, TEST_SETTINGS } from '../test/harness/instance.js';
import { sql } from '../test/harness/postgres.js';
import { eventually } from '../test/harness/processes.js';
import { Connection, onConnections } from './connection.js';
import { memoryMb } from './figures.js';

export const CONNECTIONS = 64;

export interface BenchAccount {
  id: string;
  token: string;
}

export interface Launch {
  /** The program of another build. */
  cli?: string;
  nodeFlags?: string[];
}

/** One instance of the service on a database, with helpers to set up a scenario. */
export class BenchServer {
  private accountCount = 0;

  private constructor(
    readonly instance: Instance,
    readonly databaseUrl: string,
  ) {}

  static async open(
    databaseUrl: string,
    env: Env = {},
    { cli, nodeFlags }: Launch = {},
  ): Promise<BenchServer> {
    // Rate limiting stays on, with a limit that is too high to be reached.
    const settings = { ...TEST_SETTINGS, DATABASE_URL: databaseUrl, BACCARAT_RATE_LIMIT: '1000000', ...env };
    return new BenchServer(await Instance.start(settings, undefined, cli, nodeFlags), databaseUrl);
  }

  get url(): string {
    return this.instance.url;
  }

  memoryMb(field?: 'VmHWM' | 'VmRSS'): number {
    return memoryMb(this.instance.child.pid, field);
  }

  async postAsOperator(path: string, body?: object): Promise<{ id: string }> {
    const connection = new Connection(this.url);
    return connection.create(path, OPERATOR_KEY, body).finally(() => connection.close());
  }

  async addTable(id: string, mode: string, rules: object = {}): Promise<void> {
    await this.postAsOperator('/v1/tables', { id, mode, rules, game: 'mini-baccarat', currency: 'EUR' });
  }

  async forEach<Item>(
    items: Item[],
    work: (connection: Connection, item: Item) => Promise<unknown>,
  ): Promise<void> {
    const left = items.values();
    await onConnections(this.url, CONNECTIONS, async (connection) => {
      for (const item of left) await work(connection, item);
    });
  }

  async addBettors(count: number, wallet = 'internal'): Promise<BenchAccount[]> {
    const bettors = Array.from({ length: count }, () => ({ id: `bettor-${++this.accountCount}`, token: '' }));
    await this.forEach(bettors, async (connection, bettor) => {
      const path = `/v1/accounts/${bettor.id}`;
      await connection.post('/v1/accounts', OPERATOR_KEY, { id: bettor.id, currency: 'EUR', wallet });
      if (wallet === 'internal')
        await connection.post(`${path}/transfers`, OPERATOR_KEY, { kind: 'deposit', amount: 1e9 });
      bettor.token = (
        await connection.create<BenchAccount>(`${path}/tokens`, OPERATOR_KEY, { ttlSeconds: 86_400 })
      ).token;
    });
    return bettors;
  }

  /** Returns the first value of the statement's first row. */
  async number(statement: string): Promise<number> {
    const [row = {}] = await sql(this.databaseUrl, statement);
    return Number(Object.values(row)[0]);
  }

  /** Waits until the log has every fact, and the reports' totals every record. */
  async waitUntilCounted(): Promise<void> {
    await this.waitUntilNone('journal');
    await this.waitUntilNone('totals_cursor, log_head WHERE "nextIndex" < size');
  }

  async waitUntilNone(rows: string): Promise<void> {
    await eventually(
      async () => (await sql(this.databaseUrl, `SELECT FROM ${rows} LIMIT 1`)).length === 0,
      300_000,
    );
  }
}
