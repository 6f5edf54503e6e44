// Reads the journal, where committed facts wait for the audit log, and verifies that the service wrote each row.
import { canonicalJson, MAX_LINE_LENGTH } from '#audit-log';
import { readFact } from '#audit-log/replay/read-record';
import { isLoggedInFormat1, type LoggedFact, uuid } from '#casino';
import type { Query } from '../database/query.js';
import { verifyJournalMac, type JournalMacKey } from '../secrets/journal-mac.js';
import { subjectOf } from './log-layout.js';

/**
 * SQL for the id at which the journal's live rows start. Queries skip the deleted rows below it, which can
 * be many, since a long transaction stops the vacuum from removing them.
 */
export const FIRST_LIVE_JOURNAL_ID = 'coalesce((SELECT "firstId" FROM journal_cursor), 0)';

const NEXT_ID = 'SELECT (last_value + is_called::integer)::text AS "nextId" FROM journal_id_seq';

// A transaction holds this lock from before it gets a journal id until its rows are visible.
const ACTIVE_WRITERS = `
  SELECT writers_now AS writers, (SELECT writers && writers_now FROM journal_cursor) AS "hasEarlierWriters"
  FROM (SELECT ARRAY(
    SELECT virtualtransaction FROM pg_locks
    WHERE relation = 'journal'::regclass AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND mode = 'RowExclusiveLock' AND pid IS DISTINCT FROM pg_backend_pid()) AS writers_now) locks`;

const MAX_BATCH_BYTES = 4 * MAX_LINE_LENGTH;

/** Truncates a column and fetches it as bytes, so that no row's size or encoding can fail the statement. */
const bytesOf = (column: string, limit: number): string =>
  `convert_to(left(${column}, ${limit}), 'SQL_ASCII') AS ${column}`;

// A restore or a rewrite of the table changes its rows' xmin. So xmin is trusted only for a row that is
// newer than the table's entry in pg_class, which only the table's owner can update. The age of that entry
// wraps round in time, which is why it has a lower bound.
const TAKE_OLDEST_ROWS = `
  WITH oldest AS (
    SELECT id, sum(least(octet_length(fact), ${MAX_LINE_LENGTH})) OVER (ORDER BY id) AS bytes
    FROM (SELECT id, fact FROM journal WHERE id >= least(${FIRST_LIVE_JOURNAL_ID}, $1) ORDER BY id LIMIT $2) waiting
  ), taken AS (
    DELETE FROM journal WHERE id = ANY (ARRAY(SELECT id FROM oldest WHERE bytes <= ${MAX_BATCH_BYTES}))
    RETURNING id, fact, seal, xmin AS writer
  ), moved AS (
    INSERT INTO journal_cursor ("firstId", "markedId", writers) SELECT 0, $3, $4 WHERE $5
    ON CONFLICT (id) DO UPDATE SET "markedId" = excluded."markedId", writers = excluded.writers, "firstId" = least(
      journal_cursor."markedId", excluded."markedId", greatest(journal_cursor."firstId", (SELECT max(id) FROM taken)))
  )
  SELECT id::text, ${bytesOf('fact', MAX_LINE_LENGTH)}, ${bytesOf('seal', 200)},
    CASE WHEN age(writer) >= (SELECT age(xmin) FROM pg_class WHERE oid = 'journal'::regclass AND age(xmin) > -1000000)
      THEN NULL ELSE writer::text END AS "transactionId"
  FROM taken ORDER BY taken.id`;

export interface JournalRow {
  id: string;
  fact: string;
  /** The MAC that authenticates the fact and its transaction. */
  seal: string | null;
  /**
   * The transaction that inserted the row. It is null if the table may have been restored or rewritten
   * since.
   */
  transactionId: string | null;
}

/**
 * Deletes and returns the oldest rows. The caller locks the log's head, and logs them in the same
 * transaction. Transactions commit out of id order. So the cursor records the next id and the transactions
 * that are writing, and advances to that id only in a later call, after all of them have ended. The order
 * of the statements matters.
 */
export async function takeJournalRows(query: Query, oldestId: string, limit: number): Promise<JournalRow[]> {
  const [[{ nextId }], [{ writers, hasEarlierWriters }]] = (await Promise.all([
    query(NEXT_ID),
    query(ACTIVE_WRITERS),
  ])) as [[{ nextId: string }], [{ writers: string[]; hasEarlierWriters: boolean | null }]];
  type RawRow = Omit<JournalRow, 'fact' | 'seal'> & { fact: Buffer; seal: Buffer | null };
  const rows = await query<RawRow>(TAKE_OLDEST_ROWS, [oldestId, limit, nextId, writers, !hasEarlierWriters]);
  return rows.map((row) => ({ ...row, fact: row.fact.toString(), seal: row.seal?.toString() ?? null }));
}

/** Resets the journal after a restore, which changes the xmin of waiting rows and can lower the next id. */
export async function resetJournalAfterRestore(query: Query): Promise<void> {
  // The grant adds no privilege. It updates the table's entry in pg_class without waiting for readers.
  await query('GRANT SELECT ON journal TO CURRENT_USER; DELETE FROM journal_cursor');
}

/** Why a row is not logged. These values are stored in the table `set_aside`. */
type RejectionCause = 'unsealed' | 'false-seal' | 'copied' | 'malformed';

export type RejectedRow = JournalRow & { cause: RejectionCause };

/** Accepts a row without a MAC only if version 0.1.0 could have written it, and the log can store it. */
function verifyRowWithoutMac(text: string): LoggedFact | RejectionCause {
  try {
    const fact = readFact(JSON.parse(text));
    canonicalJson(fact);
    const subject = subjectOf(fact);
    if (subject !== null && uuid(subject) !== undefined) return 'malformed';
    return isLoggedInFormat1(fact.type) ? fact : 'unsealed';
  } catch {
    return 'malformed';
  }
}

function verifyRow(
  keys: JournalMacKey[],
  row: JournalRow,
  isMacRequired: boolean,
): LoggedFact | RejectionCause {
  if (row.seal === null) return isMacRequired ? 'unsealed' : verifyRowWithoutMac(row.fact);
  const authenticatedTransactionId = verifyJournalMac(keys, row.fact, row.seal);
  if (authenticatedTransactionId === undefined) return 'false-seal';
  const isCopy = row.transactionId !== null && row.transactionId !== authenticatedTransactionId;
  return isCopy ? 'copied' : (JSON.parse(row.fact) as LoggedFact);
}

/**
 * Separates the facts that may be signed from the rows that the service did not write.
 * Version 0.1.0 wrote no MACs, so a row needs one only if the fact `upgraded` came before it.
 */
export function verifyJournalRows(
  keys: JournalMacKey[],
  rows: JournalRow[],
  isMacRequired: boolean,
): { facts: LoggedFact[]; rejected: RejectedRow[] } {
  const facts: LoggedFact[] = [];
  const rejected: RejectedRow[] = [];
  for (const row of rows) {
    const result = verifyRow(keys, row, isMacRequired);
    if (typeof result === 'string') {
      rejected.push({ ...row, cause: result });
    } else {
      facts.push(result);
      isMacRequired ||= result.type === 'upgraded';
    }
  }
  return { facts, rejected };
}
