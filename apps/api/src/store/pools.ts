import pg from 'pg';

const ignore = (): void => undefined;

async function prepare(client: pg.ClientBase): Promise<void> {
  // Prisma shifts times silently in any other zone. PgBouncer carries both settings over.
  await client.query("SET TIME ZONE 'UTC'; SET DateStyle = ISO");
  // Ends a statement whose client has given up and gone. Servers on some systems cannot, and refuse it.
  await client.query('SET client_connection_check_interval = 1000').catch((error: unknown) => {
    if (!(error instanceof pg.DatabaseError)) throw error;
  });
}

export function openPool(config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({
    application_name: 'baccarat',
    keepAlive: true,
    pipeline: true,
    idleTimeoutMillis: 30_000,
    allowExitOnIdle: true,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types do not say so
    onConnect: prepare,
    ...config,
  });
  // A lost connection fails its query, where it is handled. Unheard, the event would end the process.
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
}
