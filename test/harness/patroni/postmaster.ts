// Patroni detaches PostgreSQL from itself, and each of PostgreSQL's processes leads a group of its own.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function readIfThere(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

export const lockFileOf = (dataFolder: string): string => join(dataFolder, 'postmaster.pid');

/** The id of the server that runs in this folder. The lock file can outlast it, and its id be given out again. */
export function postmasterOf(dataFolder: string): number | undefined {
  const id = Number.parseInt(readIfThere(lockFileOf(dataFolder)));
  return readIfThere(`/proc/${id}/cmdline`).includes(dataFolder) ? id : undefined;
}

export function childrenOf(parent: number): number[] {
  const isChild = (id: number): boolean => readIfThere(`/proc/${id}/status`).includes(`\nPPid:\t${parent}\n`);
  return readdirSync('/proc').map(Number).filter(Number.isInteger).filter(isChild);
}
