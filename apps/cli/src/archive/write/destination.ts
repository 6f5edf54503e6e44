import { readHashes, spanOf } from '#api/audit/merkle-proofs';
import { parseVerifierKey, subtreesOf } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { checkHasCutParts, checkSameLog } from '../check-same-log.js';
import { isManifestSignedBy, readManifest, signManifest } from '../manifest-file.js';
import {
  ARCHIVE_FORMAT,
  ARCHIVE_VERSION,
  type ArchiveFile,
  isPathOfPart,
  type Manifest,
  MANIFEST_PATH,
  type PartPlan,
} from '../manifest.js';
import type { ArchiveRun } from '../run.js';
import type { ArchiveStore } from '../store/archive-store.js';

type Contents = Pick<Manifest, 'parts' | 'files' | 'unfinished'>;

/** The archive that a run adds to. */
export class Destination {
  private constructor(
    private readonly run: ArchiveRun,
    readonly store: ArchiveStore,
    private stored: { manifest: Manifest; bytes: Buffer } | undefined,
  ) {}

  /**
   * Throws unless the place is empty, or holds this database's archive. The manifest's signature is not needed for
   * that, and may be by a key that is gone: the database has the digest of its parts, and any others get verified.
   */
  static async open(run: ArchiveRun, store: ArchiveStore): Promise<Destination> {
    const stored = await readManifest(store);
    checkHasCutParts(run, stored?.manifest, store.url);
    const { parts = [], unfinished } = stored?.manifest ?? {};
    for (const part of [parts.at(-1), unfinished]) if (part) await checkSameLog(run, part, store.url);
    const [otherFile] = stored ? [] : await store.list();
    if (otherFile !== undefined)
      throw new Error(
        `${store.url} has no ${MANIFEST_PATH}, but holds ${otherFile}. A new archive needs an empty place.`,
      );
    return new Destination(run, store, stored);
  }

  get contents(): Contents {
    return this.stored?.manifest ?? { parts: [], files: [], unfinished: null };
  }

  /**
   * Returns the files that an earlier run stored of a part that it did not finish. They are found by listing, because a
   * file is not built again if all of its rows were wallet calls that have been confirmed since.
   */
  async readUnlisted(part: PartPlan): Promise<Map<string, Buffer>> {
    const files = new Map<string, Buffer>();
    for (const path of await this.store.list()) {
      const bytes = isPathOfPart(path, part) && (await this.store.read(path));
      if (bytes) files.set(path, bytes);
    }
    return files;
  }

  /** Stores a verified part. The plan goes first, so that a later run knows what any files that it finds are. */
  async addPart(part: PartPlan, files: ReadonlyMap<string, Buffer>, listing: ArchiveFile[]): Promise<void> {
    const { store, contents } = this;
    await this.writeManifest({ ...contents, unfinished: part });
    for (const [path, bytes] of files) {
      await store.add(path, bytes);
      await this.expectStored(path, bytes);
    }
    await this.writeManifest({
      parts: [...contents.parts, part],
      files: [...contents.files, ...listing],
      unfinished: null,
    });
  }

  /** After a recovery or a change of the master key, this lets the newest verifier key check the whole archive. */
  async signWithCurrentKey(): Promise<void> {
    const { run, stored, contents } = this;
    if (!stored || contents.parts.length !== run.cut.parts) return;
    const key = parseVerifierKey(nodePrimitives, run.key.verifierKeyFor((await run.readHead()).origin));
    if (!isManifestSignedBy(stored.manifest, key)) await this.writeManifest(contents);
  }

  private async writeManifest({ parts, files, unfinished }: Contents): Promise<void> {
    const { run, store } = this;
    const { size, checkpoint } = await run.readHead();
    const [after = []] = await readHashes(run.log, [subtreesOf(parts.at(-1)?.end ?? 0, size).map(spanOf)]);
    const bytes = signManifest(
      { format: ARCHIVE_FORMAT, version: ARCHIVE_VERSION, checkpoint, after, parts, files, unfinished },
      run.key,
    );
    // This fails if a later run has started, which then finds the manifest as it read it.
    await run.write(() => Promise.resolve());
    await store.replace(MANIFEST_PATH, bytes, this.stored?.bytes);
    this.stored = await readManifest(store);
    if (!this.stored?.bytes.equals(bytes)) throw this.notAsWritten(MANIFEST_PATH);
  }

  private async expectStored(path: string, bytes: Buffer): Promise<void> {
    if (!(await this.store.read(path))?.equals(bytes)) throw this.notAsWritten(path);
  }

  private notAsWritten(path: string): Error {
    return new Error(`${path} in ${this.store.url} does not read back as it was written.`);
  }
}
