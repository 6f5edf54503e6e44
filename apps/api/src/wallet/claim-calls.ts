import type { Query } from '../database/transaction.js';
import type { CallRow } from './calls.js';

/** What one wallet may be sent now. The house's has no `brandId`. */
export interface Room {
  brandId: string | null;
  calls: number;
  retries: number;
}

// Each of these is the condition of one partial index. Credits and rollbacks are in theirs by wallet, then by "dueAt".
const DEBITS = `status = 'pending' AND kind = 'debit'`;
const OF_WALLET = `coalesce("brandId", '') = coalesce(room.brand, '')`;
const UNSENT = `status = 'pending' AND kind <> 'debit' AND attempts = 0 AND ${OF_WALLET}`;
const RETRIES = `status = 'pending' AND kind <> 'debit' AND attempts > 0 AND ${OF_WALLET}`;

// Statistics taken while nothing was pending make it look cheap to read and sort the whole backlog.
const WALK_INDEXES = 'SET LOCAL enable_sort = off';

// The closing credit goes last, so it waits while anything else of its round and account is pending.
const sendable = (calls: string, limit: string): string => `ARRAY(
  SELECT id FROM wallet_transaction call
  WHERE ${calls} AND "accountId" <> ALL($5::text[])
    AND NOT ("roundClosed" AND (
      SELECT bool_or(status = 'pending' AND id <> call.id) FROM wallet_transaction
      WHERE "roundId" = call."roundId" AND "accountId" = call."accountId"))
  ORDER BY "dueAt" LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED)`;

// A lease lasts at most 65 seconds and a pause 60, so a call due later still dates from before the clock stepped back.
const stranded = (calls: string): string => `ARRAY(
  SELECT id FROM wallet_transaction WHERE ${calls} AND "dueAt" > now() + interval '75 seconds'
  ORDER BY "dueAt" LIMIT 1000 FOR NO KEY UPDATE SKIP LOCKED)`;

// A call that was never sent is due whatever the clock says.
const CLAIM = `
  WITH room AS MATERIALIZED (
         SELECT *, ${sendable(`${RETRIES} AND "dueAt" <= now()`, 'least(room.retries, room.calls)')} AS again
         FROM unnest($1::text[], $2::integer[], $3::integer[]) room (brand, calls, retries)),
       hastened AS (
         UPDATE wallet_transaction SET "dueAt" = now()
         WHERE id = ANY(${stranded(DEBITS)} || ARRAY(SELECT unnest(${stranded(RETRIES)}) FROM room)))
  UPDATE wallet_transaction claimed SET attempts = attempts + 1, "dueAt" = now() + make_interval(secs => $4)
  WHERE id = ANY(ARRAY(SELECT unnest(again || ${sendable(UNSENT, 'room.calls - cardinality(again)')}) FROM room))
  RETURNING id, kind, "accountId", currency, amount::float8, "tableId", "roundId", "debitIds", "roundClosed", attempts,
    "brandId", "sessionId",
    (SELECT "externalId" FROM account WHERE id = claimed."accountId"),
    (SELECT "sealedWalletToken" FROM session WHERE id = claimed."sessionId")`;

/**
 * Leases credits and rollbacks that are due, but none of a busy account. If this instance dies, they fall due again by
 * themselves. Calls that a step of the clock left far ahead, stale debits among them, are made due for the next pass.
 */
export async function claimCalls(
  query: Query,
  rooms: Room[],
  busyAccountIds: string[],
  leaseSeconds: number,
): Promise<CallRow[]> {
  const columns = (['brandId', 'calls', 'retries'] as const).map((name) => rooms.map((room) => room[name]));
  const [, claimed] = await Promise.all([
    query(WALK_INDEXES),
    query<CallRow>(CLAIM, [...columns, leaseSeconds, busyAccountIds]),
  ]);
  return claimed;
}

type StaleDebit = Pick<CallRow, 'id' | 'accountId'>;

const STALE_DEBITS = `
  SELECT id, "accountId" FROM wallet_transaction WHERE ${DEBITS} AND "dueAt" <= now() ORDER BY "dueAt" LIMIT $1`;

/** Returns debits whose instance should have ended them by now. */
export async function findStaleDebits(query: Query): Promise<StaleDebit[]> {
  const [, stale] = await Promise.all([query(WALK_INDEXES), query<StaleDebit>(STALE_DEBITS, [200])]);
  return stale;
}
