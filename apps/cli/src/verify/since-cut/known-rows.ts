// Which rows and columns a replay knows if it starts at the cut.
import pg from 'pg';
import type { TableName } from '../compared-tables.js';

type Columns = Record<string, unknown>;

export class KnownRows {
  /** Every record that happened at `from` or later is replayed. */
  constructor(readonly from: string) {}

  /** Whether the replay made this row from records, and did not merely assume it. */
  has(table: TableName, row: Columns): boolean {
    if (table === 'session') return row.ttlSeconds !== 0 && String(row.startedAt) >= this.from;
    const mayBeAssumed = ['brand', 'api_key', 'account', 'game_table'].includes(table);
    return !mayBeAssumed || String(row.createdAt) >= this.from;
  }

  /** Returns the condition on a row of `stored` under which the replay must have made it. */
  conditionOf(table: TableName): string {
    const from = pg.escapeLiteral(this.from);
    const isNotBefore = (column: string): string => `("${column}" < ${from}) IS NOT TRUE`;
    if (table === 'log_node' || table === 'rule_version') return 'true';
    if (table === 'round' || table === 'shoe') return isNotBefore('finishedAt');
    if (table === 'settlement') return isNotBefore('settledAt');
    if (table === 'session') return isNotBefore('startedAt');
    if (table !== 'bet') return isNotBefore('createdAt');
    return `${isNotBefore('placedAt')} OR (SELECT ${isNotBefore('finishedAt')} FROM round WHERE id = stored."roundId")`;
  }

  /** Context has a shoe's earlier rounds only if its cards depend on them, and not their times. */
  knowsColumn(table: TableName, column: string, row: Columns, expected: Columns): boolean {
    if (table !== 'shoe' || String(expected.lastPlayedAt) >= this.from) return true;
    if (column === 'lastPlayedAt') return String(row.lastPlayedAt) >= this.from;
    return column !== 'rounds' || expected.reshuffle === 'cut-card' || expected.status !== 'active';
  }
}
