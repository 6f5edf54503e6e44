// Checks of the columns that are not in the log.
import { LogKey } from '#api/audit/log-key';
import { Secrets } from '#api/secrets/secrets';
import { SecretCipher } from '#api/secrets/encryption';
import { SeedSource, SeedVault } from '#api/secrets/seed-vault';
import type { Query } from '#api/database/query';
import { formatVerifierKey, type VerifierKey } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { ShoeRow, WalletTransactionRow } from '#casino';

/** A database that has not been migrated lacks the column, so it is read from the row as a whole. */
const WAS_RESOLVED = `to_jsonb(call) -> 'wasResolved' = 'true'`;

const UNPAID_STAKES = `
  SELECT stake.bet, debit.id AS debit FROM (
    SELECT "debitId" AS id, "accountId", "roundId", wallet, sum(amount) AS amount, min(bet.id::text) AS bet
    FROM bet JOIN account ON account.id = "accountId" WHERE wallet = 'operator' OR "debitId" IS NOT NULL
    GROUP BY 1, 2, 3, 4
  ) stake FULL JOIN (
    SELECT *, 'operator' AS wallet FROM wallet_transaction WHERE kind = 'debit' AND status = 'confirmed'
  ) debit USING (id, "accountId", "roundId", wallet, amount)
  WHERE stake.bet IS NULL OR debit.id IS NULL ORDER BY 1 LIMIT 5`;

/** The bets of an account in the casino's wallet, and no others, must add up to its confirmed debits. */
export async function findDebitFaults(query: Query): Promise<string[]> {
  const rows = await query<{ bet: string | null; debit: string }>(UNPAID_STAKES);
  return rows.map(({ bet, debit }) =>
    bet === null
      ? `The confirmed debit ${debit} is not the stake of the bets that have it as debitId.`
      : `The row of bet with id "${bet}" has a debitId that does not fit its account, round and stake.`,
  );
}

/** The wallet transactions that are resolved in the database must be exactly those that are resolved in the log. */
export async function findResolutionFaults(query: Query, logged: WalletTransactionRow[]): Promise<string[]> {
  const rows = await query<{ id: string }>(
    `SELECT id FROM (SELECT * FROM wallet_transaction call WHERE status = 'resolved' OR ${WAS_RESOLVED}) stored
     FULL JOIN json_populate_recordset(NULL::wallet_transaction, $1) logged USING (id, "accountId", kind, currency, amount)
     WHERE stored.id IS NULL OR logged.id IS NULL GROUP BY id LIMIT 5`,
    [JSON.stringify(logged)],
  );
  return rows.map(
    ({ id }) => `The wallet transaction ${id} is not resolved in the same way in the log and in its row.`,
  );
}

export type SeedCheck = (shoe: ShoeRow) => boolean;

/** Returns a check of a shoe's encrypted seed, or undefined unless the master key is the one that signs this log. */
export async function seedCheckOf(
  query: Query,
  masterKey: string | undefined,
  { origin, publicKey }: VerifierKey,
): Promise<SeedCheck | undefined> {
  if (!masterKey) return undefined;
  const secrets = new Secrets({ masterKey, operatorKeys: [], auditorKeys: [] });
  if (new LogKey(secrets).verifierKeyFor(origin) !== formatVerifierKey(nodePrimitives, origin, publicKey))
    return undefined;
  const vault = new SeedVault(new SecretCipher(secrets), new SeedSource());
  // A finished shoe's seed is public, so a key rotation leaves its encrypted copy under the old key.
  const [rotation] = await query<{ at: string | null }>(
    `SELECT max(record::json ->> 'at') AS at FROM log_entry WHERE type = 'master-key-rotated'`,
  );
  return (shoe) =>
    (shoe.status === 'finished' && shoe.createdAt <= (rotation?.at ?? '')) ||
    shoe.finishCause === 'abandoned' ||
    (!vault.isDamaged(shoe) && vault.keyOf(shoe, 0) === shoe.commitment);
}
