import type { Failure } from '#audit-log';
import type { LogRecord } from '#casino';
import { type ArchivedTable, dayOf, type PartPlan, rowsPathOf, tableOfPath } from '../manifest.js';
import type { ArchivedRows } from '../rows/archived-rows.js';
import type { FinalRows } from './final-rows.js';
import { RowCursor } from './row-cursor.js';
import { betFault, ledgerEntryFault, roundFault, settlementFault } from './row-faults.js';
import { WalletCheck } from './wallet-check.js';

export interface RowsOptions {
  /** Gets every row of every Parquet file once, in the file's order. */
  onRows?: (path: string, rows: object[]) => void;
}

interface FinalRecord {
  index: number;
  record: LogRecord;
  rows: FinalRows;
}

/** Merges the rows that a part's records make final with the rows of its Parquet files, in order. */
export class PartRowsCheck {
  private readonly cursors = new Map<string, RowCursor>();
  /** The first failure of each file. After it the file's rows are out of step, so more would be noise. */
  private readonly failures = new Map<string, Failure>();
  private readonly wallet: WalletCheck;
  private waiting: FinalRecord[] = [];

  constructor(
    private readonly part: PartPlan,
    files: ReadonlyMap<string, Buffer>,
    { onRows }: RowsOptions,
  ) {
    this.wallet = new WalletCheck(part);
    for (const [path, bytes] of files) {
      const table = tableOfPath(path);
      if (table) this.cursors.set(path, new RowCursor(table, bytes, (rows) => onRows?.(path, rows)));
    }
  }

  /** Takes each record that belongs to the part, in order. */
  expect(index: number, record: LogRecord, rows: FinalRows): void {
    this.waiting.push({ index, record, rows });
  }

  /** Compares the rows that wait. */
  async compare(): Promise<void> {
    const { waiting } = this;
    this.waiting = [];
    for (const day of new Set(waiting.map(({ record }) => dayOf(record.at)))) {
      const records = waiting.filter(({ record }) => record.at.startsWith(day));
      await this.merge('round', day, records, ({ rounds }) => rounds, roundFault);
      await this.merge(
        'bet',
        day,
        records,
        ({ bets }) => bets,
        (found, bet, rows) => {
          const fault = betFault(found, bet, rows);
          if (!fault) this.wallet.expectDebit(found.debitId, bet);
          return fault;
        },
      );
      await this.merge('settlement', day, records, ({ bets }) => bets, settlementFault);
      await this.merge('ledger_entry', day, records, ({ ledgerEntries }) => ledgerEntries, ledgerEntryFault);
    }
  }

  /** Reads each file to its end, and returns the failures. */
  async finish(): Promise<Failure[]> {
    await this.compare();
    for (const [path, cursor] of this.cursors) {
      if (this.failures.has(path)) continue;
      const fault =
        cursor.table === 'wallet_transaction'
          ? await this.wallet.findFault(path, cursor as RowCursor<'wallet_transaction'>)
          : (cursor.take() ?? (await cursor.load())) &&
            `Its row ${cursor.count} is one more than the log gives.`;
      const message = cursor.fault ?? fault ?? (cursor.count === 0 ? 'It has no rows.' : undefined);
      if (message) this.fail(path, message);
    }
    return [...this.failures.values()];
  }

  private async merge<Table extends ArchivedTable, Expected>(
    table: Table,
    day: string,
    records: FinalRecord[],
    pick: (rows: FinalRows) => Expected[],
    faultOf: (found: ArchivedRows[Table], expected: Expected, rows: FinalRows) => string | undefined,
  ): Promise<void> {
    const path = rowsPathOf(table, day, this.part.number);
    if (this.failures.has(path)) return;
    const cursor = this.cursors.get(path) as RowCursor<Table> | undefined;
    for (const source of records) {
      for (const expected of pick(source.rows)) {
        const found = cursor?.take() ?? (await cursor?.load());
        const fault = found && faultOf(found, expected, source.rows);
        if (found && !fault) continue;
        this.fail(path, describeFault(cursor, fault), source);
        return;
      }
    }
  }

  private fail(file: string, message: string, source?: FinalRecord): void {
    const roundId = source && 'roundId' in source.record ? source.record.roundId : null;
    this.failures.set(file, { index: source?.index ?? null, roundId, file, message });
  }
}

/** Without a `fault`, the row was not there. */
function describeFault(
  cursor: Pick<RowCursor, 'count' | 'fault'> | undefined,
  fault: string | undefined,
): string {
  if (!cursor) return 'It is missing, although the log gives rows for it.';
  if (fault) return `Its row ${cursor.count} ${fault}`;
  return cursor.fault ?? `It lacks the rows after its first ${cursor.count}.`;
}
