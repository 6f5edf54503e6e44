import { keyOf, type LoggedFact, type RowChange, type Rows, type TableName } from '#casino';
import { Prisma } from '#prisma/client';
import type { Journal } from '../database/journal.js';

// A table comes after those to which its foreign keys lead.
const COLUMNS: { [Table in TableName]: Record<keyof Rows[Table], string> } = {
  currency: Prisma.CurrencyScalarFieldEnum,
  brand: Prisma.BrandScalarFieldEnum,
  api_key: Prisma.ApiKeyScalarFieldEnum,
  session: Prisma.SessionScalarFieldEnum,
  account: Prisma.AccountScalarFieldEnum,
  game_table: Prisma.TableScalarFieldEnum,
  rule_version: Prisma.RuleVersionScalarFieldEnum,
  status_change: Prisma.StatusChangeScalarFieldEnum,
  shoe: Prisma.ShoeScalarFieldEnum,
  round: Prisma.RoundScalarFieldEnum,
  bet: Prisma.BetScalarFieldEnum,
  settlement: Prisma.SettlementScalarFieldEnum,
  ledger_entry: Prisma.LedgerEntryScalarFieldEnum,
  wallet_transaction: Prisma.WalletTransactionScalarFieldEnum,
  request: Prisma.RequestScalarFieldEnum,
  table_event: Prisma.TableEventScalarFieldEnum,
};

/** More facts than this are written in pieces of this many rows, so that the instance can serve others in between. */
const PIECE_SIZE = 1000;

function* slicesOf<Item>(items: Item[], size: number): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

function write(table: TableName, rows: object[], areStored: boolean): Prisma.Sql {
  // A column that the rows leave out gets its default, so all of a table's new rows must name the same ones.
  const columns = Object.keys(COLUMNS[table])
    .filter((column) => rows.some((row) => column in row))
    .map((column) => `"${column}"`);
  // Stored rows are locked. An upsert finds each by its key, where a join would be up to the planner.
  const assignments = columns
    .filter((column) => column !== '"id"')
    .map((column) => `${column} = excluded.${column}`);
  const update = areStored ? `ON CONFLICT (id) DO UPDATE SET ${assignments.join()}` : '';
  const insert = `INSERT INTO ${table} (${columns.join()}) SELECT ${columns.join()} FROM json_populate_recordset(null::${table},`;
  return Prisma.sql`${Prisma.raw(insert)} ${JSON.stringify(rows)}) ${Prisma.raw(update)}`;
}

/** What one transaction will write. */
export class Commit {
  readonly facts: LoggedFact[] = [];
  /** Idempotency keys that failed debits give back. */
  readonly releasedRequestIds: string[] = [];
  private readonly rows = new Map<TableName, Map<unknown, object>>();

  /** `stored` has the rows that were loaded, by table and key. */
  constructor(private readonly stored: ReadonlyMap<TableName, ReadonlySet<unknown>>) {}

  get isLarge(): boolean {
    return this.facts.length > PIECE_SIZE;
  }

  add(change: RowChange): void {
    const [table, row] = change;
    const rows = this.rows.get(table) ?? new Map<unknown, object>();
    this.rows.set(table, rows.set(keyOf(change) ?? row, row));
  }

  touches(table: TableName): boolean {
    return this.rows.has(table);
  }

  /** Yields the statements that write it, in the order in which they must run. */
  *pieces(journal: Journal, transactionId: string, size = PIECE_SIZE): Iterable<Prisma.Sql> {
    // Updates come first: a shoe must be finished before its successor is active.
    for (const areStored of [true, false]) {
      for (const table of Object.keys(COLUMNS) as TableName[]) {
        const rows: object[] = [];
        this.rows.get(table)?.forEach((row, key) => {
          if ((this.stored.get(table)?.has(key) ?? false) === areStored) rows.push(row);
        });
        for (const slice of slicesOf(rows, size)) yield write(table, slice, areStored);
      }
    }
    for (const facts of slicesOf(this.facts, size)) yield journal.insert(facts, transactionId);
    if (this.releasedRequestIds.length > 0)
      yield Prisma.sql`DELETE FROM request WHERE id = ANY(${this.releasedRequestIds})`;
  }

  /** Returns one statement for all of it. The same kinds of change make the same text, which is prepared once. */
  toStatement(journal: Journal, transactionId: string): Prisma.Sql | undefined {
    const steps = [...this.pieces(journal, transactionId, Infinity)];
    if (steps.length === 0) return undefined;

    const named = steps.map((step, n) => Prisma.sql`${Prisma.raw(`step${n}`)} AS (${step} RETURNING 1)`);
    // Counting the steps makes them run in this order.
    const counts = steps.map((_, n) => `(SELECT count(*) FROM step${n})`).join(' + ');
    return Prisma.sql`WITH ${Prisma.join(named)} SELECT ${Prisma.raw(counts)}`;
  }
}
