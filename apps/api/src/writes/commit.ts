import {
  type Fact,
  stateKeyOf,
  type LoggedFact,
  loggedPartOf,
  type RowChange,
  type Rows,
  type TableName,
} from '#casino';
import { Prisma } from '#prisma/client';
import type { Journal } from '../database/journal.js';
import { piecesOf } from '../database/pieces.js';
import type { Query } from '../database/query.js';
import { type ReportedBalance, storeBalances } from '../database/reported-balances.js';
import { announceChange } from '../database/seat-changes.js';
import type { Transaction } from '../database/transaction.js';

// Rows are written in this order, so a table must come after the tables that its foreign keys refer to.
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

/** A commit with more facts than this is sent in pieces of this many rows, so that other requests run in between. */
const PIECE_SIZE = 1000;

function insertOrUpdate(table: TableName, rows: object[], areStored: boolean): Prisma.Sql {
  // A column that the rows leave out gets its default, so all of a table's new rows must name the same ones.
  const columns = Object.keys(COLUMNS[table])
    .filter((column) => rows.some((row) => column in row))
    .map((column) => `"${column}"`);
  // Existing rows are already locked. An upsert always finds them by key, whereas an UPDATE with a join might scan.
  const assignments = columns
    .filter((column) => column !== '"id"')
    .map((column) => `${column} = excluded.${column}`);
  const update = areStored ? `ON CONFLICT (id) DO UPDATE SET ${assignments.join()}` : '';
  const insert = `INSERT INTO ${table} (${columns.join()}) SELECT ${columns.join()} FROM json_populate_recordset(null::${table},`;
  return Prisma.sql`${Prisma.raw(insert)} ${JSON.stringify(rows)}) ${Prisma.raw(update)}`;
}

/** The same kinds of change make the same text, so the database prepares it only once. */
function asOneStatement(statements: Prisma.Sql[]): Prisma.Sql {
  const steps = statements.map((step, n) => Prisma.sql`${Prisma.raw(`step${n}`)} AS (${step} RETURNING 1)`);
  // Counting the steps' rows makes the steps run in this order.
  const counts = statements.map((_, n) => `(SELECT count(*) FROM step${n})`).join(' + ');
  return Prisma.sql`WITH ${Prisma.join(steps)} SELECT ${Prisma.raw(counts)}`;
}

/** The rows and the journal's facts that one transaction will write. */
export class Commit {
  readonly facts: LoggedFact[] = [];
  private readonly deletedRequestIds: string[] = [];
  private readonly bulkUpdates: Prisma.Sql[] = [];
  private readonly reportedBalances: ReportedBalance[] = [];
  private readonly changedAccountIds = new Set<string>();
  private readonly changedTableIds = new Set<string>();
  private readonly rows = new Map<TableName, Map<unknown, object>>();

  /** `stored` has the rows that were loaded, by table and key. */
  constructor(private readonly stored: ReadonlyMap<TableName, ReadonlySet<unknown>>) {}

  /** Adds what one command did. A later change of a row replaces an earlier one. */
  add(facts: Fact[], changes: RowChange[]): void {
    for (const change of changes) {
      const [table, row] = change;
      const rows = this.rows.get(table) ?? new Map<unknown, object>();
      this.rows.set(table, rows.set(stateKeyOf(change) ?? row, row));
      this.noteOwner(change);
    }
    for (const fact of facts) {
      const logged = loggedPartOf(fact);
      if (logged) this.facts.push(logged);
    }
  }

  deleteRequest(id: string): void {
    this.deletedRequestIds.push(id);
  }

  addBulkUpdate(statement: Prisma.Sql): void {
    this.bulkUpdates.push(statement);
  }

  addReportedBalance(report: ReportedBalance): void {
    this.reportedBalances.push(report);
  }

  touches(table: TableName): boolean {
    return this.rows.has(table);
  }

  /** A usual commit is one statement, which is sent together with the COMMIT. A very large one is sent in pieces. */
  async send(query: Query, transaction: Transaction, journal: Journal, transactionId: string): Promise<void> {
    if (this.facts.length > PIECE_SIZE) {
      // Each piece is built while the database runs the one before.
      let previous: Promise<unknown> | undefined;
      for (const { text, values } of this.statements(journal, transactionId, PIECE_SIZE)) {
        await previous;
        previous = query(text, values);
      }
      await previous;
      return;
    }
    const statements = [...this.statements(journal, transactionId, Infinity)];
    if (statements.length === 0) return;
    const { text, values } = asOneStatement(statements);
    transaction.sendWithCommit(text, values);
  }

  /** Notes the account or the table whose seats show this row. */
  private noteOwner([table, row]: RowChange): void {
    if (table === 'account') this.changedAccountIds.add(row.id);
    else if (table === 'game_table') this.changedTableIds.add(row.id);
    else if ('accountId' in row && row.accountId !== null) this.changedAccountIds.add(row.accountId);
    else if (table === 'round' || table === 'shoe') this.changedTableIds.add(row.tableId);
  }

  /** Yields the statements in the order in which they must run. Each writes at most `size` rows. */
  private *statements(journal: Journal, transactionId: string, size: number): Iterable<Prisma.Sql> {
    // Updates come first: a shoe must be finished before its successor is active.
    for (const areStored of [true, false]) {
      for (const table of Object.keys(COLUMNS) as TableName[]) {
        const rows: object[] = [];
        this.rows.get(table)?.forEach((row, key) => {
          if ((this.stored.get(table)?.has(key) ?? false) === areStored) rows.push(row);
        });
        for (const piece of piecesOf(rows, size)) yield insertOrUpdate(table, piece, areStored);
      }
    }
    for (const facts of piecesOf(this.facts, size)) yield journal.insert(facts, transactionId);
    if (this.deletedRequestIds.length > 0)
      yield Prisma.sql`DELETE FROM request WHERE id = ANY(${this.deletedRequestIds})`;
    yield* this.bulkUpdates;
    if (this.reportedBalances.length > 0) yield storeBalances(this.reportedBalances);
    if (this.changedAccountIds.size + this.changedTableIds.size > 0)
      yield announceChange([...this.changedAccountIds], [...this.changedTableIds]);
  }
}
