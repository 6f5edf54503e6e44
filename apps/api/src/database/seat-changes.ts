// Tells every instance which seats a transaction changed. LISTEN would not pass PgBouncer, and a counter would be a row
// that all play shares. So each transaction writes a row under its own id, and a reader takes the rows of those
// transactions that its last snapshot could not see.
import { Prisma } from '#prisma/client';
import type { Query } from './query.js';
import { SERVER_RUN } from './server-run.js';

/** A row is kept for at least this long after its commit. */
export const CHANGES_KEPT_MS = 30_000;

/** Returns the statement that a transaction must run if it changes what these accounts or tables show. */
export const announceChange = (accountIds: string[], tableIds: string[] = []): Prisma.Sql => Prisma.sql`
  INSERT INTO seat_change VALUES (pg_current_xact_id()::text::bigint, ${accountIds}::text[], ${tableIds}::text[])
  ON CONFLICT ("transactionId") DO UPDATE
  SET "accountIds" = seat_change."accountIds" || excluded."accountIds", "tableIds" = seat_change."tableIds" || excluded."tableIds"`;

/** Which transactions a reader has seen. */
export interface ChangeCursor {
  /** Transaction ids mean nothing in another run of the server. */
  serverRun: string;
  /** When the archive's cut moves, any seat can lose or regain its last round. */
  archiveGeneration: number;
  /** No transaction from this id on had finished. */
  firstUnfinishedId: string;
  /** The earlier transactions that were still running. */
  runningIds: string[];
  /** When the read began, by `performance.now()`. */
  readAtMs: number;
}

export interface Changes {
  cursor: ChangeCursor;
  /** The database's clock. */
  now: Date;
  /** False if changes may have been missed, so that anything may have changed. */
  isComplete: boolean;
  accountIds: string[];
  tableIds: string[];
}

// A dump that is restored into the running server brings a new database or table, which counts as a new run too.
const RUN = `concat_ws('/', ${SERVER_RUN}, (SELECT oid FROM pg_database WHERE datname = current_database()), to_regclass('seat_change')::oid)`;

const SNAPSHOT_END = 'pg_snapshot_xmax(pg_current_snapshot())::text::bigint';

// A dump can bring rows whose ids this server has yet to reach, so the range has an upper end.
const READ = `
  WITH unseen AS (
    SELECT * FROM seat_change WHERE "transactionId" >= $1::bigint AND "transactionId" < (SELECT ${SNAPSHOT_END})
    UNION ALL
    SELECT * FROM seat_change WHERE "transactionId" = ANY($2::bigint[]))
  SELECT clock_timestamp() AS now, ${RUN} AS "serverRun", ${SNAPSHOT_END}::text AS "firstUnfinishedId",
    (SELECT generation FROM archive WHERE id) AS "archiveGeneration",
    ARRAY(SELECT pg_snapshot_xip(pg_current_snapshot())::text) AS "runningIds",
    to_json(ARRAY(SELECT DISTINCT unnest("accountIds") FROM unseen)) AS "accountIds",
    to_json(ARRAY(SELECT DISTINCT unnest("tableIds") FROM unseen)) AS "tableIds"`;

type ChangesRow = Omit<ChangeCursor, 'readAtMs'> & Pick<Changes, 'now' | 'accountIds' | 'tableIds'>;

/** Returns what was committed between the cursor's snapshot and this transaction's. */
export async function readChanges(query: Query, since: ChangeCursor | undefined): Promise<Changes> {
  const readAtMs = performance.now();
  const values = [since?.firstUnfinishedId ?? null, since?.runningIds ?? []];
  const [row] = (await query<ChangesRow>(READ, values)) as [ChangesRow];
  const { now, accountIds, tableIds, ...snapshot } = row;
  const isComplete =
    since?.serverRun === snapshot.serverRun &&
    since.archiveGeneration === snapshot.archiveGeneration &&
    performance.now() - since.readAtMs < CHANGES_KEPT_MS / 2;
  return { cursor: { ...snapshot, readAtMs }, now, isComplete, accountIds, tableIds };
}

/** Every transaction below `finishedBelowId` had finished when this was taken. */
export interface ChangeMark {
  serverRun: string;
  finishedBelowId: string;
}

const DELETE_BEFORE_MARK = `
  WITH deleted AS (
    DELETE FROM seat_change WHERE "transactionId" = ANY(ARRAY(
      SELECT "transactionId" FROM seat_change
      WHERE ("transactionId" < $1::bigint AND $2 = ${RUN}) OR "transactionId" >= (SELECT ${SNAPSHOT_END})
      FOR UPDATE SKIP LOCKED)))
  SELECT ${RUN} AS "serverRun", pg_snapshot_xmin(pg_current_snapshot())::text AS "finishedBelowId"`;

/** Deletes the rows from before a mark, and returns a new mark. No clock is involved, so none can step. */
export async function deleteChangesBefore(query: Query, mark: ChangeMark | undefined): Promise<ChangeMark> {
  const values = [mark?.finishedBelowId ?? null, mark?.serverRun ?? null];
  return (await query<ChangeMark>(DELETE_BEFORE_MARK, values))[0] as ChangeMark;
}
