import { hashFrom } from '../base64.js';
import { openCheckpoint, type VerifierKey } from '../checkpoint.js';
import { CannotCheck, quoted, Violation } from '../errors.js';
import type { Primitives } from '../primitives.js';
import { provesConsistency } from '../proofs.js';
import { Finding, type SignedCheckpoint } from './finding.js';
import { type LogFollower, PAGE_SIZE, type PageRemarks } from './follower.js';
import { LogLagging, type LogSource, Unreachable } from './log-source.js';

/** A log that lags or is withheld for longer than this is reported. No healthy replica lags so long. */
const MAX_LAG_MS = 60_000;

export interface WatcherOptions {
  primitives: Primitives;
  /** The trusted verifier keys, newest first. */
  keys: [VerifierKey, ...VerifierKey[]];
  source: LogSource;
  follower: LogFollower;
  /** Stores the accepted checkpoints. Each extends the one before, so checking against the newest covers them all. */
  checkpoints: { keep(note: string, requestedAtMs: number): void; newestFirst(): Iterable<string> };
  /** Runs after each verified page. The follower may safely be saved at that moment. */
  onPage: (remarks: PageRemarks) => void;
  nowMs?: () => number;
  patienceMs?: number;
}

/** Checks that each checkpoint of a service extends the checkpoints that it served before. */
export class Watcher {
  private kept: SignedCheckpoint | undefined;
  /** A served checkpoint that was smaller than the kept one. Its consistency is checked once the service catches up. */
  private lagging: SignedCheckpoint | undefined;
  /** How long the service has served checkpoints without the records up to `dueSize`. An outage does not count. */
  private withheldMs = 0;
  /** The wait ends at this size, and not at any progress, so that a trickle of records cannot prolong it. */
  private dueSize: number | undefined;
  /** When the last attempt began to wait for records, if it failed to get them. */
  private failedWaitSinceMs: number | undefined;

  constructor(private readonly options: WatcherOptions) {
    const [note] = options.checkpoints.newestFirst();
    this.kept = note === undefined ? undefined : this.verifyKept(note);
    if (note !== undefined && !this.kept) {
      throw new CannotCheck(
        "No key that you gave signed the folder's newest checkpoint. After a rotation give both keys, the newest " +
          'first. A log with another origin needs a folder of its own.',
      );
    }
    if (options.follower.size > (this.kept?.size ?? 0))
      throw new CannotCheck(
        'The folder has lost checkpoints that it once held. Restore it, or use a new one.',
      );
  }

  /**
   * Replays the log up to the service's newest checkpoint. Throws `Unreachable` if it gets no checkpoint, and
   * `LogLagging` if it gets one without the log that it signs. Call it again after either, but not after
   * `NeedsArchive`.
   */
  async catchUp(): Promise<void> {
    const { source, follower, checkpoints, onPage, nowMs = Date.now, patienceMs = MAX_LAG_MS } = this.options;
    const requestedAtMs = nowMs();
    const { failedWaitSinceMs } = this;
    this.failedWaitSinceMs = undefined;
    const note = await source.checkpoint().catch((error: unknown) => {
      // The last attempt may have failed because an outage began, so little of it counts. If none did, a service
      // could withhold records for ever by refusing every second checkpoint.
      if (failedWaitSinceMs !== undefined)
        this.withheldMs += Math.min(performance.now() - failedWaitSinceMs, patienceMs / 4);
      throw error;
    });
    const served = this.verifyServed(note);
    // This clock is monotonic, so changing the machine's time cannot end the wait.
    let waitSinceMs = performance.now();
    // A failed attempt counts in full now that another checkpoint has shown the service to be up.
    if (failedWaitSinceMs !== undefined) this.withheldMs += waitSinceMs - failedWaitSinceMs;
    try {
      await this.compare(served);
      if (served.note !== this.kept?.note) checkpoints.keep(served.note, requestedAtMs);
      this.kept = served;
      while (follower.size < served.size) {
        this.dueSize ??= Math.min(served.size, follower.size + PAGE_SIZE);
        onPage(await follower.replayPage(source, served));
        // A slow archive, or one with small files, is no sign that the service withholds records.
        if (follower.size >= this.dueSize || source.archiveFile !== undefined) {
          this.endWait();
          waitSinceMs = performance.now();
        } else if (performance.now() - waitSinceMs > patienceMs) {
          throw new LogLagging(`The service has given only ${follower.size} of ${served.size} records.`);
        }
      }
    } catch (error) {
      if (!(error instanceof LogLagging || error instanceof Unreachable)) throw error;
      this.failedWaitSinceMs = waitSinceMs;
      if (this.withheldMs < patienceMs) throw new LogLagging(error.message, { cause: error });
      const message = `For ${patienceMs / 1000} s the service has served checkpoints, but not all that it has signed. ${error.message}`;
      throw new Finding('smaller-log', message, { served: served.note, kept: this.kept });
    }
    this.endWait();
    follower.lateBets.caughtUpAtMs = requestedAtMs;
  }

  private endWait(): void {
    this.withheldMs = 0;
    this.dueSize = undefined;
  }

  private async compare(served: SignedCheckpoint): Promise<void> {
    const { kept, lagging } = this;
    if (kept && served.size < kept.size) {
      if (served.note !== lagging?.note) await this.expectExtends(this.keptUpTo(served.size), served);
      this.lagging = served;
      throw new LogLagging(`The service signs ${served.size} records, and has signed ${kept.size} before.`);
    }
    await this.expectExtends(kept, served);
    await this.expectExtends(lagging, served);
    this.lagging = undefined;
  }

  private async expectExtends(kept: SignedCheckpoint | undefined, served: SignedCheckpoint): Promise<void> {
    if (!kept?.size) return;
    const { primitives, source } = this.options;
    const proof = kept.size < served.size ? await source.consistency(kept.size, served.size) : [];
    if (provesConsistency(primitives, proof.map(hashFrom), kept, served)) return;
    const message = `The log has forked: its checkpoint of ${served.size} records does not extend that of ${kept.size}.`;
    throw new Finding('fork', message, { served: served.note, kept });
  }

  private keptUpTo(size: number): SignedCheckpoint | undefined {
    for (const note of this.options.checkpoints.newestFirst())
      if (Number(note.split('\n')[1]) <= size) return this.verifyKept(note);
    return undefined;
  }

  private verifyKept(note: string): SignedCheckpoint | undefined {
    return this.options.keys.map((key) => this.verifyWithKey(key, note)).find(Boolean);
  }

  /** Only the newest key is accepted here, because an older one may have leaked. */
  private verifyServed(note: string): SignedCheckpoint {
    const [key] = this.options.keys;
    const served = this.verifyWithKey(key, note);
    if (served) return served;
    const [origin] = note.trim().split(/\s/);
    const evidence = { served: note, kept: this.kept };
    if (origin === key.origin) {
      const message =
        "The service's checkpoint has no valid signature by the first key. If the operator has changed the master " +
        'key, get the new verifier key from them, and give both, the newest first.';
      throw new Finding('bad-signature', message, evidence);
    }
    const message =
      `The service's log has the origin ${quoted(origin)}, not ${quoted(key.origin)}. ` +
      'Either it is another installation, or the operator recovered from a loss of data.';
    throw new Finding('new-origin', message, evidence);
  }

  private verifyWithKey(key: VerifierKey, note: string): SignedCheckpoint | undefined {
    try {
      return { ...openCheckpoint(this.options.primitives, key, note), note };
    } catch (error) {
      if (error instanceof Violation) return undefined;
      throw error;
    }
  }
}
