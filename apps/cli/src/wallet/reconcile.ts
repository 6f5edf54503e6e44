// Compares a casino's file with the service's calls. docs/reports.md gives the rules.
import { isDerivedId } from '#api/database/ids';
import type { Query } from '#api/database/query';
import { quoted } from '#casino';
import {
  type Call,
  type ConfirmedCall,
  findCalls,
  PAGE_ROWS,
  readConfirmedCalls,
  type Selection,
} from './reconcile-calls.js';
import type { CasinoFile, FileRow } from './reconcile-file.js';

type DifferenceKind =
  'Missing in the file' | 'Missing in the service' | 'Doubled' | 'Different' | 'Not confirmed' | 'Not found';

export interface Totals {
  fileRows: number;
  rowsOutsidePeriod: number;
  /** Rows that may belong to the period that was asked for, but whose calls may be in the archive. */
  archivedRows: number;
  confirmedCalls: number;
  differences: number;
}

const NOT_CONFIRMED: Partial<Record<Call['status'], string>> = {
  pending: 'is still pending, because no confirmation has reached the service',
  refused: 'was refused by the wallet, so no bet was placed',
  resolved: 'was resolved by hand, so the bettor may have been paid twice',
};

const describe = ({ kind, amount, currency }: Call | ConfirmedCall): string =>
  `${kind} of ${amount} (${currency})`;

export class Reconciliation {
  private readonly totals: Totals = {
    fileRows: 0,
    rowsOutsidePeriod: 0,
    archivedRows: 0,
    confirmedCalls: 0,
    differences: 0,
  };
  private readonly debitRows = { negative: [] as FileRow[], positive: [] as FileRow[] };
  private readonly reachesIntoArchive: boolean;

  constructor(
    private readonly file: CasinoFile,
    private readonly selection: Selection,
    private readonly print: (line: string) => void,
  ) {
    this.reachesIntoArchive =
      selection.cut.time !== null && [...file.keys()].some((id) => selection.cut.coversId(id));
  }

  /** Prints each difference as it is found. `query` must read one snapshot. */
  async run(query: Query): Promise<Totals> {
    const rows = [...this.file.values()];
    for (let start = 0; start < rows.length; start += PAGE_ROWS) {
      const page = rows.slice(start, start + PAGE_ROWS);
      const calls = await findCalls(
        query,
        page.map(({ id }) => id),
      );
      for (const row of page) this.checkRow(row, calls.get(row.id));
    }
    this.checkSignsOfDebits();
    for await (const call of readConfirmedCalls(query, this.selection)) this.checkIsInFile(call);
    return this.totals;
  }

  private report(kind: DifferenceKind, id: string, detail: string): void {
    this.totals.differences++;
    this.print(`${kind}: ${/^[\w-]{1,64}$/.test(id) ? id : quoted(id)}. ${detail}`);
  }

  private checkRow(row: FileRow, call: Call | undefined): void {
    const copies = [row, ...(row.repeats ?? [])];
    const isThisWallets = call?.brandId === this.selection.brandId;
    this.totals.fileRows += copies.length;
    // A wallet can book a repeat after its call's period, so that no file of that period shows both rows.
    if (copies.length > 1) {
      const places = copies.map(({ line, amount }) => `${amount} on line ${line}`);
      this.report('Doubled', row.id, `The file has ${places.join(', and ')}.`);
    }
    const { cut, isCutShort } = this.selection;
    const isOutsidePeriod = isThisWallets ? !this.wasUnderWayInPeriod(call) : !call && cut.coversId(row.id);
    if (isOutsidePeriod) {
      const isArchived = isCutShort && (!call || cut.covers(call.createdAt));
      this.totals[isArchived ? 'archivedRows' : 'rowsOutsidePeriod'] += copies.length;
      return;
    }
    if (isThisWallets) {
      this.checkAgainst(call, row);
      return;
    }
    if (!call && cut.time && isDerivedId(row.id)) {
      // In a file with no archived debit, such a row is as likely to be a payment that the service never made.
      const detail = `Line ${row.line} has ${row.amount}, but no such call has ended since ${cut.archivedBefore}. If it is older, it is in the archive.`;
      if (this.reachesIntoArchive) this.totals.archivedRows += copies.length;
      else this.report('Not found', row.id, detail);
      return;
    }
    const cause = call ? 'that call went to another wallet' : 'the service has no such call';
    this.report('Missing in the service', row.id, `Line ${row.line} has ${row.amount}, but ${cause}.`);
  }

