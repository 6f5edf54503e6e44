import pg from 'pg';
import { readDatabaseUrl } from './database-url.js';
import { OnStandby } from './errors.js';
import { type AskPrimary, commitReplicated } from './replication.js';
import { findSchema, setSearchPath } from './schema.js';

export interface PoolOptions extends pg.PoolConfig {
  /** Where our tables are. If it is left out, the first connection finds it from the URL and the database. */
  schema?: string;
  /** Refuses to connect to a standby. The pool would keep such a connection after the address moved to the new primary. */
  needsPrimary?: boolean;
  /** If this is set, each result is held back until the standby has all the data that it depends on. */
  askPrimary?: AskPrimary;
}

const ignore = (): void => undefined;

class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    // A lost connection also fails its query, and is handled there. Without a listener, the event would end the process.
    this.on('error', ignore);
    // When `pg` gives up on a login, it leaves the socket open, and the process running.
    this.connection.on('error', () => this.connection.stream.destroy());
  }
}

/** A pool whose statements find our tables, in whichever schema they are. */
export class Pool extends pg.Pool {
  schema: string | undefined;
  /**
   * What each transaction must run to find the tables, since a setting on the connection would not survive
   * PgBouncer. Empty when the role finds them by itself, and undefined until the first connection.
   */
  enterSchema: string | undefined;
  private readonly askPrimary: AskPrimary | undefined;

  constructor({ schema, needsPrimary = false, askPrimary, ...config }: PoolOptions) {
    const named = config.connectionString ? readDatabaseUrl(config.connectionString).schema : undefined;
    super({
      Client,
      application_name: 'baccarat',
      keepAlive: true,
      pipeline: true,
      idleTimeoutMillis: 30_000,
      allowExitOnIdle: true,
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types do not say so
      onConnect: (client) => this.prepare(client, named, needsPrimary),
      ...config,
    });
    this.schema = schema;
    this.askPrimary = askPrimary;
    this.on('error', ignore);
  }

  /**
   * Wraps the statement in a transaction if it needs one, in the same round trip.
   * Prisma calls this too, except in `$transaction`, so never use `$transaction`.
   */
  override query = (async (statement: pg.QueryConfig, values?: unknown[]) => {
    if (this.enterSchema === '' && !this.askPrimary) return super.query(statement, values);
    const client = await this.connect();
    try {
      const [, result] = await Promise.all([
        client.query(`BEGIN; ${this.enterSchema ?? ''}`),
        client.query(statement, values),
        this.commit(client),
      ]);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }) as pg.Pool['query'];

  commit(client: pg.ClientBase, timeoutMs?: number): Promise<unknown> {
    const config = { text: 'COMMIT', query_timeout: timeoutMs };
    return this.askPrimary ? commitReplicated(client, this.askPrimary, timeoutMs) : client.query(config);
  }

  private async prepare(
    client: pg.ClientBase,
    named: string | undefined,
    needsPrimary: boolean,
  ): Promise<void> {
    const query = async <Row extends pg.QueryResultRow>(text: string): Promise<Row[]> =>
      (await client.query<Row>(text)).rows;
    // Prisma shifts times silently in any other zone. PgBouncer carries both settings over.
    await query("SET TIME ZONE 'UTC'; SET DateStyle = ISO");
    // Ends a statement whose client has given up and gone. Servers on some systems cannot, and refuse it.
    if (!this.options.stream) {
      await query('SET client_connection_check_interval = 1000').catch((error: unknown) => {
        if (!(error instanceof pg.DatabaseError)) throw error;
      });
    }
    const [server] = await query<{ isStandby: boolean; schema: string | null }>(
      'SELECT pg_is_in_recovery() AS "isStandby", current_schema() AS schema',
    );
    if (needsPrimary && server?.isStandby) throw new OnStandby();
    this.schema ??= await findSchema(query, named);
    this.enterSchema ??= this.schema === server?.schema ? '' : setSearchPath(this.schema);
  }
}

export const openPool = (options: PoolOptions): Pool => new Pool(options);
