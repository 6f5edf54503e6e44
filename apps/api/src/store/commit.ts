import type { Changes } from './changes.js';
import { journal } from './journal.js';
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

const insertInto = (table: string): string =>
  `INSERT INTO ${table} SELECT * FROM json_populate_recordset(null::${table}, $?)`;

// The rows exist and are locked. An upsert finds each by its key, where a join would be up to the planner.
const UPDATES = (Object.keys(UPDATABLE) as LiveTable[]).map((table) => {
  const assignments = UPDATABLE[table].split(' ').map((column) => `"${column}" = excluded."${column}"`);
  return { table, sql: `${insertInto(table)} ON CONFLICT (id) DO UPDATE SET ${assignments.join(', ')}` };
});

const RELEASE = 'DELETE FROM request WHERE id = ANY($?)';

/** Each has `$?` for its one value. Updates come first: a shoe must be finished before its successor is active. */
function stepsOf(changes: Changes): { sql: string; value: unknown }[] {
  const { facts, releasedRequestIds } = changes;
  const steps = [];
  for (const { table, sql } of UPDATES) {
    const rows = changes.updated.get(table);
    if (rows) steps.push({ sql, value: JSON.stringify([...rows.values()]) });
  }
  for (const [table, rows] of changes.inserted())
    steps.push({ sql: insertInto(table), value: JSON.stringify(rows) });
  if (facts.length > 0) {
    const { text, values } = journal(facts);
    steps.push({ sql: text.replace('$1', () => '$?'), value: values[0] });
  }
  if (releasedRequestIds.length > 0) steps.push({ sql: RELEASE, value: releasedRequestIds });
  return steps;
}

/** Writes any number of changes in one statement. */
export function commit(send: (text: string, values: unknown[]) => void, changes: Changes): void {
  const steps = stepsOf(changes);
  if (steps.length === 0) return;

  const named = steps.map(
    ({ sql }, n) => `step${n} AS (${sql.replace('$?', () => `$${n + 1}`)} RETURNING 1)`,
  );
  // Counting the steps makes them run in this order.
  const counts = steps.map((_, n) => `(SELECT count(*) FROM step${n})`);
  send(
    `WITH ${named.join(', ')} SELECT ${counts.join(' + ')}`,
    steps.map(({ value }) => value),
  );
}
