import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { buildOf } from '#api/config/build-digest';
import type { LogFollower, Snapshot } from '#audit-log/watch/index';

const DIGEST_BYTES = 32;
const USUAL_INTERVAL_MS = 60_000;
/** However large the state is, saving may use only a twentieth of the time. */
const INTERVAL_TO_SAVE_TIME_RATIO = 20;

/** Caches the replay's progress. The file only saves time, because its content can be rebuilt from the log. */
export class StateFile {
  /** The digest is read at startup, because an update may replace the program's files while it runs. */
  private readonly build = buildOf().buildDigest;
  private readonly startedAtMs = performance.now();
  private dueAtMs = 0;
  private savedSize = 0;

  constructor(private readonly path: string) {}

  /** Returns undefined if the file is damaged, or was saved by another build. */
  load(): Snapshot | undefined {
    if (!existsSync(this.path)) return [];
    const file = readFileSync(this.path);
    const bytes = file.subarray(DIGEST_BYTES);
    if (!this.digestOf(bytes).equals(file.subarray(0, DIGEST_BYTES))) return undefined;
    try {
      return deserialize(bytes) as Snapshot;
    } catch {
      // An older Node cannot read what a newer one wrote.
      return undefined;
    }
  }

  save(follower: LogFollower): void {
    const bytes = serialize(follower.snapshot());
    writeFileSync(`${this.path}.new`, Buffer.concat([this.digestOf(bytes), bytes]), { flush: true });
    renameSync(`${this.path}.new`, this.path);
    this.savedSize = follower.size;
  }

  /** Saves often at first, so that even a watcher that is killed repeatedly makes progress. */
  saveIfDue(follower: LogFollower): void {
    const beforeMs = performance.now();
    if (beforeMs < this.dueAtMs || follower.size === this.savedSize) return;
    this.save(follower);
    const intervalMs = Math.min(USUAL_INTERVAL_MS, beforeMs - this.startedAtMs);
    this.dueAtMs =
      beforeMs + Math.max(intervalMs, INTERVAL_TO_SAVE_TIME_RATIO * (performance.now() - beforeMs));
  }

  /** The digest includes the build, because another build may store other fields or do more checks. */
  private digestOf(bytes: Buffer): Buffer {
    return createHash('sha256').update(this.build).update(bytes).digest();
  }
}
