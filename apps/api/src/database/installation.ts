import { Refusal } from '#casino';
import type { Secrets } from '../secrets/secrets.js';
import type { Query } from './transaction.js';

/** What this version writes once the database is upgraded. The first release wrote format 1. */
export const FORMAT = 2;

/** The format of a database on which no instance has played yet. */
const NEW = 0;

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

export const ROTATED_MESSAGE =
  'The master key was changed. Restart this instance with the new one in BACCARAT_MASTER_KEY.';

/** Ties a new database to the master key and to where it lives, and refuses another master key. */
export async function claimInstallation(query: Query, secrets: Secrets): Promise<void> {
  await query(
    `INSERT INTO installation ("masterKeyCheck", identity, format) VALUES ($1, current_identity(), ${NEW}) ON CONFLICT DO NOTHING`,
    [secrets.masterKeys[0].check],
  );
  const [stored] = await query<{ masterKeyCheck: string; previousKeyCheck: string | null }>(
    'SELECT * FROM installation',
  );
  if (!stored || !secrets.follow(stored.masterKeyCheck)) {
    throw new Error(
      'BACCARAT_MASTER_KEY is not the key that this database was made with, or was last rotated to.',
    );
  }
  if (stored.previousKeyCheck && !secrets.follow(stored.previousKeyCheck)) {
    throw new Error(
      '`baccarat rotate` did not finish. Set BACCARAT_MASTER_KEY to NEW,OLD, and run it again.',
    );
  }
}

export const isNew = async (query: Query): Promise<boolean> =>
  (await query(`SELECT FROM installation WHERE format = ${NEW}`)).length > 0;

export const awaitsUpgrade = async (query: Query): Promise<boolean> =>
  (await query(`SELECT FROM installation WHERE format > ${NEW} AND format < ${FORMAT}`)).length > 0;

export async function wasRestored(query: Query): Promise<boolean> {
  const [row] = await query<{ wasRestored: boolean }>(`SELECT ${WAS_RESTORED} AS "wasRestored"`);
  return row?.wasRestored ?? false;
}

/** For a loss that the identity did not show. Every instance stops play at its next write. */
export async function demandRecovery(query: Query): Promise<void> {
  await query("UPDATE installation SET identity = 'unknown'");
}

export async function acceptIdentity(query: Query): Promise<void> {
  await query('UPDATE installation SET identity = current_identity()');
}
