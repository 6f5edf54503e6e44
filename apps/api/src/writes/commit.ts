import type { Query } from '../database/transaction.js';
import type { Changes } from './changes.js';
import type { LiveTable } from './draft.js';

/** The columns that can change. */
const UPDATABLE: Record<LiveTable, string> = {
  account: 'status balance openStakes openExposure ledgerSequence tokenEpoch lastSoloRoundAt',
  game_table: 'name status closedBy rulesVersion currentShoeId currentRoundId dueAt eventSequence',
  shoe: 'status seed cardsLeft unseen rounds lastPlayedAt finishedAt finishCause finishBy finishReason',
  round: 'status finishedAt cards winner key clientSeed voidCause voidBy voidReason',
  request: 'answer',
  wallet_transaction: 'status lastError dueAt finishedAt',
};

interface Part {
  /** Has `$?` for its one parameter. */
  sql: string;
  value: unknown;
  rowCount: number;
}

const rowsOf = (table: string): string => `json_populate_recordset(null::${table}, $?)`;

const UPDATES = (Object.keys(UPDATABLE) as LiveTable[]).map((table) => {
  const columns = UPDATABLE[table].split(' ');
  const assignments = columns.map((column) => `"${column}" = changed."${column}"`).join(', ');
  const sql = `UPDATE ${table} SET ${assignments} FROM ${rowsOf(table)} changed WHERE ${table}.id = changed.id`;
  return { table, sql, sentColumns: ['id', ...columns] };
});

// The log takes facts in id order, so they must get their ids in the order in which they happened.
const JOURNAL = `
  INSERT INTO journal (fact)
  SELECT fact FROM string_to_table($?, E'\\n') WITH ORDINALITY line (fact, place) ORDER BY place`;

function pick(row: Record<string, unknown>, columns: string[]): object {
  const picked: Record<string, unknown> = {};
  for (const column of columns) picked[column] = row[column];
  return picked;
}

/** Updates come first: a shoe must be finished before its successor can be active. */
function partsOf(changes: Changes): Part[] {
  const parts: Part[] = [];
  for (const { table, sql, sentColumns } of UPDATES) {
    const rows = [...(changes.updated.get(table)?.values() ?? [])] as Record<string, unknown>[];
    parts.push({ sql, value: JSON.stringify(rows.map((row) => pick(row, sentColumns))), rowCount: rows.length });
  }
  for (const [table, rows] of changes.inserted()) {
    const sql = `INSERT INTO ${table} SELECT * FROM ${rowsOf(table)}`;
    parts.push({ sql, value: JSON.stringify(rows), rowCount: rows.length });
  }
  const { facts, releasedRequestIds: released } = changes;
  parts.push(
    { sql: JOURNAL, value: facts.map((fact) => JSON.stringify(fact)).join('\n'), rowCount: facts.length },
    { sql: 'DELETE FROM request WHERE id = ANY($?)', value: released, rowCount: released.length },
  );
  return parts.filter(({ rowCount }) => rowCount > 0);
}

/** Writes any number of changes in one statement. */
export async function commit(query: Query, changes: Changes): Promise<void> {
  const parts = partsOf(changes);
  if (parts.length === 0) return;

  const steps = parts.map(
    ({ sql }, n) => `step${n} AS (${sql.replace('$?', () => `$${n + 1}`)} RETURNING 1)`,
  );
  // Counting the steps makes them run in this order.
  const counts = parts.map((_, n) => `(SELECT count(*) FROM step${n})`);
  const [result] = await query<{ counts: number[] }>(
    `WITH ${steps.join(', ')} SELECT ARRAY[${counts.join(', ')}]::integer[] AS counts`,
    parts.map(({ value }) => value),
  );
  if (parts.some(({ rowCount }, n) => result?.counts[n] !== rowCount)) {
    throw new Error('A write did not reach every row that it was meant for.');
  }
}
