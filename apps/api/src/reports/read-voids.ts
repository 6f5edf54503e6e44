import { type Beacons, CURRENCY_CODE, invalid } from '#casino';
import type { ArchiveCut } from '../database/archive-cut.js';
import type { Query } from '../database/query.js';
import { isUuid } from '../http/fields.js';
import { MAX_LIMIT, type Page } from '../http/paging.js';
import { parseTime } from '../http/times.js';
import { readBeaconVoids } from './read-beacon-voids.js';
import { isCurrencyReported, type ReportFilter } from './report-filter.js';
import type { VoidLine, VoidsQuery } from './voids.dto.js';

// Each void round or early finish has a line in the currency of its account or table, and a line for each
// other currency that it refunded.
const VOIDS = `
  WITH ending AS (
    SELECT 'void-round' AS kind, "finishedAt" AS at, id, "tableId", "shoeId", id AS "roundId", "accountId",
      "voidCause" AS cause, "voidBy" AS "by", "voidReason" AS reason
    FROM round WHERE status = 'void'
    UNION ALL
    SELECT 'early-finish', "finishedAt", id, "tableId", id, NULL, "accountId",
      "finishCause", "finishBy", "finishReason"
    FROM shoe WHERE "finishCause" <> 'played-out'
  ), wanted AS (
    SELECT * FROM ending
    WHERE at >= $1 AND at < $2 AND ($3::timestamptz IS NULL OR (at, id) >= ($3, $4::uuid))
      AND ($6::text IS NULL OR "tableId" = $6) AND ($8::text IS NULL OR kind = $8) AND ($9::text IS NULL OR cause = $9)
    ORDER BY at, id
  )
  SELECT kind, at, "tableId", "shoeId", "roundId", "accountId", cause, "by", reason, refunded.*
  FROM wanted, LATERAL (
    SELECT currency COLLATE "C", count(payout)::float8 AS bets, coalesce(sum(payout), 0)::text AS refunds FROM (
      SELECT currency, payout FROM bet JOIN settlement ON "betId" = bet.id
      WHERE bet."roundId" = wanted."roundId" AND "refundCause" = 'void'
      UNION ALL
      SELECT coalesce((SELECT currency FROM account WHERE id = wanted."accountId"), currency), NULL
      FROM game_table WHERE id = wanted."tableId"
    ) refund WHERE ${isCurrencyReported('$7')} GROUP BY 1
  ) refunded
  WHERE id IS DISTINCT FROM $4 OR currency > $5
  ORDER BY at, id, currency LIMIT $10`;

function cursorAfter({ at, roundId, shoeId, currency }: VoidLine): string {
  return Buffer.from(`${at} ${roundId ?? shoeId} ${currency}`).toString('base64url');
}

/** Earlier releases issued cursors without a currency. Such a cursor points after all lines of its round or shoe. */
function readCursor(cursor: string): [time: string, id: string, currency: string | null] {
  const [at = '', id = '', currency = null, ...rest] = Buffer.from(cursor, 'base64url').toString().split(' ');
  const time = parseTime(at);
  const isWellFormed = isUuid(id) && (currency === null || CURRENCY_CODE.test(currency)) && rest.length === 0;
  if (time && isWellFormed) return [time.toISOString(), id, currency];
  throw invalid('cursor', 'must be a nextCursor of this report, exactly as it came');
}

/** Returns one page, oldest first. `beacons` may know a signature that came after its round was voided. */
export async function readVoids(
  query: Query,
  { from, to, tableId, currency }: ReportFilter,
  { kind, cause, cursor, limit = MAX_LIMIT }: VoidsQuery,
  cut: ArchiveCut,
  beacons?: Beacons,
): Promise<Page<VoidLine>> {
  const position = cursor ? readCursor(cursor) : [null, null, null];
  cut.checkCursor(position[0]);
  const rows = await query<Omit<VoidLine, 'at'> & { at: Date }>(VOIDS, [
    from.toISOString(),
    to.toISOString(),
    ...position,
    tableId,
    currency,
    kind,
    cause,
    limit + 1,
  ]);
  const beaconVoids = await readBeaconVoids(
    query,
    rows.flatMap(({ roundId }) => roundId ?? []),
    beacons,
  );
  const data = rows
    .slice(0, limit)
    .map((row) => ({ ...row, at: row.at.toISOString(), ...beaconVoids.get(row.roundId) }));
  const last = data.at(-1);
  return {
    data,
    nextCursor: last && rows.length > limit ? cursorAfter(last) : null,
    archivedBefore: cut.archivedBefore,
  };
}
