import type { Query } from '../store/transaction.js';
import type { OwedCall } from './owed-calls.js';

export interface Room {
  calls: number;
  retries: number;
  /** Their calls are passed over for now. */
  busyAccountIds: string[];
}

// Each of these is the condition of one partial index on "dueAt".
const DEBITS = `status = 'pending' AND kind = 'debit'`;
const UNSENT = `status = 'pending' AND kind <> 'debit' AND attempts = 0`;
const RETRIES = `status = 'pending' AND kind <> 'debit' AND attempts > 0`;

// The closing credit goes last, so it waits while anything else of its round and account is pending.
const sendable = (calls: string, limit: string): string => `
  SELECT id FROM wallet_transaction call
  WHERE ${calls} AND "accountId" <> ALL($4::text[])
    AND NOT ("roundClosed" AND (
      SELECT bool_or(status = 'pending' AND id <> call.id) FROM wallet_transaction
      WHERE "roundId" = call."roundId" AND "accountId" = call."accountId"))
  ORDER BY "dueAt" LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED`;

// A lease lasts at most 65 seconds and a pause 60, so a call due later still dates from before the clock stepped back.
const stranded = (calls: string): string => `ARRAY(
  SELECT id FROM wallet_transaction WHERE ${calls} AND "dueAt" > now() + interval '75 seconds'
  ORDER BY "dueAt" LIMIT 1000 FOR NO KEY UPDATE SKIP LOCKED)`;

// A call that was never sent is due whatever the clock says.
const CLAIM = `
  WITH hastened AS (
         UPDATE wallet_transaction SET "dueAt" = now() WHERE id = ANY(${stranded(DEBITS)} || ${stranded(RETRIES)})),
       again AS MATERIALIZED (${sendable(`${RETRIES} AND "dueAt" <= now()`, '$2')}),
       first AS MATERIALIZED (${sendable(UNSENT, '$1 - (SELECT count(*) FROM again)')})
  UPDATE wallet_transaction SET attempts = attempts + 1, "dueAt" = now() + make_interval(secs => $3)
  WHERE id = ANY(ARRAY(SELECT id FROM again UNION ALL SELECT id FROM first))
  RETURNING id, kind, "accountId", currency, amount::float8, "tableId", "roundId", "debitIds", "roundClosed", attempts`;

/**
 * Leases credits and rollbacks that are due. If this instance dies, they fall due again by themselves.
 * Calls that a step of the clock left far ahead, stale debits among them, are made due for the next pass.
 */
export async function claimCalls(query: Query, room: Room, leaseSeconds: number): Promise<OwedCall[]> {
  const { calls, retries, busyAccountIds } = room;
  const [, claimed] = await Promise.all([
    // Statistics taken while nothing was pending make it look cheap to read and sort the whole backlog.
    query('SET LOCAL enable_sort = off'),
    query<OwedCall>(CLAIM, [calls, Math.min(retries, calls), leaseSeconds, busyAccountIds]),
  ]);
  return claimed;
}
