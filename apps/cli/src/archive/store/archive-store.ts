import { quoted } from '#audit-log';

/** The files of one archive. Paths have slashes. Every error names the archive, the path and the cause. */
export interface ArchiveStore {
  readonly url: string;
  /** Returns undefined if there is no such file. */
  read(path: string): Promise<Buffer | undefined>;
  /** Returns the sorted paths of all files that are not hidden. */
  list(): Promise<string[]>;
  /** Stores a new file atomically and durably. Returns false, and changes nothing, if the path exists. */
  add(path: string, bytes: Buffer): Promise<boolean>;
  /** Stores a file atomically and durably. Throws unless the file holds `expected`, or is missing if that is undefined. */
  replace(path: string, bytes: Buffer, expected: Buffer | undefined): Promise<void>;
  close(): void;
}

export const CHANGED_MEANWHILE = 'another run has changed it. Run the command again.';

export const isHidden = (name: string): boolean => name.startsWith('.');

export const isSameContent = (one: Buffer | undefined, other: Buffer | undefined): boolean =>
  one && other ? one.equals(other) : one === other;

/** Throws for a path that could lead out of the archive on any system, or to a store's own hidden files. */
export function checkPath(path: string): string {
  if (/[\\:\p{Cc}]/u.test(path) || path.split('/').some((name) => name === '' || isHidden(name))) {
    throw new Error(`${quoted(path)} is not a path inside an archive.`);
  }
  return path;
}

/** Runs `work`, and puts the action and the archive's URL before the cause of any error. */
export async function explainingFailure<Result>(
  action: string,
  url: string,
  causeOf: (error: Error) => string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`Cannot ${action} in the archive ${url}: ${causeOf(error as Error)}`, { cause: error });
  }
}
