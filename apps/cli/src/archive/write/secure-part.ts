import type { SignedTree } from '#api/audit/log-key';
import { showProgress } from '../../terminal/progress.js';
import { type ArchiveFile, logPathOf, type PartPlan, sha256Of } from '../manifest.js';
import { readPartFiles } from '../part-files.js';
import type { ArchiveRun } from '../run.js';
import { buildPart, type BuiltPart } from './build-part.js';
import { checkMovedCalls } from './check-moved-calls.js';
import { PartComparer } from './compare-part.js';
import type { Destination } from './destination.js';
import { planPart } from './plan-part.js';
import { storeLeaves } from './store-leaves.js';

/** A part that the archive holds, and that has been compared with the log and the database. */
export interface SecuredPart {
  part: PartPlan;
  /** Its files by path, as the archive gave them back. */
  files: ReadonlyMap<string, Buffer>;
}

function listingOf(
  part: PartPlan,
  files: ReadonlyMap<string, Buffer>,
  rowCounts: Map<string, number>,
): ArchiveFile[] {
  return [...files].map(([path, bytes]) => ({
    path,
    part: part.number,
    from: part.from,
    to: part.to,
    count: path === logPathOf(part) ? part.end - part.start : (rowCounts.get(path) ?? 0),
    bytes: bytes.length,
    sha256: sha256Of(bytes),
  }));
}

/** A part whose files are being made from the database. */
interface Draft {
  part: PartPlan;
  previous: PartPlan | undefined;
  building: Promise<BuiltPart>;
  /** It is told how many records have been read. */
  onProgress?: (records: number) => void;
}

/** Gets the parts of one run safely into the archive, in order. */
export class PartSecurer {
  /** The next new part is built while the one before it is checked, stored and deleted. Building only reads. */
  private nextDraft: Draft | undefined;
  private readonly comparer = new PartComparer();

  constructor(
    private readonly run: ArchiveRun,
    private readonly destination: Destination,
    private readonly before: string,
  ) {}

  /** Reads a part that the manifest lists. One that this database does not know yet is compared with it. */
  async secureListed(part: PartPlan): Promise<SecuredPart> {
    const { store, contents } = this.destination;
    const files = await readPartFiles(store, contents, part);
    if (part.number > this.run.cut.parts)
      await this.compareWithDatabase(await this.draftAgain(part, contents.parts[part.number - 2]), () =>
        Promise.resolve(files),
      );
    return { part, files };
  }

  /**
   * Adds the next part to the archive. It is verified before it is stored, so that a fault in the database cannot get
   * into the archive, and the stored files must then read back byte for byte. If an earlier run stored some of its
   * files, those are verified and kept.
   */
  async secureNew(): Promise<SecuredPart> {
    const { store, contents } = this.destination;
    const { unfinished } = contents;
    const previous = contents.parts.at(-1);
    // A part's export is stored first, so without it the earlier run has stored nothing.
    const begun = unfinished && (await store.read(logPathOf(unfinished))) ? unfinished : null;
    const draft =
      this.nextDraft ?? (await (begun ? this.draftAgain(begun, previous) : this.draftAfter(previous)));
    const { part } = draft;

    const { files, listing } = await this.compareWithDatabase(draft, async (built) => {
      // Planning searches this part's records, so it must be over before they are deleted.
      this.nextDraft = part.to < this.before ? await this.draftAfter(part) : undefined;
      return begun ? new Map([...built, ...(await this.destination.readUnlisted(begun))]) : built;
    });
    await this.destination.addPart(part, files, listing);
    return { part, files };
  }

  /**
   * A part can end where the log does, and its export then verifies only under a checkpoint of that very size. So the
   * plan and the files rest on one head, however the log grows meanwhile.
   */
  private async draftAfter(previous: PartPlan | undefined): Promise<Draft> {
    const head = await this.run.readHead();
    return this.draft(head, await planPart(this.run, head, previous, this.before), previous);
  }

  /** For a part whose export is stored already. That export is kept, so the new one may have any head. */
  private async draftAgain(part: PartPlan, previous: PartPlan | undefined): Promise<Draft> {
    return this.draft(await this.run.readHead(), part, previous);
  }

  private draft(head: SignedTree, part: PartPlan, previous: PartPlan | undefined): Draft {
    const building = buildPart(this.run, head, part, previous, (records) => draft.onProgress?.(records));
    // A failure is thrown when the part's turn comes.
    building.catch(() => undefined);
    const draft: Draft = { part, previous, building };
    return draft;
  }

  /**
   * Compares a part with the log and the database, and packs its leaves. `chooseFiles` is given the files as they would
   * be written now, and returns the ones to check.
   */
  private async compareWithDatabase(
    draft: Draft,
    chooseFiles: (built: Map<string, Buffer>) => Promise<Map<string, Buffer>>,
  ): Promise<{ files: Map<string, Buffer>; listing: ArchiveFile[] }> {
    const { part, previous } = draft;
    const size = part.end - part.start;
    const progress = showProgress(`Part ${part.number}`, 2 * size);
    try {
      draft.onProgress = (done) => progress.update(done);
      const { rows: inDatabase, beaconChains, leaves, ...built } = await draft.building;
      progress.update(size);
      const files = await chooseFiles(built.files);
      const isListed = part.number <= this.destination.contents.parts.length;
      const { rowCounts, movedCalls } = await this.comparer.compare(
        { part, previous, files, isListed, inDatabase, beaconChains },
        (done) => progress.update(size + done),
      );
      await checkMovedCalls(this.run.read, { part, isListed }, movedCalls);
      await storeLeaves(this.run, part, leaves);
      return { files, listing: listingOf(part, files, rowCounts) };
    } finally {
      progress.stop();
    }
  }
}
