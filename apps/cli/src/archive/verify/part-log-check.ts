import {
  CannotCheck,
  type ExportHeader,
  expectSame,
  type Failure,
  type HashInWorker,
  LogCheck,
  parseVerifierKey,
  toBase64,
  throwViolation,
  Violation,
} from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { hashedEntry, type HashedEntry } from '#audit-log/verify/hash-lines';
import { batchesOf } from '#audit-log/verify/line-batches';
import { type Entry, readEntry, readHeader } from '#audit-log/verify/read-lines';
import type { Line } from '#audit-log/verify/split-lines';
import { textOfLogFile } from '../log-file.js';
import { logPathOf, type PartPlan } from '../manifest.js';
import { belongsToPart } from '../part-rows.js';
import { FinalRowTracker } from './final-rows.js';
import type { PartRowsCheck } from './part-rows-check.js';
import type { WholeReplay } from './whole-replay.js';

export interface PartLogOptions {
  beaconChains: readonly string[] | undefined;
  hashInWorker: HashInWorker;
  /** Gets the part's records too. It assumes nothing, so the rows are compared with its rows where it has them. */
  whole?: WholeReplay;
  /** Gets the number of records of the range that are done. */
  onProgress?: (records: number) => void;
}

/** A part's verdict on its export. `isSigned` is false if the file does not hold the records that it should. */
export interface PartLogResult {
  failures: Failure[];
  isSigned: boolean;
}

/** Verifies a part's export alone, as an auditor's verifier would, and checks that it fits the part and the one before. */
export class PartLogCheck {
  private readonly tracker: FinalRowTracker;

  constructor(
    private readonly part: PartPlan,
    private readonly previous: PartPlan | undefined,
    private readonly rows: PartRowsCheck,
    private readonly options: PartLogOptions,
  ) {
    this.tracker = new FinalRowTracker(part.start === 0);
  }

  async run(bytes: Buffer): Promise<PartLogResult> {
    const { verifierKey, root } = this.part;
    const { beaconChains } = this.options;
    let check: LogCheck | undefined;
    try {
      failingAsDamage(() => parseVerifierKey(nodePrimitives, verifierKey));
      check = new LogCheck(nodePrimitives, { verifierKey, beaconChains }, { givesAllRows: true });
      await this.read(check, bytes);
      const { failures, isSigned } = await check.finish();
      if (isSigned) expectSame('The hash of the log up to its end', toBase64(check.tree.edge.root()), root);
      return { failures, isSigned };
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      const failure = { index: null, roundId: null, message: error.message };
      return { failures: [...(check?.failures ?? []), failure], isSigned: false };
    }
  }

  private async read(check: LogCheck, bytes: Buffer): Promise<void> {
    const { whole, hashInWorker, onProgress } = this.options;
    let hasHeader = false;
    for await (const [lines, leaves] of batchesOfFile(bytes, hashInWorker)) {
      for (const [place, line] of lines.entries()) {
        if (hasHeader) this.add(check, leaves ? hashedEntry(line.text, leaves, place) : readEntry(line));
        else check.begin(this.readHeader(line));
        hasHeader = true;
        if (check.hasStopped) return;
      }
      if (check.beacons.isFull) await check.checkBeacons();
      await this.rows.compare();
      await whole?.endPage();
      if (hasHeader) onProgress?.(check.tree.edge.size - this.part.start);
    }
    if (!hasHeader) throwViolation('It is empty.');
  }

  private readHeader(line: Line): ExportHeader {
    const { part, previous } = this;
    const header = failingAsDamage(() => readHeader(line));
    if (header.kind !== 'export') throwViolation('It is a receipt, not an export.');
    for (const name of ['from', 'to', 'start', 'end'] as const)
      expectSame(`It is not the export of part ${part.number}. Its "${name}"`, header[name], part[name]);
    expectSame('The start of its period', part.from, previous?.to ?? null);
    const next = previous?.end ?? 0;
    if (part.start > next || part.end < next)
      throwViolation(`Its range, from ${part.start} to ${part.end}, does not continue the log at ${next}.`);
    return header;
  }

  private add(check: LogCheck, entry: Entry | HashedEntry): void {
    const { part, previous } = this;
    const { index } = entry;
    const isContext = entry.proof !== undefined;
    // Equal roots prove that the two exports are of one tree, and that the records which both hold are identical.
    const expectPreviousRoot = (): void => {
      if (previous?.end === check.tree.edge.size && toBase64(check.tree.edge.root()) !== previous.root)
        throwViolation(`Its log differs from that of ${logPathOf(previous)} before record ${previous.end}.`);
    };
    if (index === part.start) expectPreviousRoot();
    const { played } = check.add(entry);
    if (check.hasStopped) return;
    const rows = played && this.tracker.add(played, isContext);
    if (isContext) return;
    expectPreviousRoot();

    const { whole } = this.options;
    whole?.add(entry);
    if (played && rows && belongsToPart(part, previous, index, played.record))
      this.rows.expect(index, played.record, whole?.takeRowsOf(index) ?? rows);
  }
}

/** The archive's version says what its files are, so a file that this verifier cannot read is a damaged one. */
const asDamage = (error: unknown): unknown =>
  error instanceof CannotCheck ? new Violation(error.message) : error;

function failingAsDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw asDamage(error);
  }
}

async function* batchesOfFile(bytes: Buffer, hashInWorker: HashInWorker): ReturnType<typeof batchesOf> {
  try {
    yield* batchesOf(textOfLogFile(bytes), hashInWorker);
  } catch (error) {
    throw asDamage(error);
  }
}
