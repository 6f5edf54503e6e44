import { Refusal, unavailable } from '#casino';
import { type ArchiveState, readArchiveState } from './archive-state.js';
import type { Prisma } from './database.js';
import { isOutage } from './errors.js';
import { findTimeInId } from './ids.js';

type Time = Date | string | null | undefined;

/** Says what is archived. It goes by time alone, so an old row that is still in the database makes no difference. */
export class ArchiveCut {
  /** The time as responses show it. */
  readonly archivedBefore: string | null;

  constructor(readonly time: Date | null) {
    this.archivedBefore = time?.toISOString() ?? null;
  }

  covers(time: Time): boolean {
    return this.time !== null && time !== null && time !== undefined && new Date(time) < this.time;
  }

  coversId(id: string): boolean {
    return this.covers(findTimeInId(id));
  }

  /** `cause` is a sentence that says what reaches into the archive. */
  refusal(cause: string): Refusal {
    const { archivedBefore } = this;
    const advice = `History before ${archivedBefore} is in the archive. Ask the house for it.`;
    return new Refusal('archived', `${cause} ${advice}`, { archivedBefore: archivedBefore ?? undefined });
  }

  /** Returns the start of a period, which is the cut by default. Refuses a period that reaches into the archive. */
  startOf({ from, to }: { from?: Date; to?: Date }): Date | undefined {
    if (this.covers(from)) throw this.refusal('The period starts too early.');
    if (!from && to && this.time && to <= this.time) throw this.refusal('The period ends too early.');
    return from ?? this.time ?? undefined;
  }

  checkCursor(time: Time): void {
    if (this.covers(time)) throw this.refusal('The cursor points into the archive.');
  }
}

const MAX_ATTEMPTS = 5;

const lastStates = new WeakMap<Prisma, Pick<ArchiveState, 'archivedBefore' | 'generation'>>();

/**
 * Runs a read of `prisma`'s server under the cut, and runs it again if the cut has moved. The cut moves before any row
 * goes, so a result that this returns lacks nothing. The state that the last read ended with serves as the state before
 * this one, which leaves one small query.
 */
export async function readAtCut<Result>(
  prisma: Prisma,
  read: (cut: ArchiveCut) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const before = lastStates.get(prisma) ?? { archivedBefore: null, generation: 0 };
    const result = read(new ArchiveCut(before.archivedBefore));
    // A refusal can be as outdated as a result, and a read can fail because rows went between its statements.
    await result.catch((error: unknown) => {
      if (isOutage(error)) throw error;
    });
    const after = await readArchiveState(prisma);
    lastStates.set(prisma, after);
    // A restored database can use a generation again.
    const isSameTime = after.archivedBefore?.getTime() === before.archivedBefore?.getTime();
    if (after.generation === before.generation && isSameTime) return result;
  }
  throw unavailable('History kept being archived or restored during this read.');
}
