import type { Query } from '#api/database/query';
import { quoted, throwViolation } from '#audit-log';
import type { LoggedFact, LogRecord } from '#casino';
import { digestOfParts, type Manifest } from '../archive/manifest.js';

/** What the table `archive` says. `CutCheck` compares it with the log. */
export interface StoredCut {
  before: string | null;
  firstIndex: number;
  parts: number;
  digest: string | null;
}

const NEVER_ARCHIVED: StoredCut = { before: null, firstIndex: 0, parts: 0, digest: null };

/** Throws a `Violation` if the row is missing, or cannot be that of a log of this size. */
export async function readCut(
  query: Query,
  tables: ReadonlySet<string>,
  logSize: number,
): Promise<StoredCut> {
  if (!tables.has('archive')) return NEVER_ARCHIVED;
  const rows = await query<StoredCut>(
    'SELECT "archivedBefore" AS before, "firstIndex", parts, digest FROM archive',
  );
  const [cut] = rows;
  if (!cut || rows.length > 1) throwViolation(`The table archive has ${rows.length} rows; expected 1.`);
  if (cut.before !== null && Number.isNaN(Date.parse(cut.before)))
    throwViolation(`The row of archive has archivedBefore ${quoted(cut.before)}, which is not a time.`);
  if (cut.firstIndex < 0 || cut.firstIndex > Math.max(logSize - 1, 0))
    throwViolation(
      `The row of archive has firstIndex ${cut.firstIndex}, but the log has ${logSize} records.`,
    );
  return cut;
}

/** The row in `archive` excuses what is missing from the database, so it must be exactly what the log says. */
export class CutCheck {
  /** Whether the newest move of the cut still waits in the journal. */
  isUnsigned = false;
  private logged: Omit<StoredCut, 'firstIndex'> = NEVER_ARCHIVED;
  private lastIndexBeforeCut = 0;
  /** If the clock was set back during the run, records were logged before the cut after the run chose `firstIndex`. */
  private wasClockSetBack = false;

  constructor(private readonly cut: StoredCut) {}

  /** Takes the replayed records in the order of the log, and then the journal's facts, which have no index. */
  add(index: number | null, record: LoggedFact): void {
    const before = this.cut.before ?? '';
    if (index !== null && (record as LogRecord).loggedAt < before) this.lastIndexBeforeCut = index;
    if (record.type !== 'history-archived' && record.type !== 'history-restored') return;
    this.logged = record;
    this.isUnsigned = index === null;
    this.wasClockSetBack = record.at < before || index === this.lastIndexBeforeCut;
  }

  findFaults(): string[] {
    const { cut, logged, lastIndexBeforeCut: last } = this;
    // A lower index excuses fewer records, so it hides nothing.
    const firstIndex = this.wasClockSetBack ? Math.min(cut.firstIndex, last) : last;
    const columns = {
      archivedBefore: [cut.before, logged.before],
      parts: [cut.parts, logged.parts],
      digest: [cut.digest, logged.digest],
      firstIndex: [cut.firstIndex, firstIndex],
    };
    return Object.entries(columns)
      .filter(([, [found, expected]]) => found !== expected)
      .map(
        ([column, [found, expected]]) =>
          `The row of archive has ${column} ${quoted(found)}; the log gives ${quoted(expected)}.`,
      );
  }
}

/** Returns why this is not the archive to which the database's history was moved, if it is not. */
export function findManifestFault(
  manifest: Manifest,
  { before, parts, digest }: StoredCut,
): string | undefined {
  if (manifest.parts.length < parts)
    return `The archive has ${manifest.parts.length} parts, but the database's history was moved to ${parts}.`;
  const found = digestOfParts(manifest, parts);
  if (found !== digest)
    return `The archive's first ${parts} parts have the digest ${quoted(found)}, but the database names ${quoted(digest)}.`;
  const isCovered = before === null || before <= (manifest.parts[parts - 1]?.to ?? '');
  return isCovered ? undefined : `The archive's first ${parts} parts end before the cut, ${before}.`;
}
