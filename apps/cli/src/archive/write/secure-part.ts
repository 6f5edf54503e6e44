import { showProgress } from '../../terminal/progress.js';
import { type ArchiveFile, logPathOf, type PartPlan, sha256Of } from '../manifest.js';
import { readPartFiles } from '../part-files.js';
import type { ArchiveRun } from '../run.js';
import { buildPart } from './build-part.js';
import { checkPart } from './check-part.js';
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

/**
 * Compares a part with the log and the database, and packs its leaves. `chooseFiles` is given the files as they would be
 * written now, and returns the ones to check.
 */
async function compareWithDatabase(
  run: ArchiveRun,
  part: PartPlan,
  previous: PartPlan | undefined,
  chooseFiles: (built: Map<string, Buffer>) => Promise<Map<string, Buffer>>,
): Promise<{ files: Map<string, Buffer>; listing: ArchiveFile[] }> {
  const size = part.end - part.start;
  const progress = showProgress(`Part ${part.number}`, 2 * size);
  try {
    const built = await buildPart(run, await run.readHead(), part, previous, (done) => progress.update(done));
    const files = await chooseFiles(built.files);
    const toCheck = { part, previous, files, inDatabase: built.rows, beaconChains: built.beaconChains };
    const rowCounts = await checkPart(toCheck, (done) => progress.update(size + done));
    await storeLeaves(run, part, built.leaves);
    return { files, listing: listingOf(part, files, rowCounts) };
  } finally {
    progress.stop();
  }
}

/** Reads a part that the manifest lists. One that this database does not know yet is compared with it. */
export async function secureListedPart(
  run: ArchiveRun,
  { store, contents }: Destination,
  part: PartPlan,
): Promise<SecuredPart> {
  const files = await readPartFiles(store, contents, part);
  if (part.number > run.cut.parts)
    await compareWithDatabase(run, part, contents.parts[part.number - 2], () => Promise.resolve(files));
  return { part, files };
}

/**
 * Adds the next part to the archive. It is verified before it is stored, so that a fault in the database cannot get
 * into the archive, and the stored files must then read back byte for byte. If an earlier run stored some of its files,
 * those are verified and kept.
 */
export async function secureNewPart(
  run: ArchiveRun,
  destination: Destination,
  before: string,
): Promise<SecuredPart> {
  const { store, contents } = destination;
  const previous = contents.parts.at(-1);
  // A part's export is stored first, so without it the earlier run has stored nothing.
  const begun =
    contents.unfinished && (await store.read(logPathOf(contents.unfinished))) ? contents.unfinished : null;
  const part = begun ?? (await planPart(run, await run.readHead(), previous, before));

  const { files, listing } = await compareWithDatabase(run, part, previous, async (built) => {
    if (begun) for (const [path, bytes] of built) built.set(path, (await store.read(path)) ?? bytes);
    return built;
  });
  await destination.addPart(part, files, listing);
  return { part, files };
}
