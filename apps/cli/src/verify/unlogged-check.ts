// Checks of the columns that are not in the log.
import { LogKey } from '#api/audit/log-key';
import { Secrets } from '#api/secrets/secrets';
import { SecretCipher } from '#api/secrets/encryption';
import { SeedSource, SeedVault } from '#api/secrets/seed-vault';
import type { Query } from '#api/database/query';
import { formatVerifierKey, type VerifierKey } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import type { ShoeRow, WalletTransactionRow } from '#casino';
import type { Retention } from './retention.js';

/** A database that has not been migrated lacks the column, so it is read from the row as a whole. */
const WAS_RESOLVED = `to_jsonb(call) -> 'wasResolved' = 'true'`;

/**
 * Bets and wallet calls are deleted and restored in separate transactions. So of an archived round, a debit may be
 * there without some of its bets, and bets without their debit. `$1` is the cut, and `$2` the rounds that stay whole.
 */
const IS_PARTLY_ARCHIVED = `"roundId" <> ALL ($2::uuid[]) AND CASE
  WHEN stake.bet IS NULL THEN debit."finishedAt" < $1
  ELSE stake."placedAt" < $1 AND wallet = 'operator' AND stake.id IS NOT NULL AND (
    SELECT call.kind = 'debit' AND call.status = 'confirmed' AND call.amount > stake.amount
      AND call."accountId" = stake."accountId" AND call."roundId" = stake."roundId"
    FROM wallet_transaction call WHERE call.id = stake.id) IS NOT FALSE
  END`;

const unpaidStakes = (isExcused: string): string => `
  SELECT stake.bet, debit.id AS debit FROM (
    SELECT "debitId" AS id, "accountId", "roundId", wallet, sum(amount) AS amount, min(bet.id::text) AS bet,
      max("placedAt") AS "placedAt"
    FROM bet JOIN account ON account.id = "accountId" WHERE wallet = 'operator' OR "debitId" IS NOT NULL
    GROUP BY 1, 2, 3, 4
  ) stake FULL JOIN (
    SELECT *, 'operator' AS wallet FROM wallet_transaction WHERE kind = 'debit' AND status = 'confirmed'
  ) debit USING (id, "accountId", "roundId", wallet, amount)
  WHERE (stake.bet IS NULL OR debit.id IS NULL) AND (${isExcused}) IS NOT TRUE ORDER BY 1 LIMIT 5`;

// A credit that finished after the cut keeps its debits in the database, even when the bets have gone.
const LOST_DEBITS = `
  SELECT credit.id AS credit, named.id AS debit FROM wallet_transaction credit, unnest("debitIds") named (id)
  WHERE kind = 'credit' AND "createdAt" < $1 AND ("finishedAt" < $1) IS NOT TRUE
    AND NOT EXISTS (SELECT FROM wallet_transaction WHERE id = named.id) LIMIT 5`;

/** The bets of an account in the casino's wallet, and no others, must add up to its confirmed debits. */
export async function findDebitFaults(query: Query, retention: Retention | undefined): Promise<string[]> {
  const rows = await query<{ bet: string | null; debit: string }>(
    unpaidStakes(retention ? IS_PARTLY_ARCHIVED : 'false'),
    retention && [retention.limits.before, [...retention.wholeRoundIds]],
  );
  const lost = retention
    ? await query<{ credit: string; debit: string }>(LOST_DEBITS, [retention.limits.before])
    : [];
  return [
    ...rows.map(({ bet, debit }) =>
      bet === null
        ? `The confirmed debit ${debit} is not the stake of the bets that have it as debitId.`
        : `The row of bet with id "${bet}" has a debitId that does not fit its account, round and stake.`,
    ),
    ...lost.map(({ credit, debit }) => `The debit ${debit} is missing, although its credit ${credit} stays.`),
  ];
}

// A call that was resolved and then confirmed has the later time, so a replay from the cut may not know of it.
const WRONG_RESOLUTIONS = `
  SELECT id FROM (SELECT * FROM wallet_transaction call WHERE status = 'resolved' OR ${WAS_RESOLVED}) stored
  FULL JOIN json_populate_recordset(NULL::wallet_transaction, $1) logged USING (id, "accountId", kind, currency, amount)
  WHERE CASE
    WHEN stored.id IS NULL THEN (logged."finishedAt" < $2) IS NOT TRUE
      OR EXISTS (SELECT FROM wallet_transaction call WHERE call.id = logged.id)
    WHEN logged.id IS NULL THEN $3::timestamptz IS NULL
      OR stored.status = 'resolved' AND (stored."finishedAt" < $3) IS NOT TRUE
  END GROUP BY id LIMIT 5`;

/**
 * The wallet transactions that are resolved in the database must be exactly those that are resolved in the log. One
 * that was resolved before the cut may have been deleted. `replayedFrom` is set if `logged` starts at that time.
 */
export async function findResolutionFaults(
  query: Query,
  logged: WalletTransactionRow[],
  { before, replayedFrom }: { before: string | null; replayedFrom: string | null },
): Promise<string[]> {
  const rows = await query<{ id: string }>(WRONG_RESOLUTIONS, [JSON.stringify(logged), before, replayedFrom]);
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
