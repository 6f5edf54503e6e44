import { MAX_LINE_LENGTH } from '#audit-log';
import type { Query } from '../database/transaction.js';

/** SQL for where the journal's live rows start. Below lie dead ones, which any long transaction keeps from the vacuum. */
export const FIRST_ID = 'coalesce((SELECT "firstId" FROM journal_cursor), 0)';

const NEXT_ID = 'SELECT (last_value + is_called::integer)::text AS "nextId" FROM journal_id_seq';

// A writer holds this lock from before it draws an id until its rows can be seen.
const WRITERS = `
  SELECT writers_now AS writers, (SELECT writers && writers_now FROM journal_cursor) AS "isHeld"
  FROM (SELECT ARRAY(
    SELECT virtualtransaction FROM pg_locks
    WHERE relation = 'journal'::regclass AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND mode = 'RowExclusiveLock' AND pid IS DISTINCT FROM pg_backend_pid()) AS writers_now) locks`;

const MAX_BATCH_BYTES = 4 * MAX_LINE_LENGTH;

/** Cut short and fetched as bytes, so that no row's size or encoding can fail the statement. */
const bytesOf = (column: string, limit: number): string =>
  `convert_to(left(${column}, ${limit}), 'SQL_ASCII') AS ${column}`;

// A restore or a rewrite gives rows another xmin. So it counts only for a row that is newer than the table's entry
// in pg_class, which none but the table's owner can renew. That entry's age wraps round in time, hence the bound.
const TAKE = `
  WITH oldest AS (
    SELECT id, sum(least(octet_length(fact), ${MAX_LINE_LENGTH})) OVER (ORDER BY id) AS bytes
    FROM (SELECT id, fact FROM journal WHERE id >= least(${FIRST_ID}, $1) ORDER BY id LIMIT $2) waiting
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
  seal: string | null;
  /** Of the transaction that inserted the row. Null if the row may have been moved since, along with its table. */
  transactionId: string | null;
}

/**
 * Removes the oldest rows. The caller holds the log's lock, and logs them in the same transaction.
 *
 * Transactions commit out of id order. So the cursor marks the next id and who is writing, and moves up to
 * that mark only in a later take, which starts after all of those have ended. The statements' order matters.
 */
export async function takeFacts(query: Query, oldestId: string, limit: number): Promise<JournalRow[]> {
  const [[{ nextId }], [{ writers, isHeld }]] = (await Promise.all([query(NEXT_ID), query(WRITERS)])) as [
    [{ nextId: string }],
    [{ writers: string[]; isHeld: boolean | null }],
  ];
  type Taken = Omit<JournalRow, 'fact' | 'seal'> & { fact: Buffer; seal: Buffer | null };
  const rows = await query<Taken>(TAKE, [oldestId, limit, nextId, writers, !isHeld]);
  return rows.map((row) => ({ ...row, fact: row.fact.toString(), seal: row.seal?.toString() ?? null }));
}

/** For a recovery: the rows that wait may have been copied here, and ids may start lower than they did. */
export async function adoptJournal(query: Query): Promise<void> {
  // The grant adds no right. It renews the table's entry in pg_class, and waits for no reader.
  await query('GRANT SELECT ON journal TO CURRENT_USER; DELETE FROM journal_cursor');
}
