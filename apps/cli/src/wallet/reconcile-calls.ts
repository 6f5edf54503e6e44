// Reads the service's own record of the calls that it made to wallets.
import { ArchiveCut } from '#api/database/archive-cut';
import { readArchiveState } from '#api/database/archive-state';
import type { Query } from '#api/database/query';
import { IS_SLOW_CALL } from '#api/database/slow-calls';
import type { WalletTransactionRow } from '#casino';

export interface Call extends Pick<WalletTransactionRow, 'id' | 'kind' | 'status' | 'currency' | 'brandId'> {
  amount: number;
  createdAt: Date;
  finishedAt: Date | null;
  /** Whether the wallet confirmed the call after it was resolved by hand. */
  wasResolved: boolean;
  /** The id of a rollback's debit. */
  debitId: string | null;
  /** These three describe the rollback of a debit that was rolled back. */
  rollbackId: string | null;
  rollbackStatus: WalletTransactionRow['status'] | null;
  rollbackFinishedAt: Date | null;
}

export type ConfirmedCall = Pick<Call, 'id' | 'kind' | 'amount' | 'currency' | 'createdAt'> & {
  finishedAt: Date;
};

/** Which calls are compared. The house's own wallet has no brand. */
export interface Selection {
  brandId: string | null;
  from: Date;
  to: Date;
  cut: ArchiveCut;
  /** Whether `from` is the archive's cut only because no start was asked for. */
  isCutShort: boolean;
}

export const PAGE_ROWS = 5000;

const CALLS_BY_ID = `
  SELECT call.id, call.kind, call.status, call.amount::float8, call.currency, call."brandId", call."createdAt",
    call."finishedAt", call.status = 'confirmed' AND call."wasResolved" IS TRUE AS "wasResolved",
    CASE WHEN call.kind = 'rollback' THEN call."debitIds"[1] END AS "debitId",
    undo.id AS "rollbackId", undo.status AS "rollbackStatus", undo."finishedAt" AS "rollbackFinishedAt"
  FROM wallet_transaction call LEFT JOIN LATERAL (
    SELECT id, status, "finishedAt" FROM wallet_transaction
    WHERE call.status = 'rolled-back' AND "roundId" = call."roundId" AND "accountId" = call."accountId"
      AND kind = 'rollback' AND "debitIds"[1] = call.id
    LIMIT 1
  ) undo ON true
  WHERE call.id = ANY ($1::uuid[])`;

// Calls are indexed by when they were created. The few that took over an hour have an index of their own.
const OPEN_CONFIRMED_CALLS = `
  DECLARE confirmed_calls NO SCROLL CURSOR FOR
  SELECT id, kind, amount::float8, currency, "createdAt", "finishedAt" FROM (
    SELECT * FROM wallet_transaction WHERE ${IS_SLOW_CALL}
    UNION ALL
    SELECT * FROM wallet_transaction WHERE NOT (${IS_SLOW_CALL})
      AND "createdAt" >= $2::timestamptz - interval '1 hour' AND "createdAt" < $3::timestamptz + interval '1 hour'
  ) call
  WHERE status = 'confirmed' AND ("brandId" = $1 OR $1::text IS NULL AND "brandId" IS NULL)
    AND "finishedAt" >= $2 AND "finishedAt" < $3
  ORDER BY "createdAt", id`;

const isUuid = (id: string): boolean => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id);

export async function brandExists(query: Query, brandId: string): Promise<boolean> {
  return (await query('SELECT FROM brand WHERE id = $1', [brandId])).length > 0;
}

/** This command does not migrate, so the database may lack the table. */
export async function readCut(query: Query): Promise<ArchiveCut> {
  const hasTable = (await query(`SELECT WHERE to_regclass('archive') IS NOT NULL`)).length > 0;
  return new ArchiveCut(hasTable ? (await readArchiveState(query)).archivedBefore : null);
}

/** Finds calls of any wallet, status and time. */
export async function findCalls(query: Query, ids: string[]): Promise<Map<string, Call>> {
  const calls = await query<Call>(CALLS_BY_ID, [ids.filter(isUuid)]);
  return new Map(calls.map((call) => [call.id, call]));
}

/** Yields the calls that the wallet confirmed in the period, oldest first. It holds one page at a time. */
export async function* readConfirmedCalls(
  query: Query,
  { brandId, from, to }: Selection,
): AsyncIterable<ConfirmedCall> {
  await query(OPEN_CONFIRMED_CALLS, [brandId, from.toISOString(), to.toISOString()]);
  for (;;) {
    const page = await query<ConfirmedCall>(`FETCH ${PAGE_ROWS} FROM confirmed_calls`);
    yield* page;
    if (page.length < PAGE_ROWS) return;
  }
}
