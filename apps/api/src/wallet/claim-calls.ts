import { WAS_RESTORED } from '../database/installation.js';
import type { Query } from '../database/query.js';
import type { CallRow } from './calls.js';

/** How many more calls one wallet may be sent now, and how many of them may be retries. The house's `brandId` is null. */
export interface WalletCapacity {
  brandId: string | null;
  calls: number;
  retries: number;
}

// `DEBITS`, `UNSENT` and `RETRIES` each match one partial index. The last two are ordered by wallet, then by "dueAt".
const DEBITS = `status = 'pending' AND kind = 'debit'`;
const OF_WALLET = `coalesce("brandId", '') = coalesce(capacity.brand, '')`;
const UNSENT = `status = 'pending' AND kind <> 'debit' AND attempts = 0 AND "heldAt" IS NULL AND ${OF_WALLET}`;
const RETRIES = `status = 'pending' AND kind <> 'debit' AND attempts > 0 AND "heldAt" IS NULL AND ${OF_WALLET}`;

// Statistics that were gathered while nothing was pending make it look cheap to sort the whole backlog.
const FORCE_INDEX_ORDER = 'SET LOCAL enable_sort = off';

// The credit that closes a round is sent last. It waits while any other call of its round and account is pending.
const sendable = (calls: string, limit: string): string => `ARRAY(
  SELECT id FROM wallet_transaction call
  WHERE ${calls} AND "accountId" <> ALL($5::text[])
    AND NOT ("roundClosed" AND (
      SELECT bool_or(status = 'pending' AND id <> call.id) FROM wallet_transaction
      WHERE "roundId" = call."roundId" AND "accountId" = call."accountId"))
  ORDER BY "dueAt" LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED)`;

// A lease lasts at most 65 seconds and a retry delay 60. A call that is due later was scheduled before the clock
// stepped back.
const dueTooFarAhead = (calls: string): string => `ARRAY(
  SELECT id FROM wallet_transaction WHERE ${calls} AND "dueAt" > now() + interval '75 seconds'
  ORDER BY "dueAt" LIMIT 1000 FOR NO KEY UPDATE SKIP LOCKED)`;

// The limit makes this look each settlement up by its key, whatever the statistics say.
const FINISHED_BETS = `
  SELECT json_agg(json_build_object(
    'id', id, 'debitId', "debitId", 'type', type, 'amount', amount, 'payout', payout, 'refundCause', "refundCause"))
  FROM bet, LATERAL (SELECT payout, "refundCause" FROM settlement WHERE "betId" = bet.id LIMIT 1) settled
  WHERE claimed.kind = 'credit' AND "roundId" = claimed."roundId" AND "accountId" = claimed."accountId"
    AND (claimed."roundClosed" OR "debitId" = claimed."debitIds"[1])`;

// A call that was never sent is due whatever the clock says. A database that awaits recovery sends nothing.
const CLAIM = `
  WITH capacity AS MATERIALIZED (
         SELECT *, ${sendable(`${RETRIES} AND "dueAt" <= now()`, 'least(capacity.retries, capacity.calls)')} AS retry_ids
         FROM unnest($1::text[], $2::integer[], $3::integer[]) capacity (brand, calls, retries)
         WHERE NOT ${WAS_RESTORED}),
       rescheduled AS (
         UPDATE wallet_transaction SET "dueAt" = now()
         WHERE id = ANY(${dueTooFarAhead(DEBITS)} || ARRAY(SELECT unnest(${dueTooFarAhead(RETRIES)}) FROM capacity)))
  UPDATE wallet_transaction claimed
  SET attempts = attempts + 1, "inFlight" = true, "dueAt" = now() + make_interval(secs => $4)
  WHERE id = ANY(ARRAY(SELECT unnest(retry_ids || ${sendable(UNSENT, 'capacity.calls - cardinality(retry_ids)')}) FROM capacity))
  RETURNING id, kind, "accountId", currency, amount::float8, "tableId", "roundId", "debitIds", "roundClosed", attempts,
    "brandId", "sessionId",
    (SELECT "externalId" FROM account WHERE id = claimed."accountId"),
    (SELECT "sealedWalletToken" FROM session WHERE id = claimed."sessionId"),
    (SELECT true FROM short_wallet_call WHERE id = claimed.id) IS NOT NULL AS "isShort",
    (SELECT status FROM round WHERE id = claimed."roundId") AS "roundStatus",
    (${FINISHED_BETS}) AS bets`;

/**
 * Leases the credits and rollbacks that are due, except those that are held or belong to busy accounts. If this
 * instance dies, the leases expire and the calls are due again. A call or stale debit that was scheduled before the
 * clock stepped back is made due for the next claim.
 */
export async function claimCalls(
  query: Query,
  capacities: WalletCapacity[],
  busyAccountIds: string[],
  leaseSeconds: number,
): Promise<CallRow[]> {
  const columns = (['brandId', 'calls', 'retries'] as const).map((name) =>
    capacities.map((capacity) => capacity[name]),
  );
  const [, claimed] = await Promise.all([
    query(FORCE_INDEX_ORDER),
    query<CallRow>(CLAIM, [...columns, leaseSeconds, busyAccountIds]),
  ]);
  return claimed;
}

type StaleDebit = Pick<CallRow, 'id' | 'accountId'>;

const STALE_DEBITS = `
  SELECT id, "accountId" FROM wallet_transaction WHERE ${DEBITS} AND "dueAt" <= now() ORDER BY "dueAt" LIMIT $1`;

/** Returns debits whose instance should have ended them by now. */
export async function findStaleDebits(query: Query): Promise<StaleDebit[]> {
  const [, stale] = await Promise.all([query(FORCE_INDEX_ORDER), query<StaleDebit>(STALE_DEBITS, [200])]);
  return stale;
}
