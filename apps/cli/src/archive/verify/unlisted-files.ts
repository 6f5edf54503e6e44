import type { Failure } from '#audit-log';
import { isPathOfPart, type Manifest, MANIFEST_PATH } from '../manifest.js';

/** A query engine reads every file in a folder, so a file that the manifest does not list would change its sums. */
export function findUnlistedFiles(
  { files, unfinished }: Manifest,
  paths: readonly string[],
): { failures: Failure[]; notes: string[] } {
  const listed = new Set([MANIFEST_PATH, ...files.map(({ path }) => path)]);
  const isUnfinished = (path: string): boolean => (unfinished ? isPathOfPart(path, unfinished) : false);
  const unlisted = paths.filter((path) => !listed.has(path));
  const begun = unlisted.filter(isUnfinished);
  const message = 'The manifest does not list it. It was added or copied there, and a query would read it.';
  return {
    failures: unlisted
      .filter((path) => !isUnfinished(path))
      .map((file) => ({ index: null, roundId: null, file, message })),
    notes:
      begun.length === 0
        ? []
        : [
            `The files of a part that a run has begun to store, and that the next run finishes: ${begun.join(', ')}. ` +
              'A query reads them, but the totals here leave them out.',
          ],
  };
}
