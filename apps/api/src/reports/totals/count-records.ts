import { BE_PATIENT, type Database } from '../../database/database.js';
import type { Query } from '../../database/query.js';
import type { Work } from '../../database/transaction.js';
import { knownFractionsOf, type RuleVersion, SELECT_RULE_VERSIONS, withOdds } from './offered-bets.js';
import { roundsFinishedAt, settledBetsOfRounds } from './settled-bets.js';
import { addToTotals } from './total-lines.js';

const BATCH_RECORDS = 1000;
const TIMEOUT_MS = 30_000;

const SELECT_CURSOR =
  'SELECT "nextIndex"::float8, (SELECT size::float8 FROM log_head) AS "logSize" FROM totals_cursor';

const SELECT_BATCH = `
  WITH finished AS MATERIALIZED (
    SELECT round.* FROM (${roundsFinishedAt('index >= $1 AND index < $2')}) listed,
      LATERAL (SELECT id, "tableId", "rulesVersion" FROM round WHERE id = listed.id OFFSET 0) round
  )
  SELECT array_agg(id)::text AS "roundIds", array_agg("rulesVersion")::text AS "versionNumbers", (
    SELECT json_agg(known) FROM (SELECT DISTINCT "tableId", "rulesVersion" FROM finished) used,
      LATERAL (${SELECT_RULE_VERSIONS} WHERE "tableId" = used."tableId" AND version = used."rulesVersion" OFFSET 0) known
  ) AS versions
  FROM finished HAVING count(*) > 0`;

const COUNT_ROUNDS = addToTotals(
  settledBetsOfRounds('SELECT * FROM unnest($1::uuid[], $2::integer[]) batch (id, "rulesVersion")'),
  '$3',
);
const MOVE_CURSOR = 'UPDATE totals_cursor SET "nextIndex" = $1 WHERE id';

/** The rounds that a range of records finishes. The two lists stay in PostgreSQL's text, since they only go back to it. */
interface Batch {
  roundIds: string;
  versionNumbers: string;
  versions: RuleVersion[];
}

export interface TotalsCursor {
  /** The totals count the rounds that were finished by records below this index. */
  nextIndex: number;
  logSize: number;
}

export async function readCursor(query: Query): Promise<TotalsCursor> {
  const [cursor] = await query<TotalsCursor>(SELECT_CURSOR);
  if (!cursor) throw new Error('The table totals_cursor has lost its row.');
  return cursor;
}

/** Whoever changes the totals holds this lock. Returns undefined if another transaction has it. */
export async function lockCursor(query: Query): Promise<TotalsCursor | undefined> {
  return (await query<TotalsCursor>(`${SELECT_CURSOR} WHERE id FOR UPDATE SKIP LOCKED`))[0];
}

/**
 * Adds the rounds of the log's next records to the totals, and moves the cursor in the same transaction. Returns the
 * new cursor, or undefined if another process is at work. A command is patient, since a busy machine can stall it.
 */
export function countNextRecords(
  database: Database,
  { isPatient = false } = {},
): Promise<TotalsCursor | undefined> {
  const count: Work<TotalsCursor | undefined> = async (query, { sendWithCommit }) => {
    if (isPatient) await query(BE_PATIENT);
    const cursor = await lockCursor(query);
    if (!cursor || cursor.nextIndex >= cursor.logSize) return cursor;
    const nextIndex = Math.min(cursor.nextIndex + BATCH_RECORDS, cursor.logSize);
    const [batch] = await query<Batch>(SELECT_BATCH, [cursor.nextIndex, nextIndex]);
    if (batch) {
      const fractions = knownFractionsOf(batch.versions);
      await query(COUNT_ROUNDS, [batch.roundIds, batch.versionNumbers, fractions]);
    }
    sendWithCommit(MOVE_CURSOR, [nextIndex]);
    return { ...cursor, nextIndex };
  };
  return withOdds(() => database.write(TIMEOUT_MS, count));
}
