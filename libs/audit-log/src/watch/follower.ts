import type { Chain } from '#beacon';
import { hashFrom, toBase64 } from '../base64.js';
import { CannotCheck, quoted } from '../errors.js';
import type { Primitives } from '../primitives.js';
import { provesConsistency } from '../proofs.js';
import { canonicalJson, leafHash, TreeEdge } from '../tree.js';
import { BeaconCheck } from '../verify/beacon-check.js';
import { describeAbandoned } from '../verify/summary-text.js';
import { LogReplay } from '../verify/log-replay.js';
import { readRecord } from '../replay/read-record.js';
import { LateBetDetector } from './late-bet-detector.js';
import { type FindingEvidence, Finding, type SignedCheckpoint } from './finding.js';
import { type LogSource, NeedsArchive } from './log-source.js';
import { restore, type Snapshot, snapshotOf } from './snapshot.js';

export const PAGE_SIZE = 1000;
const WHOLE_LOG = { kind: 'export', from: null, to: null, start: 0, end: Infinity } as const;

const wrongRecord = (index: number, fault: string, evidence: FindingEvidence): Finding =>
  new Finding('wrong-record', `Record ${index} is wrong. ${fault}`, { ...evidence, index });

/** What an auditor should hear about a page of records that hold. */
export interface PageRemarks {
  warnings: string[];
  /** These need no action. */
  notices: string[];
}

/** Records that the house did not sign are a finding only if its service sent them. */
function unsignedRecords({ archiveFile }: LogSource, fault: string, evidence: FindingEvidence): Error {
  if (archiveFile === undefined) return new Finding('unsigned-records', `The service's ${fault}`, evidence);
  return new NeedsArchive(
    `The archive's ${fault} Either ${archiveFile} was changed or is of another log, or the service's proof is ` +
      'false. Check the archive with `baccarat verify --archive`.',
  );
}

/**
 * Fetches a log page by page from its first record, and replays it. It cannot be used again after it has thrown a
 * `Finding` or a `CannotCheck`.
 */
export class LogFollower {
  readonly lateBets = new LateBetDetector();
  private readonly log: LogReplay;
  private edge: TreeEdge;
  private readonly chains = new Map<string, Chain>();
  /** A `#private` field stays out of the snapshot. The auditor names the trusted chains again at each start. */
  readonly #beacons: BeaconCheck;

  constructor(
    private readonly primitives: Primitives,
    beaconChains: readonly string[] = [],
    saved: Snapshot = [],
  ) {
    this.edge = new TreeEdge(primitives);
    this.#beacons = new BeaconCheck(primitives, beaconChains);
    this.log = new LogReplay(primitives, this.#beacons, WHOLE_LOG, Infinity);
    restore(this, saved);
    for (const chain of this.chains.values()) this.#beacons.addChain(chain);
    this.chains = this.#beacons.chains;
  }

  /** The number of records that have been replayed. */
  get size(): number {
    return this.edge.size;
  }

  snapshot(): Snapshot {
    return snapshotOf(this);
  }

  /** Replays the next page. It first proves that the page belongs to the signed checkpoint. */
  async replayPage(source: LogSource, target: SignedCheckpoint): Promise<PageRemarks> {
    const { primitives, size: start } = this;
    const limit = Math.min(PAGE_SIZE, target.size - start);
    const proofFrom = async (size: number): Promise<string[]> =>
      size < target.size ? source.consistency(size, target.size) : [];
    // The two requests run in parallel, because waiting for a busy service takes longer than replaying the page.
    const [records, proof] = await Promise.all([source.records(start, limit), proofFrom(start + limit)]);
    const end = start + records.length;
    const consistency = records.length === limit ? proof : await proofFrom(end);
    const page = { start, before: this.edge.parts.map(toBase64), records, consistency };
    const evidence = { served: target.note, page };

    const edge = new TreeEdge(primitives, start, [...this.edge.parts]);
    try {
      for (const record of records) edge.append(leafHash(primitives, canonicalJson(record)));
    } catch {
      const fault = `record ${edge.size} has no canonical form, so it was never signed.`;
      throw unsignedRecords(source, fault, { served: target.note });
    }
    if (!provesConsistency(primitives, consistency.map(hashFrom), { size: end, root: edge.root() }, target)) {
      const signer = source.archiveFile === undefined ? 'it' : 'the service';
      const fault = `records ${start} to ${end - 1} do not lead to the root that ${signer} signed.`;
      throw unsignedRecords(source, fault, evidence);
    }
    const notices: string[] = [];
    const warnings = records.flatMap(
      (record, offset) => this.replayRecord(start + offset, record, evidence, notices) ?? [],
    );
    const [failure] = await this.#beacons.findFailures();
    if (failure) throw wrongRecord(failure.index as number, failure.message, evidence);
    this.edge = edge;
    return { warnings, notices };
  }

  private replayRecord(
    index: number,
    logged: unknown,
    evidence: FindingEvidence,
    notices: string[],
  ): string | undefined {
    try {
      const record = readRecord(logged);
      this.log.apply(index, record);
      if (record.type === 'history-archived')
        notices.push(`Record ${index} says that history before ${record.before} was moved to the archive.`);
      if (record.type === 'history-restored')
        notices.push(
          `Record ${index} says that history from ${record.before ?? 'the start'} on was restored.`,
        );
      if (record.type === 'shoe-abandoned')
        return `A shoe's seed was never shown. ${describeAbandoned({ ...record, index })}`;
      // A lossless failover needs no action from an auditor, so it gets no warning.
      if (record.type === 'recovery' && !(record.cause === 'failover' && record.lossless))
        return `Record ${index} is a recovery, ${record.lossless ? 'without' : 'with'} loss. Reason: ${quoted(record.reason)}`;
      return this.lateBets.check(index, record);
    } catch (error) {
      if (error instanceof CannotCheck) throw error;
      throw wrongRecord(index, (error as Error).message, evidence);
    }
  }
}
