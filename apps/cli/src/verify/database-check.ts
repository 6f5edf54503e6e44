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
import type { LoggedFact } from '#casino';
import type { ArchiveReader } from '../archive/verify/archive-reader.js';
import { ArchivedRecordCheck } from './archived-records.js';
import { CutCheck, findManifestFault, type StoredCut } from './cut-check.js';
import * as notes from './database-notes.js';
import { LogRows } from './log-rows.js';
import { PackedLeafCheck } from './packed-leaf-check.js';
import { pagesOf } from './pages.js';
import type { Retention } from './retention.js';
import { RowComparer } from './row-comparer.js';
import { findCarriedOverFaults } from './since-cut/carried-over.js';
import { ReplayFromCut } from './since-cut/replay-from-cut.js';
import { checkSearchColumns, type EntryRow } from './stored-records.js';
import { TotalsCheck } from './totals-check.js';
import { findDebitFaults, findResolutionFaults, type SeedCheck } from './unlogged-check.js';

/** The check stops after this many failures. More would add nothing, and could fill the memory. */
const MAX_FAILURES = 20;

interface JournalRow {
  fact: string;
  seal?: string | null;
}

/** One snapshot of the database, and what was read from it first. */
export interface Snapshot {
  query: Query;
  head: SignedTree;
  /** The tables that exist. A database that is not migrated lacks some. */
  tables: ReadonlySet<string>;
  cut: StoredCut;
  /** Undefined if no history is archived. */
  retention: Retention | undefined;
  isSeedIntact: SeedCheck | undefined;
}

/**
 * Checks the log in one database snapshot, and compares the other tables with it. The log's first records come from
 * the archive if one is given. Without it, the replay of an archived database starts at the cut.
 */
