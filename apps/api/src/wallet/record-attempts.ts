import type { Query } from '../database/query.js';
import { type ReportedBalance, storeAndAnnounceBalances } from '../database/reported-balances.js';
import type { Transaction } from '../database/transaction.js';
import type { Logger } from '../observability/logger.js';
import type { CallRow } from './calls.js';

export interface Attempt {
  id: string;
  /** Counts the call's attempts, from 1. */
  number: number;
  /** Null when the wallet confirmed the call. */
  error: string | null;
  /** The balance with which the wallet confirmed the call. */
  report?: ReportedBalance;
}

/**
 * The delay before a retry doubles, from a quarter of a second up to a minute. A failure is ignored once a later
 * attempt has begun, because that one may still be at the wallet.
 */
const RECORD = `
  UPDATE wallet_transaction call SET
    status = CASE WHEN error IS NULL THEN 'confirmed' ELSE 'pending' END,
    "finishedAt" = CASE WHEN error IS NULL THEN now() END,
    "dueAt" = CASE WHEN error IS NOT NULL
      THEN now() + make_interval(secs => least(60, 0.25 * 2 ^ least(attempts - 1, 8))) END,
    "heldAt" = CASE WHEN error IS NOT NULL THEN "heldAt" END,
    "inFlight" = false,
    "lastError" = coalesce(error, "lastError")
  FROM (
    SELECT DISTINCT ON (id) * FROM unnest($1::uuid[], $2::integer[], $3::text[]) attempt (id, number, error)
    ORDER BY id, error IS NOT NULL, number DESC) attempt
  WHERE call.id = ANY($1) AND call.id = attempt.id AND call."finishedAt" IS NULL
    AND (error IS NULL OR number = attempts)
  RETURNING call.id`;

const CONFIRM_RESOLVED = `
  UPDATE wallet_transaction SET status = 'confirmed', "wasResolved" = true, "finishedAt" = now(),
    "lastError" = 'The wallet confirmed this call after it was resolved by hand.'
  WHERE id = ANY($1) AND status = 'resolved' RETURNING id, kind, "brandId"`;

/**
 * Stores the outcome of each attempt, in the caller's transaction. A confirmation and its balance are stored together,
 * so that a seat never counts a credit twice, or not at all.
 *
 * A resolve waits for an attempt only while its lease lasts, so an instance that was frozen can bring a confirmation
 * for a resolved call. The confirmation wins, and an error is logged.
 */
export async function recordAttempts(
  query: Query,
  transaction: Transaction,
  attempts: Attempt[],
  logger: Logger,
): Promise<void> {
  if (attempts.length === 0) return;
  const columns = (['id', 'number', 'error'] as const).map((name) => attempts.map((each) => each[name]));
  const recorded = new Set((await query<{ id: string }>(RECORD, columns)).map(({ id }) => id));
  const late = attempts.filter(({ id, error }) => error === null && !recorded.has(id)).map(({ id }) => id);
  const resolved =
    late.length === 0 ? [] : await query<Pick<CallRow, 'id' | 'kind' | 'brandId'>>(CONFIRM_RESOLVED, [late]);
  for (const { id, kind, brandId } of resolved) {
    const advice = 'It is now confirmed. See that it is not also paid by hand.';
    logger.error(`The wallet took transaction ${id} after it was resolved`, advice, {
      brandId: brandId ?? undefined,
      kind,
    });
  }

  const reports = attempts.flatMap(({ report }) => report ?? []);
  if (reports.length === 0) return;
  // A bet's commit writes the same rows while it holds its round. Their locks are taken along with the COMMIT, so that
  // an instance that freezes in this transaction holds up no table.
  const { text, values } = storeAndAnnounceBalances(reports);
  transaction.sendWithCommit(text, values);
}
