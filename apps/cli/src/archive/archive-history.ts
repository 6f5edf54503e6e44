import { prepareTotalsForCut } from '#api/reports/totals/prepare-cut';
import { showProgress } from '../terminal/progress.js';
import { HistoryDeleter } from './delete/delete-history.js';
import { deleteLeftoverWalletCalls, deleteWalletCalls } from './delete/delete-wallet-calls.js';
import type { DeletedCounts } from './delete/deleting-scope.js';
import { freeSpace } from './delete/free-space.js';
import { findCut, partEndingFrom, readLoggedAt } from './find-cut.js';
import type { ArchiveFile } from './manifest.js';
import type { ArchiveRun } from './run.js';
import type { ArchiveStore } from './store/archive-store.js';
import { Destination } from './write/destination.js';
import { PartSecurer, type SecuredPart } from './write/secure-part.js';
import { waitUntilLogged } from './write/wait-for-writes.js';

export interface ArchiveOutcome {
  archivedBefore: string | null;
  added: ArchiveFile[];
  deleted: DeletedCounts;
}

/** Moves history before this time from the database to the archive, a part at a time. */
export async function archiveHistory(
  run: ArchiveRun,
  store: ArchiveStore,
  before: string,
): Promise<ArchiveOutcome> {
  const destination = await Destination.open(run, store);
  const knownFiles = destination.contents.files.length;
  const securer = new PartSecurer(run, destination, before);
  const deleter = new HistoryDeleter(run);
  const { counts } = deleter;

  async function deleteBeforeCut({ part, files }: SecuredPart): Promise<void> {
    const progress = showProgress(`Deleting part ${part.number}`, part.end - part.start);
    await deleter
      .deleteBeforeCut(part, (index) => progress.update(Math.max(index - part.start, 0)))
      .finally(() => progress.stop());
    counts.walletTransactions += await deleteWalletCalls(run, files);
  }

  // This also signs the record of a cut that an earlier run moved just before it stopped.
  await waitUntilLogged(run, before);

  // An earlier run may have been killed while it was deleting.
  const partAtCut =
    run.cut.before === null ? undefined : partEndingFrom(destination.contents, run.cut.before);
  if (partAtCut) await deleteBeforeCut(await securer.secureListed(partAtCut));

  const hasHistory = run.cut.before !== null || (await readLoggedAt(run, 0)) < before;
  while (hasHistory && (run.cut.before ?? '') < before) {
    const listed = destination.contents.parts.find(({ to }) => to > (run.cut.before ?? ''));
    const secured = await (listed ? securer.secureListed(listed) : securer.secureNew());
    const { part } = secured;
    const time = part.to < before ? part.to : before;
    await prepareTotalsForCut(run.storage.database, { before: new Date(time), end: part.end });
    await run.moveCut(await findCut(run, destination.contents, part, time, run.cut.firstIndex));
    await deleteBeforeCut(secured);
    console.error(`Part ${part.number} is verified, and history before ${time} is archived.`);
  }

  if (run.cut.before !== null)
    counts.walletTransactions += await deleteLeftoverWalletCalls(run, store, destination.contents);
  await destination.signWithCurrentKey();
  if (Object.values(counts).some((count) => count > 0)) await freeSpace(run.storage.database);
  return {
    archivedBefore: run.cut.before,
    added: destination.contents.files.slice(knownFiles),
    deleted: counts,
  };
}
