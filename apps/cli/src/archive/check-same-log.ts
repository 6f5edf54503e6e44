import { readHashes } from '#api/audit/merkle-proofs';
import { digestOfParts, type Manifest, type PartPlan } from './manifest.js';
import type { ArchiveRun } from './run.js';

/** Returns the tree hash of the database's first `size` records. */
export async function readRoot(run: ArchiveRun, size: number): Promise<string> {
  const [[root] = []] = await readHashes(run.log, [[{ start: 0, end: size }]]);
  return root as string;
}

/** Throws unless the archive has the very parts that the database's cut rests on. */
export function checkHasCutParts({ cut }: ArchiveRun, manifest: Manifest | undefined, url: string): void {
  if (cut.parts === 0 || (manifest && digestOfParts(manifest, cut.parts) === cut.digest)) return;
  const found = manifest ? 'has other files, or fewer' : 'has no manifest.json';
  throw new Error(
    `The history of this database before ${String(cut.before)} is in another archive: ${url} ${found}. ` +
      'Give that archive, or a whole copy of it.',
  );
}

/**
 * Throws unless the database's log starts with the archive's records. It goes by the Merkle tree, which stays the same
 * through a recovery and a change of the master key.
 */
export async function checkSameLog(run: ArchiveRun, part: PartPlan, url: string): Promise<void> {
  const { size } = await run.readHead();
  if (part.end <= size && (await readRoot(run, part.end)) === part.root) return;
  throw new Error(
    `${url} is the archive of another log: its first ${part.end} records are not those of this database. ` +
      'Either it belongs to another installation, or the database was restored from a backup that is older than them.',
  );
}
