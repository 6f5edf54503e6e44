import { isObject, type LogRecord, type RowChange, uuid } from '#casino';
import { toBase64 } from '../base64.js';
import { parseVerifierKey, type VerifierKey } from '../checkpoint.js';
import type { Header } from '../export-format.js';
import { CannotCheck, Violation } from '../errors.js';
import type { Primitives } from '../primitives.js';
import type { Replay } from '../replay/replay.js';
import { leafHash, type TreeNode } from '../tree.js';
import { BeaconCheck } from './beacon-check.js';
import {
  ALWAYS_CHECKED,
  beaconsChecked,
  NEVER_CHECKED,
  PERIOD_CHECKED,
  RECEIPT_CHECKED,
} from './summary-text.js';
import type { HashedEntry } from './hash-lines.js';
import { LogReplay } from './log-replay.js';
import type { Entry } from './read-lines.js';
import { readFact, readRecord } from '../replay/read-record.js';
import { ReceiptCoverage, type RecordSelector } from './coverage.js';
import type { Failure, Summary } from './summary.js';
import { SummaryTotals } from './summary-totals.js';
import { TreeCheck } from './tree-check.js';

/** The auditor supplies these trust anchors. Nothing that comes with the data is trusted. */
export interface TrustAnchors {
  verifierKey: string;
  /** Verifier keys from before a master key rotation. They may have leaked, so they are accepted only for `since`. */
  olderKeys?: readonly string[];
  /** The hashes of the beacon chains to trust in addition to quicknet. */
  beaconChains?: readonly string[];
  /** The text of a checkpoint that was kept earlier. */
  since?: string;
}

export interface LogCheckOptions {
  /** Only a comparison with stored rows needs every changed row, and computing them takes time. */
  givesAllRows: boolean;
  selects?: RecordSelector;
}

interface ActiveCheck {
  header: Header;
  tree: TreeCheck;
  log: LogReplay;
}

/**
 * Verifies a log. Call `begin`, then `add` for each record, then `finish`. The replay stops at its first failure, but
 * hashing continues, so that the summary can tell an altered copy from a wrong record that was signed.
 */
export class LogCheck {
  readonly failures: Failure[] = [];
  readonly key: VerifierKey;
  readonly beacons: BeaconCheck;
  private readonly olderKeys: VerifierKey[];
  private readonly totals = new SummaryTotals();
  private kind: Header['kind'] = 'export';
  private active: ActiveCheck | undefined;
  private unknownRecord: CannotCheck | undefined;
  /** True once a failure has made the remaining records meaningless. */
  hasStopped = false;
  /** False once a record has failed in the replay. */
  isReplaying = true;

  constructor(
    private readonly primitives: Primitives,
    private readonly trust: TrustAnchors,
    readonly options: LogCheckOptions = { givesAllRows: false },
  ) {
    this.key = parseVerifierKey(primitives, trust.verifierKey);
    this.olderKeys = (trust.olderKeys ?? []).map((text) => parseVerifierKey(primitives, text));
    this.beacons = new BeaconCheck(primitives, trust.beaconChains);
  }

  get tree(): TreeCheck {
    return (this.active as ActiveCheck).tree;
  }

  get replay(): Replay {
    return (this.active as ActiveCheck).log.replay;
  }

  /** Runs a step. If the step throws a `Violation`, this records the failure and stops the whole check. */
  attempt<Result>(step: () => Result, entry?: Pick<Entry, 'index' | 'record'>): Result | undefined {
    if (this.hasStopped) return undefined;
    try {
      return step();
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      this.hasStopped = true;
      this.fail(error.message, entry);
      return undefined;
    }
  }

  begin(header: Header): void {
    this.kind = header.kind;
    this.attempt(() => {
      const tree = new TreeCheck(this.primitives, this.key, header, this.trust.since, this.olderKeys);
      const { size } = tree.checkpoint;
      const { givesAllRows, selects } = this.options;
      const log = new LogReplay(this.primitives, this.beacons, header, size, givesAllRows, selects);
      this.active = { header, tree, log };
    });
  }

