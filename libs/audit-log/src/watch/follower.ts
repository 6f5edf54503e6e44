import type { Chain } from '#beacon';
import { hashFrom, toBase64 } from '../base64.js';
import { CannotCheck, quoted } from '../faults.js';
import type { Primitives } from '../primitives.js';
import { provesConsistency } from '../proofs.js';
import { Replay } from '../replay/replay.js';
import { canonicalJson, leafHash, TreeEdge } from '../tree.js';
import { BeaconCheck } from '../verify/beacon-check.js';
import { describeAbandoned } from '../verify/findings.js';
import { readRecord } from '../verify/read-record.js';
import { PeriodScope } from '../verify/scope.js';
import { BeaconClock } from './beacon-clock.js';
import { type Evidence, Finding, type SignedCheckpoint } from './finding.js';
import type { LogSource } from './log-source.js';
import { restore, type Snapshot, snapshotOf } from './snapshot.js';

const PAGE_SIZE = 1000;
const WHOLE_LOG = { from: null, to: null, start: 0, end: Infinity };

const wrongRecord = (index: number, fault: string, evidence: Evidence): Finding =>
  new Finding('wrong-record', `Record ${index} is wrong. ${fault}`, { ...evidence, index });

/** Plays a log from its first record on, a page at a time. After a `Finding` or a `CannotCheck` it is of no use. */
export class Follower {
  readonly clock = new BeaconClock();
  private readonly scope = new PeriodScope(WHOLE_LOG, Infinity);
  private readonly replay: Replay;
  private edge: TreeEdge;
  private readonly chains = new Map<string, Chain>();
  /** Hidden from the snapshot, since the auditor says at each start which chains to trust. */
  readonly #beacons: BeaconCheck;

  constructor(
    private readonly primitives: Primitives,
    beaconChains: readonly string[] = [],
    saved: Snapshot = [],
  ) {
    this.replay = new Replay(primitives, { isWholeLog: true, hasEveryAccount: true });
    this.edge = new TreeEdge(primitives);
    this.#beacons = new BeaconCheck(primitives, beaconChains);
    restore(this, saved);
    for (const chain of this.chains.values()) this.#beacons.admit(chain);
    this.chains = this.#beacons.chains;
  }

  /** How many records it has played. */
  get size(): number {
    return this.edge.size;
  }

  snapshot(): Snapshot {
    return snapshotOf(this);
  }

  /** Returns warnings. No record is played before the checkpoint is known to sign it. */
  async playPage(source: LogSource, target: SignedCheckpoint): Promise<string[]> {
    const { primitives, size: start } = this;
    const limit = Math.min(PAGE_SIZE, target.size - start);
    const proofFrom = async (size: number): Promise<string[]> =>
      size < target.size ? source.consistency(size, target.size) : [];
    // Both at once, since waiting for a busy service takes longer than playing the page.
    const [records, proof] = await Promise.all([source.records(start, limit), proofFrom(start + limit)]);
    const end = start + records.length;
    const consistency = records.length === limit ? proof : await proofFrom(end);
    const page = { start, before: this.edge.parts.map(toBase64), records, consistency };
    const evidence = { served: target.note, page };

    const edge = new TreeEdge(primitives, start, [...this.edge.parts]);
    try {
      for (const record of records) edge.append(leafHash(primitives, canonicalJson(record)));
    } catch {
      const message = `The service's record ${edge.size} has no canonical form, so it was never signed.`;
      throw new Finding('unsigned-records', message, { served: target.note });
    }
    if (!provesConsistency(primitives, consistency.map(hashFrom), { size: end, root: edge.root() }, target)) {
      const message = `The service's records ${start} to ${end - 1} do not lead to the root that it signed.`;
      throw new Finding('unsigned-records', message, evidence);
    }
    const warnings = records.flatMap((record, offset) => this.play(start + offset, record, evidence) ?? []);
    const [failure] = await this.#beacons.findFailures();
    if (failure) throw wrongRecord(failure.index as number, failure.message, evidence);
    this.edge = edge;
    return warnings;
  }

  private play(index: number, logged: unknown, evidence: Evidence): string | undefined {
    try {
      const record = readRecord(logged);
      this.#beacons.play(this.replay, index, record, this.scope.admit(index, record, false).purpose);
      if (record.type === 'shoe-abandoned')
        return `A shoe's seed was never shown. ${describeAbandoned({ ...record, index })}`;
      // A failover loses nothing, and asks nothing of an auditor.
      if (record.type === 'recovery' && !(record.cause === 'failover' && record.lossless))
        return `Record ${index} is a recovery, ${record.lossless ? 'without' : 'with'} loss. Reason: ${quoted(record.reason)}`;
      return this.clock.follow(index, record);
    } catch (error) {
      if (error instanceof CannotCheck) throw error;
      throw wrongRecord(index, (error as Error).message, evidence);
    }
  }
}
