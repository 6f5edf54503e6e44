// What manifest.json holds, and how the archive's files are named. The format is permanent: see docs/archive-format.md.
import { hash } from 'node:crypto';
import { canonicalJson } from '#audit-log';

export const ARCHIVE_FORMAT = 'baccarat-archive';
export const ARCHIVE_VERSION = 1;
export const MANIFEST_PATH = 'manifest.json';

/** The folder of each table whose rows are archived. A table comes after those that its foreign keys refer to. */
export const TABLE_FOLDERS = {
  round: 'rounds',
  bet: 'bets',
  settlement: 'settlements',
  ledger_entry: 'ledger',
  wallet_transaction: 'wallet-transactions',
} as const;

export type ArchivedTable = keyof typeof TABLE_FOLDERS;
export const ARCHIVED_TABLES = Object.keys(TABLE_FOLDERS) as ArchivedTable[];

/** A part is one period of history: an export of the log, and the rows that its records make final. */
export interface PartPlan {
  /** Parts are numbered from 1. */
  number: number;
  /** The `to` of the part before, or null for the first. */
  from: string | null;
  to: string;
  /** The range of the part's export. It overlaps those of its neighbours. */
  start: number;
  end: number;
  /** The tree hash of the log's first `end` records, in base64. */
  root: string;
  /** The key that verifies the part's export alone. */
  verifierKey: string;
}

export interface ArchiveFile {
  path: string;
  /** The number of its part, whose period it repeats. */
  part: number;
  from: string | null;
  to: string;
  /** The rows of a Parquet file, or the records in the range of an export. */
  count: number;
  bytes: number;
  sha256: string;
}

export interface Manifest {
  format: typeof ARCHIVE_FORMAT;
  version: typeof ARCHIVE_VERSION;
  /** The log's newest checkpoint when the manifest was written. */
  checkpoint: string;
  /** The hashes that cover the records from the last part's `end` up to the checkpoint's size. */
  after: string[];
  parts: PartPlan[];
  /** In the order of their parts. */
  files: ArchiveFile[];
  /** The part that a run has begun to store. Its files may exist, although they are not listed yet. */
  unfinished: PartPlan | null;
  /** By the key of `checkpoint`, over all other fields. */
  signature: string;
}

const nameOfPart = (number: number): string => `part-${String(number).padStart(8, '0')}`;

export const dayOf = (time: string): string => time.slice(0, 'YYYY-MM-DD'.length);

/** A part's export is filed under the day in which its period ends. No record of the period is from an earlier day. */
export function logPathOf({ number, to }: Pick<PartPlan, 'number' | 'to'>): string {
  return `log/day=${dayOf(new Date(Date.parse(to) - 1).toISOString())}/${nameOfPart(number)}.ndjson.gz`;
}

export const rowsPathOf = (table: ArchivedTable, day: string, partNumber: number): string =>
  `${TABLE_FOLDERS[table]}/day=${day}/${nameOfPart(partNumber)}.parquet`;

/** Returns undefined for a file that holds no rows. */
export const tableOfPath = (path: string): ArchivedTable | undefined =>
  ARCHIVED_TABLES.find((table) => path.startsWith(`${TABLE_FOLDERS[table]}/`));

/** Whether a file of this part could have this path. Only such paths are read, so that none leads out of the archive. */
export function isPathOfPart(path: string, part: PartPlan): boolean {
  const table = tableOfPath(path);
  if (!table) return path === logPathOf(part);
  const day = /\/day=(\d{4}-\d\d-\d\d)\//.exec(path)?.[1];
  return day !== undefined && path === rowsPathOf(table, day, part.number);
}

export const sha256Of = (bytes: Buffer): string => hash('sha256', bytes);

/** Returns the digest by which the log names the first `count` parts and their files. It is null for none. */
export function digestOfParts(
  { parts, files }: Pick<Manifest, 'parts' | 'files'>,
  count: number,
): string | null {
  if (count === 0) return null;
  return hash(
    'sha256',
    canonicalJson({ parts: parts.slice(0, count), files: files.filter(({ part }) => part <= count) }),
  );
}
