import { type Beacon, type Chain, parseChain, QUICKNET } from '#beacon';
import type { LoggedFact, RowChange } from '#casino';
import type { Hashes } from '#fair-shoe';
import { CannotCheck, quoted, UntrustedBeaconChain } from '../errors.js';
import type { Purpose, Replay } from '../replay/replay.js';
import type { Failure } from './summary.js';

/** One pairing costs about as much as a few beacons, so a larger batch would save no time. */
const BATCH_SIZE = 250;

type QueuedBeacon = Beacon & Omit<Failure, 'message'> & { chain: string };

/** Checks that each round uses a beacon chain that the auditor trusts, and verifies the signatures in batches. */
export class BeaconCheck {
  /** The chains that the log has used so far, by hash. */
  readonly chains = new Map<string, Chain>();
  private readonly trusted = new Set([QUICKNET.hash]);
  private queue = new Map<string, QueuedBeacon>();
  /**
   * The previous batch is remembered, because tables that close together share a beacon and may fall in two batches.
   */
  private lastChecked = new Set<string>();

  constructor(
    private readonly hashes: Hashes,
    trustedHashes: readonly string[] = [],
  ) {
    for (const text of trustedHashes) {
      const hash = text.trim().toLowerCase();
      if (!/^[0-9a-f]{64}$/.test(hash))
        throw new CannotCheck(`A beacon chain is named by its hash of 64 hex digits, not ${quoted(text)}.`);
      this.trusted.add(hash);
    }
  }

  get isFull(): boolean {
    return this.queue.size >= BATCH_SIZE;
  }

  /** Applies a record to the replay, checks its beacon chain, and queues its beacon's signature for verification. */
  apply(replay: Replay, index: number | null, record: LoggedFact, purpose: Purpose): RowChange[] {
    if (record.type === 'round-opened' && record.beacon) this.addChain(record.beacon.chain);
    // A round that is included only as context has no opening record, so its chain is unknown.
    const isOpened = record.type === 'round-finished' && replay.state.find('round', record.roundId);
    const rows = replay.apply(record, purpose);
    if (isOpened) this.enqueue(index, record);
    return rows;
  }

  addChain(info: Chain): void {
    const chain = parseChain(this.hashes, info, info.hash);
    if (!this.trusted.has(chain.hash)) {
      throw new UntrustedBeaconChain(chain.hash);
    }
    this.chains.set(chain.hash, chain);
  }

  private enqueue(index: number | null, { roundId, beacon }: LoggedFact<'round-finished'>): void {
    if (!beacon?.signature) return;
    const { chain, round, signature } = beacon;
    const key = `${chain} ${round} ${signature}`;
    if (!this.queue.has(key) && !this.lastChecked.has(key))
      this.queue.set(key, { index, roundId, chain, round, signature });
  }

  /** Verifies the queued signatures, and returns the first invalid one of each chain. */
  async findFailures(): Promise<Failure[]> {
    if (this.queue.size === 0) return [];
    const queued = [...this.queue.values()];
    this.lastChecked = new Set(this.queue.keys());
    this.queue = new Map();
    const { findUnsigned } = await import('#beacon/signatures');
    return [...this.chains].flatMap(([hash, chain]) => {
      const invalid = findUnsigned(
        chain,
        queued.filter((each) => each.chain === hash),
      );
      if (!invalid) return [];
      const message = `Its signature is not that of beacon ${invalid.round} of chain ${hash}.`;
      return [{ index: invalid.index, roundId: invalid.roundId, message }];
    });
  }
}
