import type { Query } from '../store/transaction.js';
import type { OwedCall } from './owed-calls.js';

export interface Room {
  calls: number;
  retries: number;
  /** Their calls are passed over for now. */
  busyAccountIds: string[];
}

// The closing credit goes last, so it waits while anything else of its round and account is pending.
const due = (attempts: string, limit: string): string => `
  SELECT id FROM wallet_transaction call
  WHERE status = 'pending' AND kind <> 'debit' AND attempts ${attempts} AND "dueAt" <= now()
    AND "accountId" <> ALL($4::text[])
    AND NOT ("roundClosed" AND (
      SELECT bool_or(status = 'pending' AND id <> call.id) FROM wallet_transaction
      WHERE "roundId" = call."roundId" AND "accountId" = call."accountId"))
  ORDER BY "dueAt" LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED`;

const CLAIM = `
  WITH again AS MATERIALIZED (${due('> 0', '$2')}),
       first AS MATERIALIZED (${due('= 0', '$1 - (SELECT count(*) FROM again)')})
  UPDATE wallet_transaction SET attempts = attempts + 1, "dueAt" = now() + make_interval(secs => $3)
  WHERE id = ANY(ARRAY(SELECT id FROM again UNION ALL SELECT id FROM first))
  RETURNING id, kind, "accountId", currency, amount::float8, "tableId", "roundId", "debitIds", "roundClosed", attempts`;

/** Leases credits and rollbacks that are due. If this instance dies, they fall due again by themselves. */
export function claimCalls(query: Query, room: Room, leaseSeconds: number): Promise<OwedCall[]> {
  const { calls, retries, busyAccountIds } = room;
  return query<OwedCall>(CLAIM, [calls, Math.min(retries, calls), leaseSeconds, busyAccountIds]);
}
