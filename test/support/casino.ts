import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AUDITOR_KEY, Instance, OPERATOR_KEY, TEST_SETTINGS } from '../harness/instance.js';
import { startPgBouncer } from '../harness/pgbouncer.js';
import { createDatabase, findPostgres, sql } from '../harness/postgres.js';
import { isRunning } from '../harness/processes.js';
import { Caller } from './caller.js';
import { checkResponse } from './contract.js';

const { TEST_BUNDLE, TEST_DATABASE, TEST_DATABASE_URL, TEST_EMBEDDED_TEMPLATE } = process.env;

/** For races and anything else that the embedded database cannot show. */
export const describeOnPostgres = TEST_DATABASE_URL ? describe : describe.skip;

/** For tests that start, crash or copy a server of their own. */
export const describeWithOwnPostgres = findPostgres() ? describe : describe.skip;

export const bet = (type, amount) => ({ type, amount });

const isLive = ({ child }) => !child || isRunning(child);

/** A running service on a database of its own, with small scenario builders. */
export class Casino {
  instances = [];
  /** The settings of its instances. */
  env = { ...TEST_SETTINGS };
  /** Reaches PostgreSQL directly. Undefined on the embedded database. */
  databaseUrl;

  operator = this.as(OPERATOR_KEY);
  auditor = this.as(AUDITOR_KEY);
  nobody = this.as(undefined);

  private cleanUps = [];
  private names = 0;

  /** With `DATABASE_URL` in `env` it uses that database, and otherwise makes one. */
  async open({ instances = 1, env = {} } = {}) {
    Object.assign(this.env, env);
    this.databaseUrl = this.env.DATABASE_URL;
    if (!('DATABASE_URL' in env) && TEST_DATABASE_URL) await this.createDatabase();
    if (!this.databaseUrl) {
      const folder = (this.env.BACCARAT_DATA_DIR = mkdtempSync(join(tmpdir(), 'baccarat-test-')));
      this.cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
      // A test that asks for the embedded database, or starts its own instances, gets a real first start.
      if (!('DATABASE_URL' in env) && instances > 0)
        cpSync(TEST_EMBEDDED_TEMPLATE, folder, { recursive: true });
    }
    await Promise.all(Array.from({ length: instances }, () => this.addInstance()));
    return this;
  }

  async close() {
    await Promise.all(this.instances.map((instance) => instance.kill()));
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
  }

  private async createDatabase() {
    const url = await createDatabase(TEST_DATABASE_URL);
    this.databaseUrl = this.env.DATABASE_URL = url;
    this.cleanUps.push(() =>
      sql(TEST_DATABASE_URL, `DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`),
    );
    if (TEST_DATABASE !== 'pgbouncer') return;
    const bouncer = await startPgBouncer(url);
    Object.assign(this.env, { DATABASE_URL: bouncer.url, DATABASE_PREPARED_STATEMENTS: 'false' });
    this.cleanUps.push(bouncer.stop);
  }

  async addInstance(env = {}) {
    const instance = await Instance.start({ ...this.env, ...env }, undefined, TEST_BUNDLE);
    this.instances.push(instance);
    return instance;
  }

  /** Of the first instance that still runs. */
  get url() {
    return this.instances.find(isLive).url;
  }

  as(secret) {
    // An instance of another version brings its own contract.
    const check = (...exchange) => (this.instances.find(isLive)?.checkResponse ?? checkResponse)(...exchange);
    return new Caller(() => this.url, secret, check);
  }

  sql(text, values?) {
    return sql(this.databaseUrl, text, values);
  }

  /** Returns a caller with the token and the `id` of a new, funded account. */
  async account({
    balance = 100_000,
    currency = 'EUR',
    wallet = 'internal',
    id = `account-${++this.names}`,
  } = {}) {
    await this.operator.do('/v1/accounts', { id, currency, wallet });
    if (wallet === 'internal' && balance > 0) {
      await this.operator.do(`/v1/accounts/${id}/transfers`, { kind: 'deposit', amount: balance });
    }
    const { token } = await this.operator.do(`/v1/accounts/${id}/tokens`);
    return Object.assign(this.as(token), { id });
  }

  table(mode, rules = {}, fields = {}) {
    const table = {
      id: `table-${++this.names}`,
      game: 'mini-baccarat',
      mode,
      currency: 'EUR',
      rules,
      ...fields,
    };
    return this.operator.do('/v1/tables', table);
  }

  /** An account with a shoe at a new solo table. */
  async solo(rules = {}, accountOptions = {}) {
    const [table, account] = await Promise.all([this.table('solo', rules), this.account(accountOptions)]);
    const shoe = await account.do('/v1/shoes', { tableId: table.id });
    return { table, account, shoe, path: `/v1/shoes/${shoe.id}/rounds` };
  }

  /** An open round at a new dealer table. */
  async dealerRound(rules = {}) {
    const table = await this.table('dealer', rules);
    const round = await this.operator.do(`/v1/tables/${table.id}/rounds`);
    return { table, round, path: `/v1/rounds/${round.id}` };
  }

  async balanceOf({ id }) {
    return (await this.operator.read(`/v1/accounts/${id}`)).balance;
  }
}

/** One casino for the tests of the enclosing block. `options` may be a function, which runs just before. */
export function useCasino(options = {}) {
  const casino = new Casino();
  beforeAll(async () => casino.open(typeof options === 'function' ? await options() : options));
  afterAll(() => casino.close());
  return casino;
}
