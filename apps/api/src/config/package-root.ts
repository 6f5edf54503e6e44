import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('The package has no package.json.');
  return findRoot(dirname(folder));
}

/** The root is searched for, because this file runs from `dist` in production and from the source under Jest. */
export const PACKAGE_ROOT = findRoot(dirname(fileURLToPath(import.meta.url)));
