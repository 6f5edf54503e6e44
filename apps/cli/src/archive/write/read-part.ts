import { ContextFinder } from '#api/audit/context-finder';
import { linesWithProofs } from '#api/audit/export-format';
import { recordOf, type StoredEntry } from '#api/audit/log-reader';
import type { LogRecord } from '#casino';
import { type ArchivedTable, dayOf, type PartPlan, rowsPathOf } from '../manifest.js';
import { belongsToPart, finalRowKeysOf } from '../part-rows.js';
import { selectFinalRows, selectWalletTransactions } from '../rows/select-rows.js';
import type { ArchiveRun } from '../run.js';

const PAGE_SIZE = 2000;

const ENTRIES = `
  SELECT index::float8, record AS text FROM log_entry WHERE index >= $1 AND index < $2 ORDER BY log_entry.index`;

export interface RowsOfFile {
  table: ArchivedTable;
  path: string;
  rows: object[];
}

export interface PartPage {
  /** The lines of the earlier records that these entries need, with their proofs. */
  context: string;
  entries: StoredEntry[];
  rows: RowsOfFile[];
}

function groupByDay<Item>(items: Item[], timeOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const day = dayOf(timeOf(item));
    (groups.get(day) ?? groups.set(day, []).get(day))?.push(item);
  }
  return groups;
}

async function readFinalRows(run: ArchiveRun, part: PartPlan, records: LogRecord[]): Promise<RowsOfFile[]> {
  const files: RowsOfFile[] = [];
  for (const [day, ofDay] of groupByDay(records, ({ at }) => at)) {
    const found = await selectFinalRows(run.read, finalRowKeysOf(ofDay));
    for (const [table, rows] of Object.entries(found) as [ArchivedTable, object[]][])
      if (rows.length > 0) files.push({ table, path: rowsPathOf(table, day, part.number), rows });
  }
  return files;
}

/**
 * Reads a part from the database, with proofs against a log of `size` records. It needs no snapshot, because these
 * records and rows are final. The one exception is left out by `selectWalletTransactions`.
 */
export async function* readPart(
  run: ArchiveRun,
  part: PartPlan,
  previous: PartPlan | undefined,
  size: number,
): AsyncGenerator<PartPage> {
  const finder = new ContextFinder(run.log, part.start);
  for (let next = part.start; next < part.end; next += PAGE_SIZE) {
    const entries = await run.read<StoredEntry>(ENTRIES, [next, Math.min(next + PAGE_SIZE, part.end)]);
    let context = '';
    for await (const lines of linesWithProofs(run.log, await finder.neededBy(entries), size))
      context += lines;
    const records = entries.flatMap((entry) => {
      const record = recordOf(entry);
      return belongsToPart(part, previous, entry.index, record) ? [record] : [];
    });
    yield { context, entries, rows: await readFinalRows(run, part, records) };
  }

  const table = 'wallet_transaction';
  for await (const calls of selectWalletTransactions(run.read, part.from, part.to)) {
    const days = [...groupByDay(calls, ({ finishedAt }) => finishedAt as string)];
    const rows = days.map(([day, ofDay]): RowsOfFile => ({
      table,
      path: rowsPathOf(table, day, part.number),
      rows: ofDay,
    }));
    yield { context: '', entries: [], rows };
  }
}
