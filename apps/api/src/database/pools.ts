import pg from 'pg';

const ignore = (): void => undefined;

export function openPool(config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({
    application_name: 'baccarat',
    keepAlive: true,
    idleTimeoutMillis: 30_000,
    allowExitOnIdle: true,
    // Prisma shifts times silently in any other zone. PgBouncer carries both settings over.
    onConnect: (client: pg.ClientBase) => client.query("SET TIME ZONE 'UTC'; SET DateStyle = ISO"),
    ...config,
  } as pg.PoolConfig);
  // A lost connection fails its query, where it is handled. Unheard, the event would end the process.
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
}
