import { unavailable } from '#casino';
import { ArchiveCut } from '../database/archive-cut.js';
import { readArchiveState } from '../database/archive-state.js';
import type { Prisma } from '../database/database.js';

/**
 * Passes on the lines of a download that needs history from `from` on, or all of it. It throws, and so breaks the
 * download, in place of passing on lines that may lack archived records. A cut that stays before `from` does no harm.
 * A CSV file needs none of this, because each of its pages is read by `readAtCut`, and says which cut it is for.
 */
export async function* breakIfArchived(
  prisma: Prisma,
  from: Date | undefined,
  lines: AsyncIterable<string>,
): AsyncGenerator<string> {
  const readGeneration = async (): Promise<number> => {
    const { archivedBefore, generation } = await readArchiveState(prisma);
    if (archivedBefore && (!from || from < archivedBefore))
      throw new ArchiveCut(archivedBefore).refusal('Archiving has overtaken this download.');
    return generation;
  };
  let generation = await readGeneration();
  for await (const text of lines) {
    // In two moves the cut can have passed `from` and come back.
    if ((await readGeneration()) > generation + 1)
      throw unavailable('Archiving may have overtaken this download. Ask again.');
    yield text;
    // Moves that were made while a slow client took those lines cannot have harmed a read, so they must not count.
    generation = await readGeneration();
  }
}
