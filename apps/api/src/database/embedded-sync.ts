import { closeSync, fstatSync, fsyncSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Extension } from '@electric-sql/pglite';

/** The parts of Emscripten's file system for Node that are used here. */
interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
  /** Turns an error of Node's into an `errno` for PostgreSQL. */
  tryFSOperation: (operation: () => void) => void;
}

function sync(descriptor: number): void {
  // Windows cannot sync a directory.
  if (process.platform !== 'win32' || !fstatSync(descriptor).isDirectory()) fsyncSync(descriptor);
}

export function syncPath(path: string): void {
  const descriptor = openSync(path, process.platform === 'win32' ? 'r+' : 'r');
  try {
    sync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function syncTree(folder: string): void {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) syncPath(join(folder, name));
  syncPath(folder);
}

function addFsync(module: unknown): void {
  const { NODEFS: files } = module as { NODEFS: NodeFileSystem };
  files.stream_ops.fsync = ({ nfd }) => {
    files.tryFSOperation(() => sync(nfd));
    return 0;
  };
}

/** Without this, PGlite reports success for PostgreSQL's `fsync` and does nothing. */
export const realFsync: Extension = {
  name: 'real-fsync',
  setup: (_, options: { preRun?: unknown[] }) =>
    Promise.resolve({ emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), addFsync] } }),
};
