import type { Query } from '../store/transaction.js';
import { isUuid } from '../platform/http/fields.js';
import { MAX_LIMIT, type Page } from '../platform/http/paging.js';
import { invalid } from '#casino';
import { parseTime } from '../platform/http/times.js';
import type { Scope } from './scope.js';
import type { VoidLine, VoidsQuery } from './voids.dto.js';

const VOIDS = `
  WITH ending AS (
    SELECT 'void-round' AS kind, "finishedAt" AS at, id, "tableId", "shoeId", id AS "roundId", "accountId",
      "voidCause" AS cause, "voidBy" AS "by", "voidReason" AS reason
    FROM round WHERE status = 'void'
    UNION ALL
    SELECT 'early-finish', "finishedAt", id, "tableId", id, NULL, "accountId",
      "finishCause", "finishBy", "finishReason"
    FROM shoe WHERE "finishCause" <> 'played-out'
  ), page AS (
    SELECT ending.*, currency FROM ending JOIN game_table ON game_table.id = "tableId"
    WHERE at >= $1 AND at < $2 AND ($3::timestamptz IS NULL OR (at, ending.id) > ($3, $4::uuid))
      AND ($5::text IS NULL OR "tableId" = $5) AND ($6::text IS NULL OR currency = $6)
      AND ($7::text IS NULL OR kind = $7) AND ($8::text IS NULL OR cause = $8)
    ORDER BY at, ending.id LIMIT $9
  )
  SELECT kind, at, "tableId", "shoeId", "roundId", "accountId", cause, "by", reason, currency, refunded.*
  FROM page, LATERAL (
    SELECT count(*)::float8 AS bets, coalesce(sum(payout), 0)::text AS refunds
    FROM bet JOIN settlement ON "betId" = bet.id WHERE bet."roundId" = page."roundId" AND "refundCause" = 'void'
  ) refunded
  ORDER BY at, id`;

const cursorAfter = ({ at, roundId, shoeId }: VoidLine): string =>
  Buffer.from(`${at} ${roundId ?? shoeId}`).toString('base64url');

function readCursor(cursor: string): [time: string, id: string] {
  const [at = '', id = '', ...rest] = Buffer.from(cursor, 'base64url').toString().split(' ');
  const time = parseTime(at);
  if (time && isUuid(id) && rest.length === 0) return [time.toISOString(), id];
  throw invalid('cursor', 'must be a nextCursor of this report, exactly as it came');
}

/** One page, oldest first. */
export async function readVoids(
  query: Query,
  { from, to, tableId, currency }: Scope,
  { kind, cause, cursor, limit = MAX_LIMIT }: VoidsQuery,
): Promise<Page<VoidLine>> {
  const rows = await query<Omit<VoidLine, 'at'> & { at: Date }>(VOIDS, [
    from.toISOString(),
    to.toISOString(),
    ...(cursor ? readCursor(cursor) : [null, null]),
    tableId,
    currency,
    kind,
    cause,
    limit + 1,
  ]);
  const data = rows.slice(0, limit).map((row) => ({ ...row, at: row.at.toISOString() }));
  const last = rows.length > limit ? data.at(-1) : undefined;
  return { data, nextCursor: last ? cursorAfter(last) : null };
}
