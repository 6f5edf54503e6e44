import type { Query } from '../database/query.js';
import type { Logger } from '../observability/logger.js';

export interface Attempt {
  id: string;
  /** Null when the wallet confirmed the call. */
  error: string | null;
}

/** The delay before a retry doubles, from a quarter of a second up to a minute. */
const RECORD = `
  UPDATE wallet_transaction call SET
    status = CASE WHEN error IS NULL THEN 'confirmed' ELSE 'pending' END,
    "finishedAt" = CASE WHEN error IS NULL THEN now() END,
    "dueAt" = CASE WHEN error IS NOT NULL
      THEN now() + make_interval(secs => least(60, 0.25 * 2 ^ least(attempts - 1, 8))) END,
    "lastError" = coalesce(error, "lastError")
  FROM unnest($1::uuid[], $2::text[]) attempt (id, error)
  WHERE call.id = ANY($1) AND call.id = attempt.id AND call."finishedAt" IS NULL
  RETURNING call.id`;

const RESOLVED = `SELECT id FROM wallet_transaction WHERE id = ANY($1) AND status = 'resolved'`;

/**
 * Stores the outcome of each attempt. A call that was resolved by hand during its attempt stays resolved. If the
 * wallet confirmed such a call, a warning is logged.
 */
export async function recordAttempts(query: Query, attempts: Attempt[], logger: Logger): Promise<void> {
  if (attempts.length === 0) return;
  const rows = await query<{ id: string }>(RECORD, [
    attempts.map(({ id }) => id),
    attempts.map(({ error }) => error),
  ]);
  const recorded = new Set(rows.map(({ id }) => id));
  const late = attempts.filter(({ id, error }) => error === null && !recorded.has(id)).map(({ id }) => id);
  if (late.length === 0) return;
  for (const { id } of await query<{ id: string }>(RESOLVED, [late]))
    logger.warn(
      `The wallet took transaction ${id} after it was resolved. See that it is not also paid by hand.`,
    );
}
