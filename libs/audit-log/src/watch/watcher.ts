import { hashFrom } from '../base64.js';
import { openCheckpoint, type VerifierKey } from '../checkpoint.js';
import { CannotCheck, quoted, Violation } from '../faults.js';
import type { Primitives } from '../primitives.js';
import { provesConsistency } from '../proofs.js';
import { Finding, type SignedCheckpoint } from './finding.js';
import type { Follower } from './follower.js';
import { Behind, type LogSource } from './log-source.js';

/** Longer than a replica should lag. */
const PATIENCE_MS = 60_000;

export interface WatchParts {
  primitives: Primitives;
  /** Newest first. */
  keys: [VerifierKey, ...VerifierKey[]];
  source: LogSource;
  follower: Follower;
  /** The checkpoints that were accepted. Each extends the one before, so the newest binds them all. */
  checkpoints: { keep(note: string, askedAtMs: number): void; newestFirst(): Iterable<string> };
  /** Runs after each page that held, when the follower may be saved. */
  onPage: (warnings: string[]) => void;
  nowMs?: () => number;
  patienceMs?: number;
}

/** Holds a service to the checkpoints that it gave before. */
export class Watcher {
  private kept: SignedCheckpoint | undefined;
  /** A checkpoint smaller than the kept one. Only a service that has caught up can prove it to be of the same log. */
  private lagging: SignedCheckpoint | undefined;
  private behindSinceMs: number | undefined;

  constructor(private readonly parts: WatchParts) {
    const [note] = parts.checkpoints.newestFirst();
    this.kept = note === undefined ? undefined : this.openKept(note);
    if (note !== undefined && !this.kept) {
      throw new CannotCheck(
        "No key that you gave signed the folder's newest checkpoint. After a rotation give both keys, the newest " +
          'first. A log with another origin needs a folder of its own.',
      );
    }
    if (parts.follower.size > (this.kept?.size ?? 0))
      throw new CannotCheck(
        'The folder has lost checkpoints that it once held. Restore it, or use a new one.',
      );
  }

  /** Plays the log up to the service's newest checkpoint. After `Behind`, or a fault of the source, call it again. */
  async catchUp(): Promise<void> {
    const { source, follower, checkpoints, onPage, nowMs = Date.now, patienceMs = PATIENCE_MS } = this.parts;
    const askedAtMs = nowMs();
    const served = this.openServed(await source.checkpoint());
    try {
      await this.compare(served);
      if (served.note !== this.kept?.note) checkpoints.keep(served.note, askedAtMs);
      this.kept = served;
      while (follower.size < served.size) {
        onPage(await follower.playPage(source, served));
        this.behindSinceMs = undefined;
      }
    } catch (error) {
      if (!(error instanceof Behind)) throw error;
      // A monotonic clock, so that setting the machine's clock cannot end the wait.
      this.behindSinceMs ??= performance.now();
      if (performance.now() - this.behindSinceMs < patienceMs) throw error;
      const message = `The log has stayed smaller for ${patienceMs / 1000} s. ${error.message}`;
      throw new Finding('smaller-log', message, { served: served.note, kept: this.kept });
    }
    this.behindSinceMs = undefined;
    follower.clock.caughtUpAtMs = askedAtMs;
  }

  private async compare(served: SignedCheckpoint): Promise<void> {
    const { kept, lagging } = this;
    if (kept && served.size < kept.size) {
      if (served.note !== lagging?.note) await this.expectExtends(this.keptUpTo(served.size), served);
      this.lagging = served;
      throw new Behind(`The service signs ${served.size} records, and has signed ${kept.size} before.`);
    }
    await this.expectExtends(kept, served);
    await this.expectExtends(lagging, served);
    this.lagging = undefined;
  }

  private async expectExtends(kept: SignedCheckpoint | undefined, served: SignedCheckpoint): Promise<void> {
    if (!kept?.size) return;
    const { primitives, source } = this.parts;
    const proof = kept.size < served.size ? await source.consistency(kept.size, served.size) : [];
    if (provesConsistency(primitives, proof.map(hashFrom), kept, served)) return;
    const message = `The log has forked: its checkpoint of ${served.size} records does not extend that of ${kept.size}.`;
    throw new Finding('fork', message, { served: served.note, kept });
  }

  private keptUpTo(size: number): SignedCheckpoint | undefined {
    for (const note of this.parts.checkpoints.newestFirst())
      if (Number(note.split('\n')[1]) <= size) return this.openKept(note);
    return undefined;
  }

  private openKept(note: string): SignedCheckpoint | undefined {
    return this.parts.keys.map((key) => this.open(key, note)).find(Boolean);
  }

  /** Only the newest key counts here, since an older one may have leaked. */
  private openServed(note: string): SignedCheckpoint {
    const [key] = this.parts.keys;
    const served = this.open(key, note);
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

  private open(key: VerifierKey, note: string): SignedCheckpoint | undefined {
    try {
      return { ...openCheckpoint(this.parts.primitives, key, note), note };
    } catch (error) {
      if (error instanceof Violation) return undefined;
      throw error;
    }
  }
}
