// The audit routes answer by the archive's cut alone. Older records may still be in the database, with gaps.
import { Refusal, unavailable } from '#casino';
import { type ArchiveState, readArchiveState } from '../database/archive-state.js';
import type { Prisma } from '../database/database.js';
import { firstIdAt } from '../database/ids.js';

const ATTEMPTS = 3;

export const archived = (what: string, archivedBefore: Date): Refusal =>
  new Refusal('archived', `${what} History before ${archivedBefore.toISOString()} is in the archive.`);

/** Returns the start of a period, which is the cut if none is given. Refuses a period that starts before the cut. */
export function startOfPeriod(
  { from, to }: { from?: Date; to?: Date },
  { archivedBefore }: ArchiveState,
): Date | undefined {
  if (!archivedBefore) return from;
  if (from ? from < archivedBefore : to && to <= archivedBefore)
    throw archived('The period starts too early.', archivedBefore);
  return from ?? archivedBefore;
}

/** Runs `read` again if the cut moved meanwhile, because it may then have missed records or failed for lack of them. */
export async function readAtOneCut<Result>(
  prisma: Prisma,
  read: (cut: ArchiveState) => Promise<Result>,
): Promise<Result> {
  let cut = await readArchiveState(prisma);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [outcome] = await Promise.allSettled([read(cut)]);
    const { generation } = cut;
    cut = await readArchiveState(prisma);
    if (cut.generation !== generation) continue;
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }
  throw unavailable('History is being archived or restored at this moment. Ask again.');
}

/**
 * Passes on the lines of a download that needs history from `from` on, or all of it. It throws, and so breaks the
 * download, in place of passing on lines that may lack archived records. A cut that stays before `from` does no harm.
 */
export async function* breakIfArchived(
  prisma: Prisma,
  from: Date | undefined,
  lines: AsyncIterable<string>,
): AsyncGenerator<string> {
  const readGeneration = async (): Promise<number> => {
    const { archivedBefore, generation } = await readArchiveState(prisma);
    if (archivedBefore && (!from || from < archivedBefore))
      throw archived('The download was overtaken by archiving.', archivedBefore);
    return generation;
  };
  let generation = await readGeneration();
  for await (const text of lines) {
    // In two moves the cut can have passed `from` and come back.
    if ((await readGeneration()) > generation + 1)
      throw unavailable('The download was overtaken by archiving. Ask again.');
    yield text;
    generation = await readGeneration();
  }
}

/**
 * Refuses a round that finished before the cut. A round that is not found counts as archived if the time in its id is
 * before the cut.
 */
export function checkRoundIsKept(
  id: string,
  round: { finishedAt: Date | string | null } | null | undefined,
  archivedBefore: Date,
): void {
  const isArchived = round
    ? round.finishedAt !== null && new Date(round.finishedAt) < archivedBefore
    : id < firstIdAt(archivedBefore);
  if (isArchived) throw archived(`Round ${id} is too old.`, archivedBefore);
}
