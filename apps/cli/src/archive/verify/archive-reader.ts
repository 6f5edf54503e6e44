import {
  CannotCheck,
  type Failure,
  type HashInWorker,
  type LogCheck,
  parseVerifierKey,
  quoted,
  type TrustAnchors,
  Violation,
} from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { hashThread } from '../../hash-thread.js';
import { isManifestSignedBy, readManifest } from '../manifest-file.js';
import { logPathOf, type Manifest, MANIFEST_PATH, type PartPlan } from '../manifest.js';
import { DamagedFile, readListedFile } from '../part-files.js';
import type { ArchiveStore } from '../store/archive-store.js';
import { openStore } from '../store/open-store.js';
import { findUnlistedFiles } from './unlisted-files.js';
import { findPartFailures } from './verify-part.js';
import { type ReplayOptions, WholeReplay } from './whole-replay.js';

/** The reader stops at the first part after this many failures. More would add nothing. */
const MAX_FAILURES = 20;

const failureOf = (file: string, message: string): Failure => ({ index: null, roundId: null, file, message });

const CHECKED = [
  "The manifest's signature, each file's size, SHA-256 and count, and that the archive holds no other file.",
  'That each export verifies alone, and that in order they are one log, from its first record, without a gap.',
  'That the Parquet files hold exactly the rounds, bets, settlements and ledger entries of the log, in its order and under their days.',
  "That each wallet transaction is finished, in order and in its part's period, and is a bet's confirmed stake if a bet of its part names it as its debit.",
];

const NOT_CHECKED = [
  "That the archived wallet transactions are complete and right in all else. They are not logged, so only the manifest's signature vouches for them.",
  "The ids of settlements, but for the time in them, and the ids of debits. They are not logged, so only the manifest's signature vouches for them.",
];

/** Reads an archive from its first record on, and checks each of its files on the way. It holds one part at a time. */
export class ArchiveReader {
  /** Sentences for a summary. `notChecked` is complete once `replayInto` has returned. */
  readonly checked = CHECKED;
  readonly notChecked = [...NOT_CHECKED];
  /** The trusted key that signed the manifest, if one did. */
  readonly signedBy: string | undefined;

  private constructor(
    private readonly store: ArchiveStore,
    readonly manifest: Manifest,
    private readonly paths: string[],
    private readonly trust: TrustAnchors,
  ) {
    this.signedBy = [trust.verifierKey, ...(trust.olderKeys ?? [])].find((key) =>
      isManifestSignedBy(manifest, parseVerifierKey(nodePrimitives, key)),
    );
    if (this.signedBy !== undefined && this.signedBy !== trust.verifierKey) {
      this.notChecked.unshift(
        `That the holder of the newest key vouches for the archive. Only the older key ${this.signedBy} signed its ` +
          'manifest, and that key may have leaked. The next run of baccarat archive signs with the newest.',
      );
    }
  }

  /** Throws a `Violation` if the manifest is missing or damaged, and another error if there is no archive to read. */
  static async open(url: string, trust: TrustAnchors): Promise<ArchiveReader> {
    const store = await openStore(url);
    try {
      // A run names a part in the manifest before it stores the files, so listing first is safe beside a run.
      const paths = await store.list();
      const found = await readManifest(store);
      if (found) return new ArchiveReader(store, found.manifest, paths, trust);
      if (paths.some((path) => /\/part-\d+\./.test(path)))
        throw new Violation(`${MANIFEST_PATH}: It is missing.`);
      throw new CannotCheck(`There is no archive at ${store.url}: it has no ${MANIFEST_PATH}.`);
    } catch (error) {
      store.close();
      throw error;
    }
  }

  /**
   * Feeds the records to a check that has begun at record 0. What is wrong with a file goes into `check.failures`. If
   * the records cannot be had, the check is stopped.
   */
  async replayInto(
    check: LogCheck,
    options: ReplayOptions & { onProgress?: (records: number) => void } = {},
  ): Promise<void> {
    const { manifest } = this;
    if (this.signedBy === undefined) check.failures.unshift(this.describeBadSignature());
    const { failures, notes } = findUnlistedFiles(manifest, this.paths);
    check.failures.push(...failures.slice(0, MAX_FAILURES));
    this.notChecked.push(...notes);

    const whole = new WholeReplay(check, options);
    const thread = hashThread();
    try {
      for (const [place, part] of manifest.parts.entries()) {
        if (check.failures.length >= MAX_FAILURES) {
          check.hasStopped = true;
          return;
        }
        await this.readPart(part, manifest.parts[place - 1], whole, {
          hashInWorker: (texts) => thread.call(texts),
          onProgress: (records) => options.onProgress?.(part.start + records),
        });
      }
    } finally {
      await thread.close();
    }
  }

  close(): void {
    this.store.close();
  }

  private describeBadSignature(): Failure {
    const [origin = ''] = this.manifest.checkpoint.split('\n');
    const key = parseVerifierKey(nodePrimitives, this.trust.verifierKey);
    const cause =
      key.origin === origin
        ? `Either it was changed, or it was signed with another key of the log ${quoted(origin)}.`
        : `It is of the log ${quoted(origin)}, but the key is of ${quoted(key.origin)}.`;
    return failureOf(MANIFEST_PATH, `It has no valid signature by a key that you gave. ${cause}`);
  }

  private async readPart(
    part: PartPlan,
    previous: PartPlan | undefined,
    whole: WholeReplay,
    options: { hashInWorker: HashInWorker; onProgress: (records: number) => void },
  ): Promise<void> {
    const { check } = whole;
    const logPath = logPathOf(part);
    const listed = this.manifest.files.filter((file) => file.part === part.number);
    const files = new Map<string, Buffer>();
    const failures: Failure[] = [];
    for (const file of listed) {
      try {
        files.set(file.path, await readListedFile(this.store, file));
      } catch (error) {
        if (!(error instanceof DamagedFile)) throw error;
        failures.push(failureOf(file.path, `It${error.message.slice(file.path.length)}`));
      }
    }

    const counts = new Map([[logPath, part.end - part.start]]);
    const result = await findPartFailures(part, previous, files, {
      ...options,
      beaconChains: this.trust.beaconChains,
      whole,
      onRows: (path, rows) => counts.set(path, (counts.get(path) ?? 0) + rows.length),
    });
    await check.checkBeacons();
    const isNamed = (path: string | undefined): boolean => failures.some(({ file }) => file === path);
    failures.push(...result.failures.filter(({ file }) => !isNamed(file)));
    for (const { path, count } of isNamed(logPath) ? [] : listed) {
      const found = counts.get(path) ?? 0;
      if (found !== count && !isNamed(path))
        failures.push(failureOf(path, `Its count is ${found}, and the manifest gives ${count}.`));
    }

    // The export and the whole log were both replayed, so a wrong record has failed twice.
    for (const failure of failures) {
      const same = check.failures.find(
        ({ index, message, file }) => !file && index === failure.index && message === failure.message,
      );
      if (same) same.file = failure.file;
      else check.failures.push(failure);
    }
    if (!result.isSigned) check.hasStopped = true;
  }
}
