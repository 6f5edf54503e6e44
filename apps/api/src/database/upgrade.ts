import type { BrandSecrets, LoggedFact } from '#casino';
import { decryptBrandWallet, encryptBrandWallet } from '../secrets/brand-wallet.js';
import { SecretCipher } from '../secrets/encryption.js';
import type { Secrets } from '../secrets/secrets.js';
import {
  checkMasterKey,
  createInstallation,
  FORMAT,
  readInstallation,
  requireRecovery,
  wasRestored,
} from './installation.js';
import { Journal } from './journal.js';
import { applyMigrations, findMissingMigrations, lockMigrations } from './migrate.js';
import type { Pool } from './pools.js';
import type { Query } from './query.js';
import { checkServer } from './server-checks.js';
import { transact } from './transaction.js';

/** The format of the audit log's records. A database in this format or a later one has logged `upgraded`. */
const LOG_FORMAT = 2;

const TRANSACTION = {
  // Other statements queue behind one that waits for a lock, so the upgrade gives up soon and is tried again.
  begin: 'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = 1000',
  // Building an index on a large table can take hours.
  timeoutMs: 86_400_000,
  isPrepared: false,
};

export interface Upgrade {
  /** The schema that holds the tables. */
  schema: string;
  /** The names of the migrations that were applied. */
  migrations: string[];
  /** False if the database was up to date already. */
  hasChanged: boolean;
}

/**
 * Checks the master key, applies the missing migrations and shuts out older instances. It is one transaction, so a
 * wrong key, a lock conflict or a crash leaves the database as it was.
 */
export function upgrade(pool: Pool, secrets: Secrets): Promise<Upgrade> {
  return transact(pool, TRANSACTION, async (query) => {
    const { schema = 'public' } = pool;
    await checkServer(query);
    await lockMigrations(query, schema);
    const missing = await findMissingMigrations(query);
    const installation = await readInstallation(query);
    if (installation) checkMasterKey(installation, secrets);
    const format = installation?.format ?? 1;
    if (format > FORMAT) throw new Error('A newer version has upgraded the database. Run that version.');
    if (format === FORMAT && missing.length === 0) return { schema, migrations: [], hasChanged: false };

    // Every write reads this table. So a write either commits before this lock is granted, or sees the new format.
    if (installation) await query('LOCK TABLE installation IN ACCESS EXCLUSIVE MODE');
    await applyMigrations(query, missing);
    if (!installation) await createInstallation(query, secrets);
    if (format < LOG_FORMAT) await upgradeLog(query, new Journal(secrets));
    await encryptWalletPasswords(query, new SecretCipher(secrets));
    await query('UPDATE installation SET format = $1', [FORMAT]);
    return { schema, migrations: missing.map(({ name }) => name), hasChanged: true };
  });
}

/** Format 2 stored a wallet URL's user and password in the clear. SQL alone cannot encrypt them. */
async function encryptWalletPasswords(query: Query, cipher: SecretCipher): Promise<void> {
  for (const brand of await query<BrandSecrets & { id: string }>(
    `SELECT * FROM brand WHERE "walletUrl" LIKE '%@%'`,
  )) {
    const wallet = decryptBrandWallet(cipher, brand);
    if (!wallet) continue;
    const { walletUrl, sealedWalletSecrets } = encryptBrandWallet(cipher, brand.id, wallet);
    await query('UPDATE brand SET "walletUrl" = $2, "sealedWalletSecrets" = $3 WHERE id = $1', [
      brand.id,
      walletUrl,
      sealedWalletSecrets,
    ]);
  }
}

/** Journals `upgraded`. The rows ahead of it are logged even without a MAC, and the rows behind it are not. */
async function upgradeLog(query: Query, journal: Journal): Promise<void> {
  // Plain SQL can set the format back, so the log is asked too.
  if ((await query("SELECT FROM log_entry WHERE type = 'upgraded' LIMIT 1")).length > 0) return;

  // Instances of format 1 did not wait for a standby, so play must not resume by itself after their failover.
  if (await wasRestored(query)) await requireRecovery(query);

  // Format 1 did not log revocations, so the log is told each account's token epoch.
  const epochs = await query<{ accountId: string; tokenEpoch: number }>(
    'SELECT id AS "accountId", "tokenEpoch" FROM account WHERE "tokenEpoch" > 0',
  );
  await journal.add(query, (at) => [
    ...epochs.map((epoch): LoggedFact => ({ type: 'tokens-revoked', version: 1, at, ...epoch, by: null })),
    { type: 'upgraded', version: 1, at, format: LOG_FORMAT },
  ]);
}
