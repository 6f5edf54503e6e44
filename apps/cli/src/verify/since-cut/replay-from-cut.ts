import type { StoredEntry } from '#api/audit/log-reader';
import type { Query } from '#api/database/query';
import { type LogCheck, parsed } from '#audit-log';
import type { LogRows } from '../log-rows.js';
import type { PackedLeafCheck } from '../packed-leaf-check.js';
import type { Retention } from '../retention.js';
import { AccountBrands } from './account-brands.js';
import { EarlierLeaves } from './earlier-leaves.js';
import { KnownRows } from './known-rows.js';
import { StoredContext } from './stored-context.js';

/**
 * What a check of an archived database does in place of reading the archive. It only hashes the log up to the cut,
 * and replays the few earlier records that later play rests on.
 */
export class ReplayFromCut {
  /** Every record that happened at this time or later is replayed. It is the cut, unless a clock was set back. */
  from: string;
  private readonly earlier: EarlierLeaves;
  private readonly context: StoredContext;
  private readonly brands: AccountBrands;

  constructor(
    query: Query,
    private readonly check: LogCheck,
    private readonly rows: LogRows,
    leaves: PackedLeafCheck,
    private readonly retention: Retention,
  ) {
    this.from = retention.limits.before;
    this.brands = rows.brands = new AccountBrands(query);
    this.earlier = new EarlierLeaves(query, check, leaves);
    this.context = new StoredContext(query, retention.limits.firstIndex);
  }

  /** `afterPage` gets the number of records so far, and returns whether to go on. */
  async reachCut(afterPage: (records: number) => Promise<boolean>): Promise<void> {
    const { check, earlier, rows } = this;
    const { firstIndex, before } = this.retention.limits;
    check.startReplayAt(firstIndex, before);
    for await (const { end, nodes } of earlier.hashUpTo(firstIndex)) {
      rows.expectNodes(nodes, null);
      if (!(await afterPage(end))) return;
    }
    this.from = new Date(Math.max(Date.parse(this.from), earlier.latestMs + 1)).toISOString();
    rows.comparer.known = new KnownRows(this.from);
    check.replay.upgrade.isUpgraded = earlier.upgradeIndex !== undefined;
    await this.replay(this.context.rules());
  }

  /** Must be called with the texts of records before they are replayed. */
  async addContextOf(texts: string[]): Promise<void> {
    await this.brands.loadFor(texts);
    await this.replay(this.context.neededBy(texts));
  }

  addIdlePlay(): Promise<void> {
    return this.replay(this.context.ofIdlePlay(this.check.replay.state));
  }

  private async replay(pages: AsyncIterable<StoredEntry[]>): Promise<void> {
    const { check, rows } = this;
    const { upgrade } = check.replay;
    if (!check.isReplaying) return;
    for await (const page of pages) {
      await this.brands.loadFor(page.map(({ text }) => text));
      for (const { index, text } of page) {
        // Context comes out of the log's order, and a round's row depends on the format in which it opened.
        const wasUpgraded = upgrade.isUpgraded;
        upgrade.isUpgraded = index > (this.earlier.upgradeIndex ?? Infinity);
        const played = check.addContext(index, parsed(text));
        upgrade.isUpgraded ||= wasUpgraded;
        if (!played) return;
        rows.expectRowsOf(index, played.record, played.rows);
      }
      await rows.comparer.compare();
    }
  }
}
