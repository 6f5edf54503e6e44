import type { LoggedFact, TableRow } from '#casino';
import { isNear } from './clock.js';

/** These read their table without a lock, so a change that they did not see can get into the log before them. */
export type Racer = LoggedFact<'solo-round' | 'bets-placed' | 'shoe-started' | 'shoe-finished'>;

export function isRacer(record: LoggedFact): record is Racer {
  if (record.type === 'shoe-started' || record.type === 'shoe-finished') return record.accountId !== null;
  return record.type === 'solo-round' || record.type === 'bets-placed';
}

/** Remembers the latest changes of tables, for as long as a record may have missed them. */
export class TableRace {
  private changes: { tableId: string; atMs: number; before: Partial<TableRow> }[] = [];

  /** Takes each record of the range, once it has been played. */
  follow(record: LoggedFact, atMs: number): void {
    if (this.changes[0] && !isNear(this.changes[0].atMs, atMs)) {
      this.changes = this.changes.filter((change) => isNear(change.atMs, atMs));
    }
    if (record.type === 'table-status') {
      this.changes.push({ tableId: record.tableId, atMs, before: { status: record.before } });
    } else if (record.type === 'table-rules' && record.rulesVersion > 1) {
      this.changes.push({ tableId: record.tableId, atMs, before: { rulesVersion: record.rulesVersion - 1 } });
    }
  }

  /** Returns the table as it was before each of those changes, the latest first. */
  earlierRows(table: TableRow, atMs: number): TableRow[] {
    return this.changes
      .filter((change) => change.tableId === table.id && isNear(change.atMs, atMs))
      .reverse()
      .map(({ before }) => (table = { ...table, ...before }));
  }
}
