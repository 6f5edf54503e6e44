import type { Query } from '#api/database/query';
import { leafHash, type LogCheck, parsed, type TreeNode } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { isObject, type LogRecord } from '#casino';
import { LEAF_IS_LOST, type PackedLeafCheck } from '../packed-leaf-check.js';
import { checkNoRowBeforeLog, checkSearchColumns, readEntryRows } from '../stored-records.js';

const LEAVES_PER_PAGE = 8192;

/** Builds the tree up to the first replayed record, from the packed leaves and the records that have stayed. */
export class EarlierLeaves {
  /** The index of the record `upgraded`, if it is among these records. */
  upgradeIndex: number | undefined;
  /** The latest time at which one of these records happened. */
  latestMs = -Infinity;

  constructor(
    private readonly query: Query,
    private readonly check: LogCheck,
    private readonly leaves: PackedLeafCheck,
  ) {}

  /** Yields, for each page, the index at which it ends and the nodes that it completes. */
  async *hashUpTo(end: number): AsyncGenerator<{ end: number; nodes: TreeNode[] }> {
    for (let start = 0; start < end; start += LEAVES_PER_PAGE) {
      const pageEnd = Math.min(start + LEAVES_PER_PAGE, end);
      yield { end: pageEnd, nodes: await this.hashPage(start, pageEnd) };
    }
  }

  private async hashPage(start: number, end: number): Promise<TreeNode[]> {
    const { check } = this;
    const rows = await readEntryRows(this.query, start, end);
    checkNoRowBeforeLog(check, rows);
    const texts = Array.from({ length: end - start }, (_, place) => rows.get(start + place)?.record);
    const packed = await this.leaves.compareNext(texts);

    const nodes: TreeNode[] = [];
    for (const [place, text] of texts.entries()) {
      if (check.hasStopped) return [];
      const index = start + place;
      const leaf = packed[place] ?? (text === undefined ? undefined : leafHash(nodePrimitives, text));
      if (leaf) nodes.push(...(check.attempt(() => check.tree.append(index, leaf)) ?? []));
      else check.fail(LEAF_IS_LOST, { index });
      check.hasStopped ||= !leaf;
    }
    for (const row of rows.values()) {
      const value = parsed(row.record);
      // A text that is no record was not signed, so the hashes fail.
      if (!isObject(value)) continue;
      const record = value as LogRecord;
      checkSearchColumns(check, row, record);
      if (record.type === 'upgraded') this.upgradeIndex ??= row.index;
      if (Date.parse(record.at) > this.latestMs) this.latestMs = Date.parse(record.at);
    }
    return nodes;
  }
}
