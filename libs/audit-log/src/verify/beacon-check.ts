import { type Beacon, type Chain, parseChain, QUICKNET } from '#beacon';
import type { LoggedFact, RowChange } from '#casino';
import type { Hashes } from '#fair-shoe';
import { CannotCheck, quoted } from '../faults.js';
import type { Purpose, Replay } from '../replay/replay.js';
import type { Failure } from './summary.js';

/** A pairing costs as much as a few beacons do, so a larger batch would save nothing. */
const BATCH_SIZE = 250;

type Claim = Beacon & Omit<Failure, 'message'> & { chain: string };

/** Holds each round's chain to those that the auditor trusts, and checks the signatures in batches. */
export class BeaconCheck {
  /** Those that have occurred, by hash. */
  readonly chains = new Map<string, Chain>();
  private readonly trusted = new Set([QUICKNET.hash]);
  private waiting = new Map<string, Claim>();
  /** Tables that close together share a beacon, and a batch can end between them. */
  private lastChecked = new Set<string>();

  constructor(
    private readonly hashes: Hashes,
    named: readonly string[] = [],
  ) {
    for (const text of named) {
      const hash = text.trim().toLowerCase();
      if (!/^[0-9a-f]{64}$/.test(hash))
        throw new CannotCheck(`A beacon chain is named by its hash of 64 hex digits, not ${quoted(text)}.`);
      this.trusted.add(hash);
    }
  }

  get isFull(): boolean {
    return this.waiting.size >= BATCH_SIZE;
  }

  /** Applies a record to a replay, with the checks of its beacon. */
  play(replay: Replay, index: number | null, record: LoggedFact, purpose: Purpose): RowChange[] {
    if (record.type === 'round-opened' && record.beacon) this.admit(record.beacon.chain);
    // An earlier round that is only dealt again comes without its opening, and so without its chain.
    const isOpened = record.type === 'round-finished' && replay.state.find('round', record.roundId);
    const rows = replay.apply(record, purpose);
    if (isOpened) this.add(index, record);
    return rows;
  }

  admit(info: Chain): void {
    const chain = parseChain(this.hashes, info, info.hash);
    if (!this.trusted.has(chain.hash)) {
      throw new CannotCheck(
        `The log's rounds use the beacon chain ${chain.hash}, which you have not named. A house could run its ` +
          'own, so find out who runs this one. If you trust it, name it with --beacon-chain.',
      );
    }
    this.chains.set(chain.hash, chain);
  }

  private add(index: number | null, { roundId, beacon }: LoggedFact<'round-finished'>): void {
    if (!beacon?.signature) return;
    const { chain, round, signature } = beacon;
    const key = `${chain} ${round} ${signature}`;
    if (!this.waiting.has(key) && !this.lastChecked.has(key))
      this.waiting.set(key, { index, roundId, chain, round, signature });
  }

  /** Returns the first false signature of each chain among those that wait. */
  async findFailures(): Promise<Failure[]> {
    if (this.waiting.size === 0) return [];
    const claims = [...this.waiting.values()];
    this.lastChecked = new Set(this.waiting.keys());
    this.waiting = new Map();
    const { findUnsigned } = await import('#beacon/signatures');
    return [...this.chains].flatMap(([hash, chain]) => {
      const bad = findUnsigned(
        chain,
        claims.filter((claim) => claim.chain === hash),
      );
      if (!bad) return [];
      const message = `Its signature is not that of beacon ${bad.round} of chain ${hash}.`;
      return [{ index: bad.index, roundId: bad.roundId, message }];
    });
  }
}
