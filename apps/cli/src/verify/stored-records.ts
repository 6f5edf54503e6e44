// Checks of a row of log_entry, beyond the record that it holds.
import { subjectOf } from '#api/audit/log-layout';
import type { Query } from '#api/database/query';
import type { LogCheck } from '#audit-log';
import type { LoggedFact } from '#casino';

export interface EntryRow {
  index: number;
  subjectId: string | null;
  type: string;
  record: string;
}

/** Returns the rows that exist from `start` up to `end`, by index. The first span also has any row below index 0. */
export async function readEntryRows(
  query: Query,
  start: number,
  end: number,
): Promise<Map<number, EntryRow>> {
  const rows = await query<EntryRow>(
    'SELECT * FROM log_entry WHERE index >= $1 AND index < $2 ORDER BY index LIMIT $3',
    [start === 0 ? '-9223372036854775808' : start, end, end - start + 1],
  );
  return new Map(rows.map((row) => [row.index, row]));
}

export function checkNoRowBeforeLog(check: LogCheck, rows: ReadonlyMap<number, EntryRow>): void {
  const [index = 0] = rows.keys();
  if (index >= 0) return;
  check.fail(`log_entry has a row with index ${index}, which is not in the log.`);
  check.hasStopped = true;
}

export function checkSearchColumns(check: LogCheck, row: EntryRow, record: LoggedFact): void {
  if (row.type === record.type && row.subjectId === subjectOf(record)) return;
  const message = 'Its row in log_entry has the wrong type or subjectId, so searches miss it.';
  check.fail(message, { index: row.index, record });
}
