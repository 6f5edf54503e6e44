// A process holds a data folder by listening on a socket in the folder's `lock` directory. The system answers for a
// process that is suspended, and stops answering when it dies, so the lock lasts exactly as long as the process.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readdir, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Versions up to 0.2.0 hold the folder by touching an empty `lock` directory, and treat it as free after this long.
 * They take it over by removing it, which fails while it has a socket in it.
 */
const OLD_LOCK_STALE_MS = 8000;

/** Windows keeps its pipes outside the file system, so there an empty file stands for each. */
const IS_WINDOWS = process.platform === 'win32';

const MAX_SOCKET_PATH_BYTES = 100;

/** A path that is too long for a socket is given relative to its directory. */
function withAddress<Result>(directory: string, name: string, use: (address: string) => Result): Result {
  if (IS_WINDOWS) return use(`\\\\.\\pipe\\baccarat-${name}`);
  const path = join(directory, name);
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES) return use(path);
  const workingFolder = process.cwd();
  process.chdir(directory);
  try {
    return use(`./${name}`);
  } finally {
    process.chdir(workingFolder);
  }
}

async function isListening(directory: string, name: string): Promise<boolean> {
  const socket = withAddress(directory, name, (address) => connect(address));
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    // Any other error, such as a full backlog, does not show that the process has ended.
    return !['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes(String((error as NodeJS.ErrnoException).code));
  } finally {
    socket.destroy();
  }
}

/** Makes the directory. Returns false if an older version keeps touching it. */
async function enter(directory: string): Promise<boolean> {
  const deadline = performance.now() + OLD_LOCK_STALE_MS + 1500;
  while (performance.now() < deadline) {
    const isNew = (await mkdir(directory, { recursive: true })) !== undefined;
    if (isNew || (await readdir(directory)).length > 0) return true;
    if (Date.now() - (await stat(directory)).mtimeMs > OLD_LOCK_STALE_MS) return true;
    await sleep(250);
  }
  return false;
}

/** Returns the function that releases the lock, or null if another process holds it. */
export async function lockFolder(dataDir: string): Promise<(() => Promise<void>) | null> {
  const directory = join(dataDir, 'lock');
  if (!(await enter(directory))) return null;

  const ownName = randomBytes(8).toString('hex');
  const server = createServer((socket) => socket.destroy()).unref();
  withAddress(directory, ownName, (path) => server.listen({ path, exclusive: true }));
  await once(server, 'listening');
  if (IS_WINDOWS) await writeFile(join(directory, ownName), '');
  const unlock = async (): Promise<void> => {
    await rm(join(directory, ownName), { force: true });
    // This fails if another process has its socket there, and the directory must then stay.
    await rmdir(directory).catch(() => undefined);
    server.close();
  };

  // Each process listens before it looks. So of two that start together, at least one sees the other.
  for (const name of await readdir(directory)) {
    if (name === ownName) continue;
    if (await isListening(directory, name)) return unlock().then(() => null);
    await rm(join(directory, name), { force: true });
  }
  return unlock;
}
