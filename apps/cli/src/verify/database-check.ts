import { LOWEST_STORED_LEVEL, subjectOf } from '#api/audit/log-layout';
import type { SignedTree } from '#api/audit/log-key';
import type { Query } from '#api/database/query';
import {
  EXPORT_FORMAT,
  EXPORT_VERSION,
  expectEachKeyOnce,
  expectSame,
  type LogCheck,
  parsed,
  type Summary,
  toBase64,
  throwViolation,
} from '#audit-log';
import type { RowChange, State } from '#casino';
import { RowComparer, type RowSource } from './row-comparer.js';
import { NOT_COMPARED, ROW_KEYS, type TableName } from './compared-tables.js';
import { findDebitFaults, findResolutionFaults, type SeedCheck } from './unlogged-check.js';

const PAGE_SIZE = 1000;

/** The check stops after this many failures. More would add nothing, and could fill the memory. */
const MAX_FAILURES = 20;

interface EntryRow {
  index: number;
  subjectId: string | null;
  type: string;
  record: string;
}

interface JournalRow {
  fact: string;
  seal?: string | null;
}

const CHECKED =
  'That the currencies, brands, keys, accounts, sessions, tables, rule versions, status changes, shoes, rounds, bets, ' +
  "settlements and ledger entries in the database are exactly those of the log, and that the log's own indexes and nodes are right.";

const NOT_LOGGED = [
  'Wallet calls other than confirmed debits and resolved ones, idempotency keys and live events, which are not logged.',
  ...Object.entries(NOT_COMPARED).flatMap(([table, columns]) =>
    Object.entries(columns).map(([column, reason]) => `The column ${table}.${column}: ${reason}.`),
  ),
];

/**
 * Later facts may change rows of these tables, so such a row is compared once it is final, or at the end of the log.
 */
const MUTABLE_TABLES = ['brand', 'api_key', 'account', 'session', 'game_table', 'shoe', 'round'] as const;

function isFinal(state: State, [table, row]: RowChange): boolean {
  if (table === 'shoe') return row.status !== 'active';
  if (table === 'round') return row.status !== 'open';
  return table === 'session' ? !state.find(table, row.id) : !MUTABLE_TABLES.some((each) => each === table);
}

/** Checks the whole log in one database snapshot, and compares the other tables with it. */
export class DatabaseCheck {
  private readonly rows: RowComparer;
  private unsignedFacts = 0;
  /** The number of journal rows that the service will set aside instead of signing. */
  private rejectedJournalRows = 0;

  constructor(
    private readonly query: Query,
    private readonly check: LogCheck,
    private readonly isSeedIntact: SeedCheck | undefined,
    private readonly tables: ReadonlySet<string>,
  ) {
    this.rows = new RowComparer(query, check, isSeedIntact, tables);
  }

  async run(head: SignedTree, onProgress: (records: number) => void): Promise<Summary> {
    const { check } = this;
    const whole = { from: null, to: null, start: 0, end: head.size, before: [], after: [] };
    check.begin({
      format: EXPORT_FORMAT,
      version: EXPORT_VERSION,
      kind: 'export',
      checkpoint: head.checkpoint,
      ...whole,
    });

    for await (const page of this.pages<EntryRow>('log_entry', 'index')) {
      for (const row of page) this.addEntry(row);
      if (check.beacons.isFull) await check.checkBeacons();
      onProgress((page.at(-1)?.index ?? 0) + 1);
    }
    await check.checkBeacons();
    const isSignedLogValid = check.failures.length === 0;
    for await (const page of this.pages<JournalRow>('journal', 'id'))
      for (const row of page) this.addUnsigned(row);
    if (!this.shouldStop()) await this.compareRemainingRows(head);

    const summary = await this.summarise();
    if (isSignedLogValid && !summary.ok && this.unsignedFacts > 0) {
      const message =
        `The signed records played again without fault. The journal's rows (${this.unsignedFacts}) were played after them. ` +
        'Nobody has signed those, so a forged one can cause such failures.';
      summary.failures.push({ index: null, roundId: null, message });
    }
    return summary;
  }

