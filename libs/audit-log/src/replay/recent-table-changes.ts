import type { LoggedFact, State, TableRow } from '#casino';
import { isWithinLeeway } from './clock.js';

/**
 * The service makes these records without locking their table or their brand, so a change that they did not see can be
 * logged before them.
 */
export type UnlockedTableRecord = LoggedFact<
  'solo-round' | 'bets-placed' | 'shoe-started' | 'shoe-finished' | 'session-started'
>;

export function readsTableUnlocked(record: LoggedFact): record is UnlockedTableRecord {
  if (record.type === 'shoe-started' || record.type === 'shoe-finished') return record.accountId !== null;
  return record.type === 'solo-round' || record.type === 'bets-placed' || record.type === 'session-started';
}

/** Remembers the latest changes of tables, for as long as a record may have missed them. */
export class RecentTableChanges {
  private changes: { tableId: string; atMs: number; before: Partial<TableRow> }[] = [];

  /** Call this for each record of the range after it has been replayed. */
  track(state: State, record: LoggedFact, atMs: number): void {
    if (this.changes[0] && !isWithinLeeway(this.changes[0].atMs, atMs)) {
      this.changes = this.changes.filter((change) => isWithinLeeway(change.atMs, atMs));
    }
    if (record.type === 'table-status') {
      this.changes.push({ tableId: record.tableId, atMs, before: { status: record.before } });
    } else if (record.type === 'table-brands') {
      // A table that was created with its brands was never open to all.
      if (state.get('game_table', record.tableId).createdAt !== record.at)
        this.changes.push({ tableId: record.tableId, atMs, before: { brandIds: record.before } });
    } else if (record.type === 'table-rules' && record.rulesVersion > 1) {
      this.changes.push({ tableId: record.tableId, atMs, before: { rulesVersion: record.rulesVersion - 1 } });
    }
  }

  /** Returns the table as it was before each of those changes, the latest first. */
  earlierRows(table: TableRow, atMs: number): TableRow[] {
    return this.changes
      .filter((change) => change.tableId === table.id && isWithinLeeway(change.atMs, atMs))
      .reverse()
      .map(({ before }) => (table = { ...table, ...before }));
  }
}