export class DatabaseCheck {
  private readonly rows: LogRows;
  private readonly leaves: PackedLeafCheck;
  private readonly cutCheck: CutCheck;
  private readonly fromCut: ReplayFromCut | undefined;
  private unsignedFacts = 0;
  /** The number of journal rows that the service will set aside instead of signing. */
  private rejectedJournalRows = 0;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly check: LogCheck,
    private readonly archive: ArchiveReader | undefined,
    private readonly onProgress: (records: number) => void,
  ) {
    const { query, tables, cut, retention, isSeedIntact } = snapshot;
    this.rows = new LogRows(check, new RowComparer(query, check, isSeedIntact, tables), retention);
    this.leaves = new PackedLeafCheck(query, check, tables);
    this.cutCheck = new CutCheck(cut);
    if (retention && !archive)
      this.fromCut = new ReplayFromCut(query, check, this.rows, this.leaves, retention);
  }

  async run(): Promise<Summary> {
    const { check } = this;
    await this.replayStoredLog(await this.begin());
    await check.checkBeacons();
    const isSignedLogValid = check.failures.length === 0;
    await this.replayJournal();
    if (!this.shouldStop()) await this.compareRemainingRows();

    const summary = await this.summarise();
    if (isSignedLogValid && !summary.ok && this.unsignedFacts > 0) {
      const message =
        `The signed records played again without fault. The journal's rows (${this.unsignedFacts}) were played after them. ` +
        'Nobody has signed those, so a forged one can cause such failures.';
      summary.failures.push({ index: null, roundId: null, message });
    }
    return summary;
  }

  /** Deals with the records that log_entry may lack, and returns the index from which it must have them all. */
  private async begin(): Promise<number> {
    const { check, archive, fromCut } = this;
    const { query, tables, head, cut } = this.snapshot;
    const whole = { from: null, to: null, start: 0, end: head.size, before: [], after: [] };
    const { checkpoint } = head;
    check.begin({ format: EXPORT_FORMAT, version: EXPORT_VERSION, kind: 'export', checkpoint, ...whole });
    if (check.hasStopped) return 0;
    await fromCut?.reachCut((records) => this.endPage(records));
    this.rows.totals = await TotalsCheck.open(query, check, tables, fromCut && new Date(fromCut.from));
    if (archive) return this.replayArchive(archive);
    return fromCut ? cut.firstIndex : 0;
  }

  private async replayArchive(archive: ArchiveReader): Promise<number> {
    const { check } = this;
    const { query, head, cut, retention } = this.snapshot;
    const fault = findManifestFault(archive.manifest, cut);
    if (fault) check.fail(fault);

    const records = new ArchivedRecordCheck(query, check, this.leaves, retention);
    let end = 0;
    const afterPage = async (): Promise<void> => {
      await records.compare();
      await this.endPage(end);
    };
    await archive.replayInto(check, {
      // A run may have added parts since the snapshot was taken.
      end: head.size,
      onRecord: (index, text, added) => {
        end = index + 1;
        records.add({ index, text, record: added.played?.record });
        this.expectRows(index, added);
      },
      afterPage,
    });
    await afterPage();
    return end;
  }

  private async replayStoredLog(start: number): Promise<void> {
    if (this.shouldStop()) return;
    const statement = `SELECT * FROM log_entry ${start > 0 ? `WHERE index >= ${start}` : ''} ORDER BY index`;
    for await (const page of pagesOf<EntryRow>(this.snapshot.query, 'log_entries', statement)) {
      const texts = page.map(({ record }) => record);
      await this.fromCut?.addContextOf(texts);
      for (const row of page) this.addEntry(row);
      if (!this.check.hasStopped) await this.leaves.compareNext(texts);
      if (!(await this.endPage((page.at(-1)?.index ?? 0) + 1))) return;
    }
  }

  private async replayJournal(): Promise<void> {
    if (this.shouldStop()) return;
    const statement = 'SELECT * FROM journal ORDER BY id';
    for await (const page of pagesOf<JournalRow>(this.snapshot.query, 'journal_rows', statement)) {
      await this.fromCut?.addContextOf(page.filter((row) => !this.isRejected(row)).map(({ fact }) => fact));
      for (const row of page) this.addUnsigned(row);
      if (!(await this.endPage(this.snapshot.head.size))) return;
    }
  }

  /** Each page's rows are compared before the next is read. Returns whether to go on. */
  private async endPage(records: number): Promise<boolean> {
    if (this.check.beacons.isFull) await this.check.checkBeacons();
    this.onProgress(records);
    await this.rows.comparer.compare();
    await this.rows.totals?.compare();
    return !this.shouldStop();
  }

  private shouldStop(): boolean {
    const { check } = this;
    if (check.failures.length >= MAX_FAILURES) check.hasStopped = true;
    return check.hasStopped;
  }

  private addEntry(row: EntryRow): void {
    const { check } = this;
    if (check.hasStopped) return;
    const { index, record: canonical } = row;
    const source = { index, record: parsed(canonical) };
    if (source.record !== undefined)
      check.attempt(() => expectEachKeyOnce('Its text', canonical, source.record), source);
    const added = check.add({ ...source, canonical });
    if (added.played) checkSearchColumns(check, row, added.played.record);
    this.expectRows(index, added);
  }

  private expectRows(index: number, { nodes, played }: ReturnType<LogCheck['add']>): void {
    if (!played) return;
    this.cutCheck.add(index, played.record);
    this.rows.expectNodes(nodes, index);
    this.rows.expectRowsOf(index, played.record, played.rows);
  }

  private isRejected({ fact, seal }: JournalRow): boolean {
    return !seal && (this.check.replay.upgrade.isUpgraded || parsed(fact) === undefined);
  }

  private addUnsigned(row: JournalRow): void {
    if (this.isRejected(row)) {
      this.rejectedJournalRows++;
      return;
    }
    this.unsignedFacts++;
    const fact = parsed(row.fact) as LoggedFact;
    const changes = this.check.addUnsigned(fact);
    if (!this.check.isReplaying) return;
    this.cutCheck.add(null, fact);
    this.rows.expectRowsOf(null, fact, changes);
  }

  private async compareRemainingRows(): Promise<void> {
    const { check, rows } = this;
    const { head } = this.snapshot;
    await this.fromCut?.addIdlePlay();
    if (!check.isReplaying) return;
    await rows.compareUnfinished(() => this.shouldStop());
    if (this.shouldStop()) return;
    await rows.comparer.findExtraRows();
    await this.leaves.finish();
    for (const fault of await this.findOtherFaults()) check.fail(fault);
    await rows.totals?.finish();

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

  private async findOtherFaults(): Promise<string[]> {
    const { query, cut, retention } = this.snapshot;
    const resolved = this.check.replay.state.all('wallet_transaction');
    const period = { before: cut.before, replayedFrom: this.fromCut?.from ?? null };
    const faults = [
      ...this.cutCheck.findFaults(),
      ...(await findDebitFaults(query, retention)),
      ...(await findResolutionFaults(query, resolved, period)),
    ];
    if (!retention) return faults;
    const carried = this.fromCut
      ? await findCarriedOverFaults(query, retention)
      : await retention.findMissingOpeningEntries(query);
    return [...faults, ...carried];
  }

  private async summarise(): Promise<Summary> {
    const { query, tables } = this.snapshot;
    const [stored] = tables.has('set_aside')
      ? await query<{ count: number }>('SELECT count(*) FROM set_aside')
      : [];
    const setAsideRows = (stored?.count ?? 0) + this.rejectedJournalRows;
    const summary: Summary = { ...(await this.check.finish()), kind: 'database', setAsideRows };
    summary.failures = summary.failures.slice(0, MAX_FAILURES);
    if (summary.ok) this.describeCoverage(summary);
    return summary;
  }

  private describeCoverage({ checked, notChecked }: Summary): void {
    const { archive, fromCut } = this;
    const { cut, isSeedIntact } = this.snapshot;
    checked.push(...(archive?.checked ?? []));
    if (fromCut) checked.push(...notes.checkedFromCut(fromCut.from));
    else checked.push(...(cut.before === null ? [notes.ROWS_CHECKED] : notes.checkedWithArchive(cut.before)));
    if (this.rows.totals) checked.push(notes.totalsChecked(fromCut?.from));
    if (isSeedIntact) {
      const shoe = fromCut ? "each compared shoe's" : "each shoe's";
      checked.push(`That ${shoe} sealed seed opens to the seed of its commitment.`);
    }

    if (!this.check.replay.upgrade.isUpgraded)
      notChecked.push('The column account.tokenEpoch: it is logged only from the upgrade on.');
    if (archive) notChecked.push(...archive.notChecked, notes.WALLET_COPIES_NOT_CHECKED);
    notChecked.push(...notes.NOT_LOGGED);
    if (this.cutCheck.isUnsigned) notChecked.unshift(notes.CUT_IS_UNSIGNED);
    if (this.unsignedFacts > 0) {
      notChecked.unshift(
        `A signature over the newest records (${this.unsignedFacts}), which wait in the journal. ` +
          'They were played again and compared with their rows, but are not in the totals.',
      );
    }
    if (fromCut) notChecked.unshift(notes.notCheckedBeforeCut(fromCut.from));
  }
}
