import type { ArchivedTable } from '../manifest.js';
import type { ArchivedRows } from '../rows/archived-rows.js';
import { readRows } from '../rows/parquet-file.js';

/** Reads one Parquet file in order, a row group at a time, and keeps the first fault that is found in it. */
export class RowCursor<Table extends ArchivedTable = ArchivedTable> {
  /** The number of rows that were taken. */
  count = 0;
  fault: string | undefined;
  private readonly groups: AsyncIterator<ArchivedRows[Table][]>;
  private group: ArchivedRows[Table][] = [];
  private place = 0;

  constructor(
    readonly table: Table,
    bytes: Buffer,
    private readonly onRows?: (rows: object[]) => void,
  ) {
    this.groups = readRows(table, bytes)[Symbol.asyncIterator]();
  }

  /** Returns the next row of the row group in memory, or undefined if `load` must be called first. */
  take(): ArchivedRows[Table] | undefined {
    if (this.place === this.group.length) return undefined;
    this.count++;
    return this.group[this.place++];
  }

  /** Reads the next row group, and takes its first row. Returns undefined at the end of the file, or after a fault. */
  async load(): Promise<ArchivedRows[Table] | undefined> {
    while (this.fault === undefined) {
      const next = await this.groups.next().catch((error: unknown) => {
        this.fault = `It cannot be read: ${(error as Error).message}`;
      });
      if (!next || next.done) break;
      [this.group, this.place] = [next.value, 0];
      this.onRows?.(next.value);
      if (next.value.length > 0) return this.take();
    }
    return undefined;
  }
}
