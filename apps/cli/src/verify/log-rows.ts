import { LOWEST_STORED_LEVEL } from '#api/audit/log-layout';
import { type LogCheck, toBase64, type TreeNode } from '#audit-log';
import type { LoggedFact, RowChange, State } from '#casino';
import { ROW_KEYS, type TableName } from './compared-tables.js';
import { PAGE_SIZE } from './pages.js';
import type { Retention } from './retention.js';
import type { RowComparer } from './row-comparer.js';
import type { AccountBrands } from './since-cut/account-brands.js';
import type { TotalsCheck } from './totals-check.js';

/**
 * Later facts may change rows of these tables, so such a row is compared once it is final, or at the end of the log.
 */
const MUTABLE_TABLES = ['brand', 'api_key', 'account', 'session', 'game_table', 'shoe', 'round'] as const;

function isFinal(state: State, [table, row]: RowChange): boolean {
  if (table === 'shoe') return row.status !== 'active';
  if (table === 'round') return row.status !== 'open';
  return table === 'session' ? !state.find(table, row.id) : !MUTABLE_TABLES.some((each) => each === table);
}

/** Tells the comparer which rows the log implies, each as soon as it can no longer change. */
export class LogRows {
  /** It gets the same rows. A database that is not migrated has no totals. */
  totals: TotalsCheck | undefined;
  /** Set if the replay starts at the cut. */
  brands: AccountBrands | undefined;

  constructor(
    private readonly check: LogCheck,
    readonly comparer: RowComparer,
    /** Undefined if nothing may be missing. */
    private readonly retention: Retention | undefined,
  ) {}

  expectNodes(nodes: TreeNode[], index: number | null): void {
    for (const { level, position, hash } of nodes) {
      if (level >= LOWEST_STORED_LEVEL)
        this.comparer.expect('log_node', { level, position, hash: toBase64(hash) }, { index });
    }
  }

  expectRowsOf(index: number | null, record: LoggedFact, replayed: RowChange[]): void {
    const { brands } = this;
    const changes = brands ? replayed.map((change) => brands.withBrand(change)) : replayed;
    const source = { index, record };
    this.totals?.add(index, changes);
    for (const change of changes) {
      if (!(change[0] in ROW_KEYS) || !isFinal(this.check.replay.state, change)) continue;
      const mayBeAbsent = this.retention?.mayLackRow(change, index, record);
      this.comparer.expect(change[0] as TableName, change[1], source, mayBeAbsent);
    }
  }

  /** Compares the rows that can still change at the end of the log. */
  async compareUnfinished(shouldStop: () => boolean): Promise<void> {
    const { state } = this.check.replay;
    let count = 0;
    for (const table of MUTABLE_TABLES) {
      for (const row of state.all(table)) {
        const change = [table, row] as RowChange;
        if (isFinal(state, change)) continue;
        this.comparer.expect(table, this.brands?.withBrand(change)[1] ?? row, { index: null });
        if (++count % PAGE_SIZE === 0) await this.comparer.compare();
        if (shouldStop()) return;
      }
    }
    await this.comparer.compare();
  }
}