  /** A wallet books a call at some time between its creation and its end. A debit ends with its rollback. */
  private wasUnderWayInPeriod(call: Call): boolean {
    const end = call.rollbackId ? call.rollbackFinishedAt : call.finishedAt;
    const times = [call.createdAt.getTime(), end?.getTime() ?? Infinity];
    const { from, to } = this.selection;
    return Math.min(...times) < to.getTime() && Math.max(...times) >= from.getTime();
  }

  private checkAgainst(call: Call, row: FileRow): void {
    const mustMoveMoney = call.status === 'confirmed' && call.kind !== 'rollback';
    if (row.amount === 0 && !mustMoveMoney) return;

    const but = `Line ${row.line} has ${row.amount}, but`;
    const cause = NOT_CONFIRMED[call.status];
    if (cause) {
      this.report('Not confirmed', row.id, `${but} this ${describe(call)} ${cause}.`);
      return;
    }

    if (Math.abs(row.amount) !== call.amount)
      this.report('Different', row.id, `${but} the service sent a ${describe(call)}.`);
    else if (call.kind === 'debit') this.debitRows[row.amount < 0 ? 'negative' : 'positive'].push(row);
    else if (row.amount < 0)
      this.report('Different', row.id, `${but} a ${call.kind} pays the bettor, so it must not be negative.`);

    if (call.wasResolved) {
      this.print(
        `Note: ${row.id}. The wallet confirmed this ${describe(call)} after it was resolved by hand, ` +
          'so the bettor may have been paid twice.',
      );
    }
    if (call.rollbackId) this.checkWasReturned(call, call.rollbackId, row);
    if (call.debitId && !this.movedMoney(call.debitId)) {
      this.print(
        `Note: ${row.id}. Line ${row.line} has this rollback, but the file lacks its debit ${call.debitId}. ` +
          'Unless the wallet took that debit, the rollback must have moved no money.',
      );
    }
  }

  private movedMoney(id: string): boolean {
    return (this.file.get(id)?.amount ?? 0) !== 0;
  }

  /** The wallet took a debit whose bets were not placed, so the stake must have gone back. */
  private checkWasReturned(debit: Call, rollbackId: string, { line }: FileRow): void {
    if (this.movedMoney(rollbackId) || debit.rollbackStatus === 'resolved') return;
    const state = debit.rollbackFinishedAt
      ? `was confirmed at ${debit.rollbackFinishedAt.toISOString()}`
      : 'is still pending';
    const detail = `This rollback ${state}. It must return the ${describe(debit)} that line ${line} took.`;
    this.report('Missing in the file', rollbackId, detail);
  }

  /** A file may write debits with a minus or without. One that differs from the rest moved money the wrong way. */
  private checkSignsOfDebits(): void {
    const { negative, positive } = this.debitRows;
    const [odd, usual] = negative.length < positive.length ? [negative, 'positive'] : [positive, 'negative'];
    for (const { id, line, amount } of odd)
      this.report('Different', id, `Line ${line} has ${amount}, but the file's other debits are ${usual}.`);
  }

  /** A rollback moves money only if its debit did, so `checkWasReturned` looks for those. */
  private checkIsInFile(call: ConfirmedCall): void {
    this.totals.confirmedCalls++;
    if (call.amount === 0 || call.kind === 'rollback' || this.file.has(call.id)) return;
    const confirmed = `The wallet confirmed this ${describe(call)} at ${call.finishedAt.toISOString()}.`;
    const hint =
      call.createdAt < this.selection.from
        ? ` It was created at ${call.createdAt.toISOString()}, so the wallet may have booked it before the period.`
        : '';
    this.report('Missing in the file', call.id, confirmed + hint);
  }
}
