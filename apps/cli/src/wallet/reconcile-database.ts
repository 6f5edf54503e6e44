import { readEnvironment } from '#api/config/environment';
import { readSettings } from '#api/config/settings';
import { nameEmbedded, nameServer } from '#api/database/database-name';
import { Database } from '#api/database/database';
import { hasEmbedded, startEmbedded } from '#api/database/embedded';
import { openPool, type Pool } from '#api/database/pools';
import type { Query } from '#api/database/query';
import { transact } from '#api/database/transaction';

// With row security off, a policy that hides rows is an error.
const SNAPSHOT = {
  begin: `
    BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL statement_timeout = 0; SET LOCAL row_security = off;
    SET LOCAL jit = off; SET LOCAL random_page_cost = 1`,
  timeoutMs: 2 ** 31 - 1,
  isPrepared: false,
};

type Read<Result> = (query: Query) => Promise<Result>;

async function readFrom<Result>(pool: Pool, nameOf: () => string, read: Read<Result>): Promise<Result> {
  try {
    return await transact(pool, SNAPSHOT, (query) => {
      console.error(`Using ${nameOf()}.`);
      return read(query);
    });
  } catch (cause) {
    // Errors of the database and the network have a code. Those of `read` itself already name their cause.
    const { message, code } = cause as NodeJS.ErrnoException;
    throw code ? new Error(`Cannot read ${nameOf()}: ${message || code}`, { cause }) : cause;
  } finally {
    await pool.end();
  }
}

/** Reads one snapshot of the service's database. Unlike `withStorage`, it neither migrates nor writes. */
export async function withSnapshot<Result>(read: Read<Result>): Promise<Result> {
  const environment = readEnvironment();
  const connectionString = environment.DATABASE_URL?.trim();
  if (connectionString) {
    const pool = openPool({ connectionString, max: 1, connectionTimeoutMillis: 10_000 });
    return readFrom(pool, () => nameServer(pool), read);
  }

  const { dataDir } = readSettings(environment);
  if (!hasEmbedded(dataDir)) {
    throw new Error(
      `DATABASE_URL is not set, and ${dataDir} holds no embedded database. Run this command with the service's settings.`,
    );
  }
  const embedded = await startEmbedded(dataDir);
  const pool = Database.connectEmbedded(embedded).pools.read;
  return readFrom(pool, () => nameEmbedded(dataDir), read).finally(embedded.stop);
}
