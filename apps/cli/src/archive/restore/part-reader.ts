import { piecesOf } from '#api/database/pieces';
import type { Rows } from '#casino';
import { type ArchivedTable, type ArchiveFile, logPathOf, type PartPlan, tableOfPath } from '../manifest.js';
import { readListedFile } from '../part-files.js';
import { belongsToPart } from '../part-rows.js';
import { type ArchivedEntry, readRange } from '../read-range.js';
import { toStoredRow } from '../rows/archived-rows.js';
import { readRows } from '../rows/parquet-file.js';
import type { ArchiveStore } from '../store/archive-store.js';

/** One transaction inserts at most this many records or rows. */
export const PAGE_SIZE = 1000;

/** Holds some of a part's files, whose hashes are checked, and decodes them a page at a time. */
export class PartReader {
  /** It is told how many records or rows have been decoded since it was last called. */
  onRead: (count: number) => void = () => undefined;

  private constructor(
    readonly part: PartPlan,
    readonly previous: PartPlan | undefined,
    private readonly files: ReadonlyMap<string, Buffer>,
  ) {}

  static async open(
    store: ArchiveStore,
    parts: PartPlan[],
    part: PartPlan,
    listed: ArchiveFile[],
  ): Promise<PartReader> {
    const files = new Map<string, Buffer>();
    for (const file of listed) files.set(file.path, await readListedFile(store, file));
    return new PartReader(part, parts[part.number - 2], files);
  }

  /** Yields the records of the export's range, some of which belong to a neighbouring part. */
  range(): AsyncIterable<ArchivedEntry> {
    return readRange(this.part, this.files.get(logPathOf(this.part)) as Buffer);
  }

  /** Yields the records that belong to the part and pass the test, in pages. */
  async *entries(isWanted: (entry: ArchivedEntry) => boolean = () => true): AsyncIterable<ArchivedEntry[]> {
    const page: ArchivedEntry[] = [];
    for await (const entry of this.range()) {
      if (belongsToPart(this.part, this.previous, entry.index, entry.record) && isWanted(entry))
        page.push(entry);
      if (page.length === PAGE_SIZE) yield page.splice(0);
      this.onRead(1);
    }
    yield page;
  }

  /** Yields a table's rows as the database stores them, in pages. */
  async *rows<Table extends ArchivedTable>(table: Table): AsyncIterable<Rows[Table][]> {
    for (const [path, bytes] of this.files) {
      if (tableOfPath(path) !== table) continue;
      for await (const group of readRows(table, bytes)) {
        for (const page of piecesOf(group, PAGE_SIZE)) {
          yield page.map((row) => toStoredRow(table, row));
          this.onRead(page.length);
        }
      }
    }
  }
}
