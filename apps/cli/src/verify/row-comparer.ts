import { isDeepStrictEqual } from 'node:util';
import { type ShoeRow, timeOfId } from '#casino';
import type { Query } from '#api/database/transaction';
import { type LogCheck, quoted } from '#audit-log';
import { FoundRows, PLACE } from './found-rows.js';
import { NOT_COMPARED, ROW_KEYS, type TableName } from './row-kinds.js';
import type { SeedCheck } from './unlogged-check.js';

type Columns = Record<string, unknown>;

/** The record that a row follows from, if one does. */
export interface Source {
  index: number | null;
  record?: unknown;
}

const LISTED_EXTRA_ROWS = 5;

const originOf = (url: unknown): unknown => (typeof url === 'string' && URL.parse(url)?.origin) || url;

const columnsOf = (table: TableName, suffix = ''): string =>
  ROW_KEYS[table].map((column) => `"${column}"${suffix}`).join(', ');

const keyOf = (table: TableName, row: Columns): string =>
  ROW_KEYS[table].map((column) => String(row[column])).join(' ');

const nameOf = (table: TableName, row: Columns): string =>
  `${table} with ${ROW_KEYS[table].map((column) => `${column} ${quoted(row[column])}`).join(' and ')}`;

/** Holds the database to the rows that the log implies, a page at a time, and then looks for any others. */
export class RowComparer {
  private waiting = new Map<TableName, { expected: Columns; source: Source }[]>();
  private readonly found = new Map<TableName, FoundRows>();

  constructor(
    private readonly query: Query,
    private readonly check: LogCheck,
    private readonly opensSeed: SeedCheck | undefined,
    /** A database that is not migrated lacks some. */
    private readonly tables: ReadonlySet<string>,
  ) {}

  expect(table: TableName, expected: Columns, source: Source): void {
    const rows = this.waiting.get(table) ?? [];
    rows.push({ expected, source });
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
      for (const { expected, source } of expectations) {
        const fault = this.match(table, stored.get(keyOf(table, expected)) ?? [], expected);
        if (fault) this.check.fail(`The row of ${nameOf(table, expected)} ${fault}`, source);
      }
    }
  }

  async findExtraRows(): Promise<void> {
    for (const table of Object.keys(ROW_KEYS) as TableName[]) {
      if (!this.tables.has(table)) continue;
      const { count: extra, ctids } = await this.foundIn(table).findOthers(this.query, table);
      if (extra === 0) continue;
      const rows = await this.query(
        `SELECT ${columnsOf(table, '::text')} FROM ${table} WHERE ctid = ANY ($1)`,
        [ctids.slice(0, LISTED_EXTRA_ROWS)],
      );
      const examples = rows.map((row) => ` The row of ${nameOf(table, row)} is one.`).join('');
      this.check.fail(`${table} has rows that are not in the log: ${extra} in all.${examples}`);
    }
  }

  private foundIn(table: TableName): FoundRows {
    const found = this.found.get(table) ?? new FoundRows();
    this.found.set(table, found);
    return found;
  }

  private async read(table: TableName, wanted: Columns[]): Promise<Map<string, Columns[]>> {
    if (!this.tables.has(table)) return new Map();
    const keys = wanted.map((row) =>
      Object.fromEntries(ROW_KEYS[table].map((column) => [column, row[column]])),
    );
    const rows = await this.query(
      `SELECT stored.*, ${PLACE} AS "placeOfRow" FROM ${table} stored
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

  /** Takes the row out of `candidates`, of which only status changes have several, and returns its fault. */
  private match(table: TableName, candidates: Columns[], expected: Columns): string | undefined {
    const place = candidates.findIndex((row) => this.faultOf(table, row, expected) === undefined);
    const [row] = candidates.splice(Math.max(place, 0), 1);
    if (!row) return 'is missing.';
    this.foundIn(table).add(row.placeOfRow as number);
    return place < 0 ? this.faultOf(table, row, expected) : undefined;
  }

  /** It goes by the stored columns, so a new one cannot be overlooked, and a database need not be migrated. */
  private faultOf(table: TableName, row: Columns, expected: Columns): string | undefined {
    const differs = (column: string, found: unknown, wanted: unknown): string | undefined =>
      found === wanted || isDeepStrictEqual(found, wanted)
        ? undefined
        : `has ${column} ${quoted(found)}; expected ${quoted(wanted)}.`;
    const skipped = table === 'log_node' ? undefined : NOT_COMPARED[table];
    const { upgrade, currencies } = this.check.replay;
    for (const column in row) {
      if (column === 'placeOfRow' || (skipped && column in skipped)) continue;
      if (column === 'tokenEpoch' && !upgrade.isUpgraded) continue;
      if (column === 'currencyExponent' && currencies.codes.has(String(expected.currency))) continue;
      const fault = differs(column, row[column], expected[column] ?? null);
      if (fault) return fault;
    }
    if (table === 'brand') return differs('walletOrigin', originOf(row.walletUrl), expected.walletUrl);
    // Lists find a period by the time in the id.
    if (table === 'settlement') return differs('timeOfId', timeOfId(String(row.id)), expected.settledAt);
    const isDamaged = table === 'shoe' && this.opensSeed?.(row as ShoeRow) === false;
    return isDamaged ? 'has a sealedSeed that does not open to the seed of its commitment.' : undefined;
  }
}
