import { LOWEST_STORED_LEVEL, subjectOf } from '#api/audit/log-layout';
import type { SignedTree } from '#api/audit/log-key';
import type { Query } from '#api/store/transaction';
import {
  EXPORT_FORMAT,
  EXPORT_VERSION,
  expectSame,
  type Fact,
  type LogCheck,
  type Summary,
  toBase64,
  violated,
} from '#audit-log';
import { type InPlay, rowsAtEnd, rowsOfFact } from './expected-rows.js';
import { RowComparer, type Source } from './row-comparer.js';

const PAGE_SIZE = 1000;

/** After this many, more failures would tell nothing new, and would fill the memory. */
const MAX_FAILURES = 20;

interface EntryRow {
  index: number;
  subjectId: string | null;
  type: string;
  record: string;
}

const CHECKED =
  'That the accounts, tables, rule versions, status changes, shoes, rounds, bets, settlements and ledger ' +
  "entries in the database are exactly those of the log, and that the log's own indexes and nodes are right.";

const NOT_LOGGED =
  "Tables' names, currency exponents, settlements' ids and wallet calls, which are not logged.";

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Checks the whole log in one snapshot, and the other tables against it. */
export class DatabaseCheck {
  private readonly rows: RowComparer;
  private unsignedFacts = 0;

  constructor(
    private readonly query: Query,
    private readonly check: LogCheck,
  ) {
    this.rows = new RowComparer(query, check);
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
      onProgress((page.at(-1)?.index ?? 0) + 1);
    }
    for await (const page of this.pages<{ fact: string }>('journal', 'id')) {
      for (const { fact } of page) this.addUnsigned(parsed(fact));
    }
    if (!this.hasSeenEnough()) await this.compareTheRest(head);
    return this.summarise();
  }

  /** Each page's rows are compared before the next is read. */
  private async *pages<Row extends object>(table: string, column: string): AsyncGenerator<Row[]> {
    await this.query(
      `DECLARE pages_of_${table} NO SCROLL CURSOR FOR SELECT * FROM ${table} ORDER BY ${column}`,
    );
    while (!this.hasSeenEnough()) {
      const page = await this.query<Row>(`FETCH ${PAGE_SIZE} FROM pages_of_${table}`);
      if (page.length === 0) return;
      yield page;
      await this.rows.compare();
    }
  }

  private hasSeenEnough(): boolean {
    const { check } = this;
    if (check.failures.length >= MAX_FAILURES) check.isBroken = true;
    return check.isBroken;
  }

  private addEntry({ index, subjectId, type, record: canonical }: EntryRow): void {
    if (this.check.isBroken) return;
    const source = { index, record: parsed(canonical) };
    const inPlay = this.inPlay(source.record);
    const { nodes, record } = this.check.add({ ...source, canonical });
    if (!record) return;

    for (const { level, position, hash } of nodes) {
      if (level >= LOWEST_STORED_LEVEL)
        this.rows.expect(['log_node', { level, position, hash: toBase64(hash) }], { index });
    }
    if (type !== record.type || subjectId !== subjectOf(record)) {
      this.check.fail('Its row in log_entry has the wrong type or subjectId, so searches miss it.', source);
    }
    this.expectRows(record, inPlay, source);
  }

  private addUnsigned(value: unknown): void {
    const inPlay = this.inPlay(value);
    const fact = this.check.addUnsigned(value);
    this.unsignedFacts++;
    if (fact) this.expectRows(fact, inPlay, { index: null, record: fact });
  }

  private inPlay(unchecked: unknown): InPlay {
    const { shoeId = '', tableId = '' } = (unchecked ?? {}) as { shoeId?: string; tableId?: string };
    const { shoes, rounds } = this.check.replay;
    return { shoe: shoes.live.get(shoeId), round: rounds.live.get(tableId) };
  }

  private expectRows(fact: Fact, inPlay: InPlay, source: Source): void {
    for (const row of rowsOfFact(fact, this.check.replay, inPlay)) this.rows.expect(row, source);
  }

  private async compareTheRest(head: SignedTree): Promise<void> {
    const { check, rows } = this;
    if (!check.isReplaying) return;
    let count = 0;
    for (const row of rowsAtEnd(check.replay)) {
      rows.expect(row, { index: null });
      if (++count % PAGE_SIZE === 0) await rows.compare();
      if (this.hasSeenEnough()) return;
    }
    await rows.compare();
    await rows.findExtraRows();

    check.attempt(() => {
      // A snapshot holds whole transactions, so here a finished round has all its settlements.
      const { rounds } = check.replay;
      for (const [tableId, { end }] of rounds.live) if (end) rounds.expectNone(tableId);
      check.tree.finish();
      const { edge, checkpoint } = check.tree;
      expectSame('The origin in log_head', head.origin, checkpoint.origin);
      if (edge.parts.map(toBase64).join() !== head.edge.join()) {
        violated('The edge in log_head is not that of these records.');
      }
    });
  }

  private summarise(): Summary {
    const summary: Summary = { ...this.check.finish(), kind: 'database' };
    summary.failures = summary.failures.slice(0, MAX_FAILURES);
    if (!summary.ok) return summary;
    summary.checked.push(CHECKED);
    summary.notChecked.push(NOT_LOGGED);
    if (this.unsignedFacts > 0) {
      summary.notChecked.unshift(
        `A signature over the newest records (${this.unsignedFacts}), which wait in the journal. ` +
          'They were played again and compared with their rows, but are not in the totals.',
      );
    }
    return summary;
  }
}
