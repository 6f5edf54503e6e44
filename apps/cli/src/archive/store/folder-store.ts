import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import {
  type ArchiveStore,
  CHANGED_MEANWHILE,
  checkPath,
  explainingFailure,
  isHidden,
  isSameContent,
} from './archive-store.js';

const LOCK_NAME = '.baccarat-lock';
const TEMPORARY_PREFIX = '.baccarat-partial-';
/** After this long, the lock of a killed writer is taken over. */
const STALE_LOCK_MS = 2000;
const LOCK_RETRY_MS = 50;
const MAX_LOCK_WAIT_MS = 120_000;
/** The top folder of a Linux disk holds this one, which only root can read. */
const LOST_AND_FOUND = 'lost+found';

const OTHER_WRITER = 'another run is writing to this folder.';
const FILE_FOR_FOLDER = 'a file stands where a folder should be.';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full. Make room, and run the command again.',
  EDQUOT: 'the disk quota is used up. Make room, and run the command again.',
  EFBIG: 'the file is larger than this system allows.',
  EROFS: 'the disk is read-only.',
  EACCES: 'permission is denied.',
  EPERM: 'permission is denied.',
  ENOTDIR: FILE_FOR_FOLDER,
  EEXIST: FILE_FOR_FOLDER,
  EISDIR: 'it is a folder, not a file.',
  ELOCKED: OTHER_WRITER,
};

// Node ignores this signal, so that a write past the limit on a file's size fails with an error. proper-lockfile
// would end the process without a word, unless there is another listener.
process.on('SIGXFSZ', () => undefined);

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';
const causeOf = (error: Error): string => CAUSES[codeOf(error)] ?? error.message;

function undefinedIfMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error;
  return undefined;
}

/** Makes the entries of `folder` durable, and those of each folder above it as far as `top`. */
async function syncFolders(folder: string, top: string): Promise<void> {
  // Windows cannot flush a folder.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
  if (folder !== top) await syncFolders(dirname(folder), top);
}

async function listFiles(folder: string, prefix: string): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of (await readdir(folder, { withFileTypes: true }).catch(undefinedIfMissing)) ?? []) {
    if (isHidden(entry.name) || entry.name === LOST_AND_FOUND) continue;
    const file = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(file).catch(undefinedIfMissing) : entry;
    if (target?.isDirectory()) {
      for (const path of await listFiles(file, `${prefix}${entry.name}/`)) paths.push(path);
    } else paths.push(prefix + entry.name);
  }
  return paths;
}

/** An archive in a folder. Reading writes nothing, so it works on a read-only disk. */
export class FolderStore implements ArchiveStore {
  private readonly root: string;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    readonly url: string,
    folder: string,
  ) {
    this.root = resolve(folder);
  }

  read(path: string): Promise<Buffer | undefined> {
    return explainingFailure(`read ${path}`, this.url, causeOf, () =>
      readFile(this.fileOf(path)).catch(undefinedIfMissing),
    );
  }

  list(): Promise<string[]> {
    return explainingFailure('list the files', this.url, causeOf, async () =>
      (await listFiles(this.root, '')).sort(),
    );
  }

  add(path: string, bytes: Buffer): Promise<boolean> {
    return this.write(path, (file) =>
      this.storeIf(file, bytes, async () => !(await stat(file).catch(undefinedIfMissing))),
    );
  }

  replace(path: string, bytes: Buffer, expected: Buffer | undefined): Promise<void> {
    return this.write(path, async (file) => {
      const holdsExpected = async (): Promise<boolean> =>
        isSameContent(await readFile(file).catch(undefinedIfMissing), expected);
      if (!(await this.storeIf(file, bytes, holdsExpected))) throw new Error(CHANGED_MEANWHILE);
    });
  }

  close(): void {
    // Nothing stays open between calls.
  }

  private fileOf(path: string): string {
    return join(this.root, checkPath(path));
  }

  /** Runs `work` after this store's earlier writes, and under the folder's lock. */
  private write<Result>(path: string, work: (file: string) => Promise<Result>): Promise<Result> {
    const earlier = this.lastWrite;
    const result = explainingFailure(`write ${path}`, this.url, causeOf, async () => {
      await earlier;
      const file = this.fileOf(path);
      const firstCreated = await mkdir(this.root, { recursive: true });
      if (firstCreated) await syncFolders(this.root, dirname(firstCreated));
      const unlock = await this.lock();
      try {
        const outcome = await work(file);
        // A file that was there already is flushed too, because its writer may have been killed before this step.
        await syncFolders(dirname(file), this.root);
        return outcome;
      } finally {
        // This fails only if the lock was taken over, or will be.
        await unlock().catch(() => undefined);
      }
    });
    this.lastWrite = result.catch(() => undefined);
    return result;
  }

  /** The library's own retries would also wait out a full disk or a denied permission. */
  private async lock(): Promise<() => Promise<void>> {
    const deadlineMs = performance.now() + MAX_LOCK_WAIT_MS;
    for (;;) {
      try {
        return await lockfile.lock(this.root, {
          lockfilePath: join(this.root, LOCK_NAME),
          stale: STALE_LOCK_MS,
          // `storeIf` is safe without the lock.
          onCompromised: () => undefined,
        });
      } catch (error) {
        if (codeOf(error) !== 'ELOCKED' || performance.now() > deadlineMs) throw error;
        await sleep(LOCK_RETRY_MS);
      }
    }
  }

  /**
   * Stores the file if `isAllowed` holds, as one atomic step. The lock alone cannot ensure that, because a writer
   * that stalls loses it unawares. So each writer creates its temporary file, deletes all others, checks, and
   * renames, in that order. Of two writers that overlap, one either sees the other's file or has nothing left to
   * rename. The same step clears what a killed run left.
   */
  private async storeIf(file: string, bytes: Buffer, isAllowed: () => Promise<boolean>): Promise<boolean> {
    const ownName = TEMPORARY_PREFIX + randomUUID();
    const temporary = join(this.root, ownName);
    try {
      await writeFile(temporary, '', { flag: 'wx' });
      for (const name of await readdir(this.root)) {
        if (name.startsWith(TEMPORARY_PREFIX) && name !== ownName)
          await rm(join(this.root, name), { force: true });
      }
      if (!(await isAllowed())) return false;
      await mkdir(dirname(file), { recursive: true });
      try {
        // This flag does not create the file again if another writer has deleted it.
        await writeFile(temporary, bytes, { flag: 'r+', flush: true });
        await rename(temporary, file);
      } catch (error) {
        throw codeOf(error) === 'ENOENT' ? new Error(OTHER_WRITER, { cause: error }) : error;
      }
      return true;
    } finally {
      await rm(temporary, { force: true });
    }
  }
}
