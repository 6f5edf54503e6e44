import type { Prisma } from './database.js';
import type { Query } from './query.js';

/** How much of history `baccarat archive` has moved out of the database. */
export interface ArchiveState {
  /** The cut. It moves forward before anything is deleted, and back only after everything is restored. */
  archivedBefore: Date | null;
  /** The database has every record of the log from this index on. It is the last one logged before the cut. */
  firstIndex: number;
  /** How many of the archive's parts have been compared with this database. */
  parts: number;
  /** The digest of those parts' files, or null if there are none. */
  digest: string | null;
  /** This rises whenever the cut moves. If it is the same before and after a read, the read missed no row. */
  generation: number;
}

const SELECT_STATE = 'SELECT "archivedBefore", "firstIndex"::float8, parts, digest, generation FROM archive';

/** Read it from the same server as the rows that it is about. */
export async function readArchiveState(source: Query | Prisma): Promise<ArchiveState> {
  const [state] = await ('$queryRawUnsafe' in source
    ? source.$queryRawUnsafe<ArchiveState[]>(SELECT_STATE)
    : source<ArchiveState>(SELECT_STATE));
  if (!state) throw new Error('The table archive has lost its row.');
  return state;
}
