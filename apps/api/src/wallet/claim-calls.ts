import type { Query } from '../database/transaction.js';
import type { OwedCall } from './owed-calls.js';

// The closing credit goes last, so it waits while anything else of its round and account is pending.
const due = (attempts: string, limit: string): string => `
  SELECT id FROM wallet_transaction call
  WHERE status = 'pending' AND kind <> 'debit' AND attempts ${attempts} AND "dueAt" <= now()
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
export function claimCalls(
  query: Query,
  limits: { calls: number; retries: number },
  leaseSeconds: number,
): Promise<OwedCall[]> {
  return query<OwedCall>(CLAIM, [limits.calls, Math.min(limits.retries, limits.calls), leaseSeconds]);
}