  /** Returns the tree nodes that the record completes and, if its replay succeeded, the record and its rows. */
  add(entry: Entry | HashedEntry): {
    nodes: TreeNode[];
    played: { record: LogRecord; rows: RowChange[] } | undefined;
  } {
    const { index, proof } = entry;
    const nodes = this.attempt(() => {
      const leaf = 'leaf' in entry ? entry.leaf : leafHash(this.primitives, entry.canonical);
      if (!proof) return this.tree.append(index, leaf);
      this.tree.include(index, leaf, proof);
      return [];
    }, entry);
    const played = this.tryReplay(entry, ({ log }) => {
      const record = 'leaf' in entry ? (entry.record as LogRecord) : readRecord(entry.record);
      const { rows, isCounted } = log.apply(index, record, proof !== undefined);
      if (isCounted) this.totals.add(this.primitives, log.replay.state, index, record);
      return { record, rows };
    });
    return { nodes: nodes ?? [], played };
  }

  /**
   * Makes the replay of a whole log start at record `start`, the last one logged before `from`. The caller appends
   * the leaves of the earlier records to `tree`.
   */
  startReplayAt(start: number, from: string): void {
    const active = this.active as ActiveCheck;
    const header = { ...(active.header as Extract<Header, { kind: 'export' }>), start, from };
    const { size } = active.tree.checkpoint;
    active.header = header;
    active.log = new LogReplay(this.primitives, this.beacons, header, size, this.options.givesAllRows);
  }

  /** Replays an earlier record as context. It needs no proof, because the caller has appended its leaf to `tree`. */
  addContext(index: number, value: unknown): { record: LogRecord; rows: RowChange[] } | undefined {
    return this.tryReplay({ index, record: value }, ({ log }) => {
      const record = readRecord(value);
      return { record, rows: log.apply(index, record, true).rows };
    });
  }

  /** Replays a journal fact that is not in the signed log yet, and returns its rows. The totals leave it out. */
  addUnsigned(record: unknown): RowChange[] {
    return this.tryReplay({ index: null, record }, ({ log }) => log.applyUnsigned(readFact(record))) ?? [];
  }

  /** Verifies the queued beacon signatures. Call it whenever `beacons.isFull`. `finish` calls it for the last batch. */
  async checkBeacons(): Promise<void> {
    const failures = await this.beacons.findFailures();
    this.failures.unshift(...failures);
    if (failures.length > 0) this.isReplaying = false;
  }

  fail(message: string, { index = null, record }: { index?: number | null; record?: unknown } = {}): void {
    const roundId = isObject(record) && !uuid(record.roundId) ? (record.roundId as string) : null;
    this.failures.push({ index, roundId, message });
  }

  async finish(): Promise<Summary> {
    await this.checkBeacons();
    const { active, totals, failures } = this;
    const gaps = this.tryReplay({ index: null }, ({ log }) => log.finish()) ?? [];
    this.attempt(() => active?.tree.finish());
    if (this.unknownRecord && failures.length === 0) throw this.unknownRecord;

    const ok = failures.length === 0;
    const { checkpoint, kept } = active?.tree ?? {};
    const { from = null, to = null } = active?.header.kind === 'export' ? active.header : {};
    const coverage = active?.log.coverage;
    const checked = [
      ...(coverage instanceof ReceiptCoverage ? RECEIPT_CHECKED : PERIOD_CHECKED),
      ...ALWAYS_CHECKED,
      ...[...this.beacons.chains.values()].map(beaconsChecked),
      ...(kept ? [`The log has only grown since the kept checkpoint of ${kept.size} records.`] : []),
    ];
    const rewrite = kept ? [] : ['A rewrite by the holder of the signing key: that takes a kept checkpoint.'];
    return {
      ok,
      isSigned: !this.hasStopped,
      kind: this.kind,
      origin: this.key.origin,
      checkpoint: checkpoint ? { size: checkpoint.size, root: toBase64(checkpoint.root) } : null,
      period: { from, to, firstLoggedAt: totals.firstLoggedAt, lastLoggedAt: totals.lastLoggedAt },
      receipt: coverage instanceof ReceiptCoverage ? coverage.result : null,
      counts: totals.counts,
      totals: totals.byCurrency(),
      ...totals.lists,
      checked: ok ? checked : [],
      notChecked: ok ? [...gaps, ...rewrite, ...NEVER_CHECKED] : [],
      failures,
    };
  }

  private tryReplay<Result>(
    place: { index: number | null; record?: unknown },
    step: (active: ActiveCheck) => Result,
  ): Result | undefined {
    if (this.hasStopped || !this.isReplaying || !this.active) return undefined;
    try {
      return step(this.active);
    } catch (error) {
      this.isReplaying = false;
      // Any other error means that the game's code rejected the record, for example rules that lack a payout.
      if (error instanceof CannotCheck) this.unknownRecord = error;
      else this.fail((error as Error).message, place);
      return undefined;
    }
  }
}
