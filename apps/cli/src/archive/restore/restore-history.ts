import { prepareTotalsForCut } from '#api/reports/totals/prepare-cut';
import { findSlicesCutBy } from '#api/reports/totals/slices';
import { checkHasCutParts } from '../check-same-log.js';
import { HistoryDeleter } from '../delete/delete-history.js';
import { deleteLeftoverWalletCalls } from '../delete/delete-wallet-calls.js';
import type { DeletedCounts } from '../delete/deleting-scope.js';
import { freeSpace } from '../delete/free-space.js';
import { findCut, partEndingFrom } from '../find-cut.js';
import { readManifest } from '../manifest-file.js';
import { logPathOf, type Manifest, type PartPlan } from '../manifest.js';
import type { ArchiveRun, Cut } from '../run.js';
import type { ArchiveStore } from '../store/archive-store.js';
import type { InsertedCounts } from './inserter.js';
import { PartReader } from './part-reader.js';
import { restoreParts } from './restore-parts.js';
import type { RestoringScope } from './restoring-scope.js';

const NO_CUT: Cut = { before: null, firstIndex: 0, parts: 0, digest: null };
const BEGINNING = new Date(0).toISOString();

export interface RestoreOutcome {
  archivedBefore: string | null;
  /** Undefined if there was nothing to do. */
  changes?: { inserted: InsertedCounts; deleted: DeletedCounts };
}

async function findScope(store: ArchiveStore, manifest: Manifest, since: string): Promise<RestoringScope> {
  const part = partEndingFrom(manifest, since) as PartPlan;
  const logFile = manifest.files.filter(({ path }) => path === logPathOf(part));
  const reader = await PartReader.open(store, manifest.parts, part, logFile);
  let firstIndex: number | undefined;
  for await (const { index, record } of reader.range()) {
    if (record.loggedAt >= since) break;
    firstIndex = index;
  }
  return firstIndex === undefined ? { since: BEGINNING, part, firstIndex: 0 } : { since, part, firstIndex };
}

/** Brings history from this time on back into the database. The cut moves once, when all of it is there. */
export async function restoreHistory(
  run: ArchiveRun,
  store: ArchiveStore,
  since: string,
): Promise<RestoreOutcome> {
  const { before } = run.cut;
  if (before === null || since >= before) return { archivedBefore: before };

  const stored = await readManifest(store);
  // The database's digest vouches for the parts and their files' hashes, so the manifest's signature is not needed.
  checkHasCutParts(run, stored?.manifest, store.url);
  const manifest = stored?.manifest as Manifest;
  const scope = await findScope(store, manifest, since);
  const present = { before, part: partEndingFrom(manifest, before) as PartPlan };
  // The reports' totals are split at every cut. That takes the rows of the whole slice, which is 15 minutes at most.
  const [slice] = await findSlicesCutBy(run.read, [Date.parse(scope.since)]);
  const widerScope = slice ? await findScope(store, manifest, new Date(slice.startMs).toISOString()) : scope;
  const inserted = await restoreParts(run, store, manifest, present, widerScope);

  const deleter = new HistoryDeleter(run);
  if (scope.since === BEGINNING) {
    await run.moveCut(NO_CUT);
  } else {
    await prepareTotalsForCut(run.storage.database, { before: new Date(since), end: scope.part.end });
    await run.moveCut(await findCut(run, manifest, scope.part, since, scope.firstIndex));
    // This removes the start of that slice again, and whatever a killed restore left before the cut.
    await deleter.deleteBeforeCut(scope.part);
    deleter.counts.walletTransactions += await deleteLeftoverWalletCalls(run, store, manifest);
  }
  // This also gives the planner statistics of the restored rows.
  await freeSpace(run.storage.database);
  return { archivedBefore: run.cut.before, changes: { inserted, deleted: deleter.counts } };
}