  /** Each page's rows are compared before the next is read. */
  private async *pages<Row extends object>(table: string, column: string): AsyncGenerator<Row[]> {
    await this.query(
      `DECLARE pages_of_${table} NO SCROLL CURSOR FOR SELECT * FROM ${table} ORDER BY ${column}`,
    );
    while (!this.shouldStop()) {
      const page = await this.query<Row>(`FETCH ${PAGE_SIZE} FROM pages_of_${table}`);
      if (page.length === 0) return;
      yield page;
      await this.rows.compare();
    }
  }

  private shouldStop(): boolean {
    const { check } = this;
    if (check.failures.length >= MAX_FAILURES) check.hasStopped = true;
    return check.hasStopped;
  }

  private addEntry({ index, subjectId, type, record: canonical }: EntryRow): void {
    if (this.check.hasStopped) return;
    const source = { index, record: parsed(canonical) };
    if (source.record !== undefined)
      this.check.attempt(() => expectEachKeyOnce('Its text', canonical, source.record), source);
    const { nodes, played } = this.check.add({ ...source, canonical });
    if (!played) return;

    for (const { level, position, hash } of nodes) {
      if (level >= LOWEST_STORED_LEVEL)
        this.rows.expect('log_node', { level, position, hash: toBase64(hash) }, { index });
    }
    if (type !== played.record.type || subjectId !== subjectOf(played.record)) {
      this.check.fail('Its row in log_entry has the wrong type or subjectId, so searches miss it.', source);
    }
    this.expectRows(played.rows, source);
  }

  private addUnsigned({ fact, seal }: JournalRow): void {
    const record = parsed(fact);
    if (!seal && (record === undefined || this.check.replay.upgrade.isUpgraded)) {
      this.rejectedJournalRows++;
      return;
    }
    this.unsignedFacts++;
    this.expectRows(this.check.addUnsigned(record), { index: null, record });
  }

  private expectRows(changes: RowChange[], source: RowSource): void {
    for (const change of changes) {
      if (change[0] in ROW_KEYS && isFinal(this.check.replay.state, change))
        this.rows.expect(change[0] as TableName, change[1], source);
    }
  }

  private async compareRemainingRows(head: SignedTree): Promise<void> {
    const { check, rows } = this;
    if (!check.isReplaying) return;
    let count = 0;
    for (const table of MUTABLE_TABLES) {
      for (const row of check.replay.state.all(table)) {
        if (isFinal(check.replay.state, [table, row] as RowChange)) continue;
        rows.expect(table, row, { index: null });
        if (++count % PAGE_SIZE === 0) await rows.compare();
        if (this.shouldStop()) return;
      }
    }
    await rows.compare();
    await rows.findExtraRows();
    for (const fault of await findDebitFaults(this.query)) check.fail(fault);
    for (const fault of await findResolutionFaults(this.query, check.replay.state.all('wallet_transaction')))
      check.fail(fault);

    check.attempt(() => {
      // A snapshot holds whole transactions, so here a finished round has all its settlements.
      check.replay.expectSettled();
      check.tree.finish();
      const { edge, checkpoint } = check.tree;
      expectSame('The origin in log_head', head.origin, checkpoint.origin);
      if (edge.parts.map(toBase64).join() !== head.edge.join()) {
        throwViolation('The edge in log_head is not that of these records.');
      }
    });
  }

  private async summarise(): Promise<Summary> {
    const [stored] = this.tables.has('set_aside')
      ? await this.query<{ count: number }>('SELECT count(*) FROM set_aside')
      : [];
    const setAsideRows = (stored?.count ?? 0) + this.rejectedJournalRows;
    const summary: Summary = { ...(await this.check.finish()), kind: 'database', setAsideRows };
    summary.failures = summary.failures.slice(0, MAX_FAILURES);
    if (!summary.ok) return summary;
    summary.checked.push(CHECKED);
    if (this.isSeedIntact)
      summary.checked.push("That each shoe's sealed seed opens to the seed of its commitment.");
    if (!this.check.replay.upgrade.isUpgraded)
      summary.notChecked.push('The column account.tokenEpoch: it is logged only from the upgrade on.');
    summary.notChecked.push(...NOT_LOGGED);
    if (this.unsignedFacts > 0) {
      summary.notChecked.unshift(
        `A signature over the newest records (${this.unsignedFacts}), which wait in the journal. ` +
          'They were played again and compared with their rows, but are not in the totals.',
      );
    }
    return summary;
  }
}
