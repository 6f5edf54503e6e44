import type { Query } from '../store/transaction.js';

export interface Attempt {
  id: string;
  /** Null when the wallet took the call. */
  error: string | null;
}

/** The pause after a failure doubles from a quarter of a second up to a minute. */
const RECORD = `
  UPDATE wallet_transaction call SET
    status = CASE WHEN error IS NULL THEN 'confirmed' ELSE 'pending' END,
    "finishedAt" = CASE WHEN error IS NULL THEN now() END,
    "dueAt" = CASE WHEN error IS NOT NULL
      THEN now() + make_interval(secs => least(60, 0.25 * 2 ^ least(attempts - 1, 8))) END,
    "lastError" = coalesce(error, "lastError")
  FROM unnest($1::uuid[], $2::text[]) attempt (id, error)
  WHERE call.id = ANY($1) AND call.id = attempt.id AND call."finishedAt" IS NULL`;

export async function recordAttempts(query: Query, attempts: Attempt[]): Promise<void> {
  if (attempts.length > 0)
    await query(RECORD, [attempts.map(({ id }) => id), attempts.map(({ error }) => error)]);
}
