import { Refusal } from '#casino';
import type { Secrets } from '../secrets/secrets.js';
import type { Query } from './query.js';

/**
 * Every write declares this number, and the database refuses a write whose number is below its own. A release raises
 * it to shut out the instances of all earlier releases.
 */
export const FORMAT = 3;

/** SQL that is true from a restore or a failover until play may resume. */
export const WAS_RESTORED = '(SELECT identity <> current_identity() FROM installation)';

export function restoredRefusal({ isSynchronous }: { isSynchronous: boolean }): Refusal {
  const remedy = isSynchronous
    ? 'After a failover play resumes by itself. After a restore the operator must run `baccarat recover`.'
    : 'Nothing can change until the operator runs `baccarat recover`.';
  return new Refusal(
    'unavailable',
    `The database was restored or failed over, so keys that bettors have seen could be dealt again. ${remedy}`,
    { retryAfterSeconds: isSynchronous ? 1 : 10 },
  );
}

export const MASTER_KEY_CHECK = '(SELECT "masterKeyCheck" FROM installation)';

/** SQL for the value that a live token without a session carries. `baccarat recover` replaces it, and it is null before the first time. */
export const RECOVERY_ID = '(SELECT "recoveryId" FROM installation)';

export const ROTATED_MESSAGE =
  'The master key was changed. Restart this instance with the new one in BACCARAT_MASTER_KEY.';

interface Installation {
  masterKeyCheck: string;
  /** This column and the next may be missing until the database is migrated. */
  previousKeyCheck?: string | null;
  format?: number;
}

/** Returns undefined if the service has never opened this database. It can be called before migrating. */
export async function readInstallation(query: Query): Promise<Installation | undefined> {
  const tables = await query("SELECT WHERE to_regclass('installation') IS NOT NULL");
  return tables.length > 0 ? (await query<Installation>('SELECT * FROM installation'))[0] : undefined;
}

/** Ties a new database to the newest master key and to the server that holds it. */
export async function createInstallation(query: Query, secrets: Secrets): Promise<void> {
  const { check } = secrets.masterKeys[0];
  await query('INSERT INTO installation ("masterKeyCheck", identity) VALUES ($1, current_identity())', [
    check,
  ]);
  secrets.selectActiveKey(check);
}

/** Selects the master key that the database uses. Throws if the settings lack a key that the database needs. */
export function checkMasterKey(stored: Installation, secrets: Secrets): void {
  if (!secrets.selectActiveKey(stored.masterKeyCheck)) {
    throw new Error(
      'BACCARAT_MASTER_KEY is not the key that this database was made with, or was last rotated to.',
    );
  }
  if (stored.previousKeyCheck && !secrets.selectActiveKey(stored.previousKeyCheck)) {
    throw new Error(
      '`baccarat rotate` did not finish. Set BACCARAT_MASTER_KEY to NEW,OLD, and run it again.',
    );
  }
}

export async function wasRestored(query: Query): Promise<boolean> {
  const [row] = await query<{ wasRestored: boolean }>(`SELECT ${WAS_RESTORED} AS "wasRestored"`);
  return row?.wasRestored ?? false;
}

/** Stops play on every instance, at its next write, until `baccarat recover` has run. */
export async function requireRecovery(query: Query): Promise<void> {
  await query("UPDATE installation SET identity = 'unknown'");
}

export async function acceptIdentity(query: Query): Promise<void> {
  await query('UPDATE installation SET identity = current_identity()');
}
