import type { LoggedFact, LogRecord, RowChange } from '#casino';
import type { ReceiptHeader } from '../export-format.js';
import type { Primitives } from '../primitives.js';
import { Replay } from '../replay/replay.js';
import type { BeaconCheck } from './beacon-check.js';
import {
  type Coverage,
  type ExportedPeriod,
  PeriodCoverage,
  ReceiptCoverage,
  type RecordSelector,
} from './coverage.js';

/** The records to expect: those of a period of the log, or those of one round's receipt. */
export type ReplayedRecords = (ExportedPeriod & { kind: 'export' }) | ReceiptHeader;

/**
 * Replays records with every check that does not concern the Merkle tree. The verifier and the watcher both use it,
 * so they accept the same logs.
 */
export class LogReplay {
  readonly coverage: Coverage;
  readonly replay: Replay;
  /** A `#private` field stays out of the watcher's snapshot, which must not store which chains are trusted. */
  readonly #beacons: BeaconCheck;

  constructor(
    primitives: Primitives,
    beacons: BeaconCheck,
    records: ReplayedRecords,
    logSize: number,
    givesAllRows = false,
    selects?: RecordSelector,
  ) {
    const isExport = records.kind === 'export';
    const isWholeLog = isExport && records.start === 0;
    const hasEveryAccount = isExport || records.accountId === null;
    this.coverage = isExport ? new PeriodCoverage(records, logSize, selects) : new ReceiptCoverage(records);
    this.replay = new Replay(primitives, { isWholeLog, hasEveryAccount }, givesAllRows);
    this.#beacons = beacons;
  }

  /** Throws if the record is wrong. Returns the rows that it changes, and whether the totals count it. */
  apply(index: number, record: LogRecord, hasProof = false): { rows: RowChange[]; isCounted: boolean } {
    const { purpose, isCounted } = this.coverage.classify(index, record, hasProof);
    return { rows: this.#beacons.apply(this.replay, index, record, purpose), isCounted };
  }

  /** Applies a journal fact that follows the last record and has no index yet. */
  applyUnsigned(fact: LoggedFact): RowChange[] {
    return this.#beacons.apply(this.replay, null, fact, 'range');
  }

  /** Throws if records are missing. Returns sentences about what could not be checked. */
  finish(): string[] {
    return [...this.coverage.finish(this.replay), ...this.replay.notChecked()];
  }
}
