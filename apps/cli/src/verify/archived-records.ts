import type { Query } from '#api/database/query';
import type { LogCheck } from '#audit-log';
import type { LogRecord } from '#casino';
import { LEAF_IS_LOST, type PackedLeafCheck } from './packed-leaf-check.js';
import type { Retention } from './retention.js';
import { checkNoRowBeforeLog, checkSearchColumns, readEntryRows } from './stored-records.js';

interface ArchivedRecord {
  index: number;
  text: string;
  /** Undefined once the replay has failed. */
  record: LogRecord | undefined;
}

/** Compares log_entry and the packed leaves with the records that come from the archive, a page at a time. */
export class ArchivedRecordCheck {
  private page: ArchivedRecord[] = [];

  constructor(
    private readonly query: Query,
    private readonly check: LogCheck,
    private readonly leaves: PackedLeafCheck,
    /** Undefined if nothing may be missing. */
    private readonly retention: Retention | undefined,
  ) {}

  add(archived: ArchivedRecord): void {
    this.page.push(archived);
  }

  async compare(): Promise<void> {
    const { page, check, retention } = this;
    this.page = [];
    const start = page[0]?.index;
    if (start === undefined) return;
    const rows = await readEntryRows(this.query, start, start + page.length);
    checkNoRowBeforeLog(check, rows);
    const packed = await this.leaves.compareNext(page.map(({ text }) => text));
    if (check.hasStopped) return;

    for (const { index, text, record } of page) {
      const row = rows.get(index);
      if (row && row.record !== text) {
        check.fail('Its text in log_entry is not that in the archive.', { index, record });
      } else if (row && record) {
        checkSearchColumns(check, row, record);
      } else if (record) {
        const reason = retention ? retention.whyRecordStays(index, record) : 'no history is archived';
        if (reason) check.fail(`It is missing from log_entry, although ${reason}.`, { index, record });
        else if (!packed[index - start]) check.fail(LEAF_IS_LOST, { index, record });
      }
    }
  }
}
