import { isDeepStrictEqual } from 'node:util';
import { type ShoeRow, timeOfId } from '#casino';
import type { Query } from '#api/database/query';
import { type LogCheck, quoted } from '#audit-log';
import { MatchedRows, ROW_POSITION } from './matched-rows.js';
import { NOT_COMPARED, ROW_KEYS, type TableName } from './compared-tables.js';
import type { KnownRows } from './since-cut/known-rows.js';
import type { SeedCheck } from './unlogged-check.js';

type Columns = Record<string, unknown>;

/** The record that a row follows from, if one does. */
export interface RowSource {
  index: number | null;
  record?: unknown;
}

interface Expectation {
  expected: Columns;
  source: RowSource;
  /** An archived row may have been deleted. If it is there, it must be right. */
  mayBeAbsent: boolean;
}

const LISTED_EXTRA_ROWS = 5;

/** These are read with each row, and are not its columns. */
const ADDED_COLUMNS = new Set(['rowPosition', 'isRowCounted']);

const originOf = (url: unknown): unknown => (typeof url === 'string' && URL.parse(url)?.origin) || url;

const columnsOf = (table: TableName, suffix = ''): string =>
  ROW_KEYS[table].map((column) => `"${column}"${suffix}`).join(', ');

const keyOf = (table: TableName, row: Columns): string =>
  ROW_KEYS[table].map((column) => String(row[column])).join(' ');

const describeRow = (table: TableName, row: Columns): string =>
  `${table} with ${ROW_KEYS[table].map((column) => `${column} ${quoted(row[column])}`).join(' and ')}`;

/** Compares the database with the rows that the log implies, a page at a time, and then looks for extra rows. */
export class RowComparer {
  /** Set if the replay starts at the cut, and so knows only some of the rows. */
  known: KnownRows | undefined;
  private waiting = new Map<TableName, Expectation[]>();
  private readonly matched = new Map<TableName, MatchedRows>();

  constructor(
    private readonly query: Query,
    private readonly check: LogCheck,
    private readonly isSeedIntact: SeedCheck | undefined,
    /** The tables that exist. A database that is not migrated lacks some. */
    private readonly tables: ReadonlySet<string>,
  ) {}

  expect(table: TableName, expected: Columns, source: RowSource, mayBeAbsent = false): void {
    if (this.known?.has(table, expected) === false) return;
    const rows = this.waiting.get(table) ?? [];
    rows.push({ expected, source, mayBeAbsent });
    this.waiting.set(table, rows);
  }

  async compare(): Promise<void> {
    const { waiting } = this;
    this.waiting = new Map();
    for (const [table, expectations] of waiting) {
      const stored = await this.read(
        table,
        expectations.map(({ expected }) => expected),
      );
      for (const { expected, source, mayBeAbsent } of expectations) {
        const candidates = stored.get(keyOf(table, expected)) ?? [];
        if (mayBeAbsent && candidates.length === 0) continue;
        const fault = this.match(table, candidates, expected);
        if (fault) this.check.fail(`The row of ${describeRow(table, expected)} ${fault}`, source);
      }
    }
  }

  async findExtraRows(): Promise<void> {
    for (const table of Object.keys(ROW_KEYS) as TableName[]) {
      if (!this.tables.has(table)) continue;
      const { count: extra, ctids } = await this.matchedRowsOf(table).findUnmatched(
        this.query,
        table,
        this.countedRowsOf(table),
      );
      if (extra === 0) continue;
      const rows = await this.query(
        `SELECT ${columnsOf(table, '::text')} FROM ${table} WHERE ctid = ANY ($1)`,
        [ctids.slice(0, LISTED_EXTRA_ROWS)],
      );
      const examples = rows.map((row) => ` The row of ${describeRow(table, row)} is one.`).join('');
      this.check.fail(`${table} has rows that are not in the log: ${extra} in all.${examples}`);
    }
  }

  /** Returns the condition under which a row that matches no record is a fault. */
  private countedRowsOf(table: TableName): string {
    return this.known?.conditionOf(table) ?? 'true';
  }

  private matchedRowsOf(table: TableName): MatchedRows {
    const found = this.matched.get(table) ?? new MatchedRows();
    this.matched.set(table, found);
    return found;
  }

  private async read(table: TableName, wanted: Columns[]): Promise<Map<string, Columns[]>> {
    if (!this.tables.has(table)) return new Map();
    const keys = wanted.map((row) =>
      Object.fromEntries(ROW_KEYS[table].map((column) => [column, row[column]])),
    );
    const rows = await this.query(
      `SELECT stored.*, ${ROW_POSITION} AS "rowPosition", ${this.countedRowsOf(table)} AS "isRowCounted"
       FROM ${table} stored
       JOIN (SELECT DISTINCT ${columnsOf(table)} FROM json_populate_recordset(NULL::${table}, $1)) wanted
       USING (${columnsOf(table)})`,
      [JSON.stringify(keys)],
    );
    const byKey = new Map<string, Columns[]>();
    for (const row of rows) {
      const key = keyOf(table, row);
      byKey.set(key, [...(byKey.get(key) ?? []), row]);
    }
    return byKey;
  }

  /**
   * Removes the best match from `candidates`, and returns how it differs. Only status changes can have several
   * candidates.
   */
  private match(table: TableName, candidates: Columns[], expected: Columns): string | undefined {
    const matchIndex = candidates.findIndex((row) => this.differenceOf(table, row, expected) === undefined);
    const [row] = candidates.splice(Math.max(matchIndex, 0), 1);
    if (!row) return 'is missing.';
    if (row.isRowCounted) this.matchedRowsOf(table).add(row.rowPosition as number);
    return matchIndex < 0 ? this.differenceOf(table, row, expected) : undefined;
  }

  /**
   * Compares every stored column, so a new column cannot be overlooked, and the database does not have to be
   * migrated.
   */
  private differenceOf(table: TableName, row: Columns, expected: Columns): string | undefined {
    const differs = (column: string, found: unknown, wanted: unknown): string | undefined =>
      found === wanted || isDeepStrictEqual(found, wanted)
        ? undefined
        : `has ${column} ${quoted(found)}; expected ${quoted(wanted)}.`;
    const skipped = table === 'log_node' ? undefined : NOT_COMPARED[table];
    const { upgrade, currencies } = this.check.replay;
    for (const column in row) {
      if (ADDED_COLUMNS.has(column) || (skipped && column in skipped)) continue;
      if (column === 'tokenEpoch' && !upgrade.isUpgraded) continue;
      if (column === 'currencyExponent' && currencies.codes.has(String(expected.currency))) continue;
      if (this.known?.knowsColumn(table, column, row, expected) === false) continue;
      const fault = differs(column, row[column], expected[column] ?? null);
      if (fault) return fault;
    }
    if (table === 'brand') return differs('walletOrigin', originOf(row.walletUrl), expected.walletUrl);
    // The API filters settlements by the time in their ids, so that time must be right.
    if (table === 'settlement') return differs('timeOfId', timeOfId(String(row.id)), expected.settledAt);
    const isDamaged = table === 'shoe' && this.isSeedIntact?.(row as ShoeRow) === false;
    return isDamaged ? 'has a sealedSeed that does not open to the seed of its commitment.' : undefined;
  }
}
