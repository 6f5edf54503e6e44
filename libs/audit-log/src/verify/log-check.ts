import { isObject, type LogRecord, type RowChange, uuid } from '#casino';
import { toBase64 } from '../base64.js';
import { parseVerifierKey, type VerifierKey } from '../checkpoint.js';
import type { Header } from '../export-format.js';
import { CannotCheck, Violation } from '../faults.js';
import type { Primitives } from '../primitives.js';
import { Replay } from '../replay/replay.js';
import { leafHash, type TreeNode } from '../tree.js';
import { BeaconCheck } from './beacon-check.js';
import {
  ALWAYS_CHECKED,
  beaconsChecked,
  NEVER_CHECKED,
  PERIOD_CHECKED,
  RECEIPT_CHECKED,
} from './findings.js';
import type { HashedEntry } from './hash-lines.js';
import type { Entry } from './read-lines.js';
import { readFact, readRecord } from './read-record.js';
import { PeriodScope, ReceiptScope, type Scope } from './scope.js';
import type { Failure, Summary } from './summary.js';
import { Tally } from './tally.js';
import { TreeCheck } from './tree-check.js';

/** What the auditor brings. Nothing that comes with the data is trusted. */
export interface Trust {
  verifierKey: string;
  /** From before a change of the master key. They may have leaked, so they count only for `since`. */
  olderKeys?: readonly string[];
  /** The hashes of beacon chains to trust beside quicknet. */
  beaconChains?: readonly string[];
  /** The text of a checkpoint that was kept earlier. */
  since?: string;
}

interface Begun {
  header: Header;
  tree: TreeCheck;
  scope: Scope;
  replay: Replay;
}

/**
 * Checks a log that is fed to it: `begin`, then `add` for each record, then `finish`. The replay stops at
 * its first failure, but the hashing goes on, to tell a changed copy from a wrong record that was signed.
 */
export class LogCheck {
  readonly failures: Failure[] = [];
  readonly key: VerifierKey;
  readonly beacons: BeaconCheck;
  private readonly olderKeys: VerifierKey[];
  private readonly tally = new Tally();
  private kind: Header['kind'] = 'export';
  private begun: Begun | undefined;
  private unknownRecord: CannotCheck | undefined;
  /** True once nothing more can be learnt from further records. */
  isBroken = false;
  /** False from the first record that did not play again. */
  isReplaying = true;

  constructor(
    private readonly primitives: Primitives,
    private readonly trust: Trust,
    /** Only a check of the database needs every row, and they take time to make. */
    private readonly options = { givesAllRows: false },
  ) {
    this.key = parseVerifierKey(primitives, trust.verifierKey);
    this.olderKeys = (trust.olderKeys ?? []).map((text) => parseVerifierKey(primitives, text));
    this.beacons = new BeaconCheck(primitives, trust.beaconChains);
  }

  get tree(): TreeCheck {
    return (this.begun as Begun).tree;
  }

  get replay(): Replay {
    return (this.begun as Begun).replay;
  }

  /** Runs a step whose `Violation` leaves the rest of the input meaningless. */
  attempt<Result>(step: () => Result, entry?: Pick<Entry, 'index' | 'record'>): Result | undefined {
    if (this.isBroken) return undefined;
    try {
      return step();
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      this.isBroken = true;
      this.fail(error.message, entry);
      return undefined;
    }
  }

  begin(header: Header): void {
    this.kind = header.kind;
    this.attempt(() => {
      const tree = new TreeCheck(this.primitives, this.key, header, this.trust.since, this.olderKeys);
      const isExport = header.kind === 'export';
      const scope = isExport ? new PeriodScope(header, tree.checkpoint.size) : new ReceiptScope(header);
      const replay = new Replay(
        this.primitives,
        {
          isWholeLog: isExport && header.start === 0,
          hasEveryAccount: isExport || header.accountId === null,
        },
        this.options.givesAllRows,
      );
      this.begun = { header, tree, scope, replay };
    });
  }

  /** Returns the nodes that the record completes and, if it played again without fault, the record and its rows. */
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
    const played = this.play(entry, ({ scope, replay }) => {
      const record = 'leaf' in entry ? (entry.record as LogRecord) : readRecord(entry.record);
      const { purpose, isCounted } = scope.admit(index, record, proof !== undefined);
      const rows = this.beacons.play(replay, index, record, purpose);
      if (isCounted) this.tally.add(this.primitives, replay.state, index, record);
      return { record, rows };
    });
    return { nodes: nodes ?? [], played };
  }

  /** Plays a fact that comes after the last record and is not signed yet, and returns its rows. It is not counted. */
  addUnsigned(record: unknown): RowChange[] {
    const step = ({ replay }: Begun): RowChange[] =>
      this.beacons.play(replay, null, readFact(record), 'range');
    return this.play({ index: null, record }, step) ?? [];
  }

  /** Beacon rounds are not proved until this has run. Call it whenever `beacons.isFull`; `finish` does the rest. */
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
    const { begun, tally, failures } = this;
    const gaps =
      this.play({ index: null }, ({ scope, replay }) => [...scope.finish(replay), ...replay.notChecked()]) ??
      [];
    this.attempt(() => begun?.tree.finish());
    if (this.unknownRecord && failures.length === 0) throw this.unknownRecord;

    const ok = failures.length === 0;
    const { checkpoint, kept } = begun?.tree ?? {};
    const { from = null, to = null } = begun?.header.kind === 'export' ? begun.header : {};
    const scope = begun?.scope;
    const checked = [
      ...(scope instanceof ReceiptScope ? RECEIPT_CHECKED : PERIOD_CHECKED),
      ...ALWAYS_CHECKED,
      ...[...this.beacons.chains.values()].map(beaconsChecked),
      ...(kept ? [`The log has only grown since the kept checkpoint of ${kept.size} records.`] : []),
    ];
    const rewrite = kept ? [] : ['A rewrite by the holder of the signing key: that takes a kept checkpoint.'];
    return {
      ok,
      isSigned: !this.isBroken,
      kind: this.kind,
      origin: this.key.origin,
      checkpoint: checkpoint ? { size: checkpoint.size, root: toBase64(checkpoint.root) } : null,
      period: { from, to, firstLoggedAt: tally.firstLoggedAt, lastLoggedAt: tally.lastLoggedAt },
      receipt: scope instanceof ReceiptScope ? scope.result : null,
      counts: tally.counts,
      totals: tally.totals(),
      ...tally.lists,
      checked: ok ? checked : [],
      notChecked: ok ? [...gaps, ...rewrite, ...NEVER_CHECKED] : [],
      failures,
    };
  }

  private play<Result>(
    place: { index: number | null; record?: unknown },
    step: (begun: Begun) => Result,
  ): Result | undefined {
    if (this.isBroken || !this.isReplaying || !this.begun) return undefined;
    try {
      return step(this.begun);
    } catch (error) {
      this.isReplaying = false;
      // Any other error is the game's code refusing the record, such as rules with no pays for an outcome.
      if (error instanceof CannotCheck) this.unknownRecord = error;
      else this.fail((error as Error).message, place);
      return undefined;
    }
  }
}
