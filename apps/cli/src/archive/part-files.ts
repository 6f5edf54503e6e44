import { Violation } from '#audit-log';
import { type ArchiveFile, type Manifest, type PartPlan, sha256Of } from './manifest.js';
import type { ArchiveStore } from './store/archive-store.js';

/** A file of the archive is missing, or is not what was written. The message starts with its path. */
export class DamagedFile extends Violation {
  constructor(
    readonly path: string,
    fault: string,
  ) {
    super(`${path} ${fault}`);
  }
}

/** Returns a file that the manifest lists. Throws `DamagedFile` if it is missing or has other contents. */
export async function readListedFile(store: ArchiveStore, file: ArchiveFile): Promise<Buffer> {
  const bytes = await store.read(file.path);
  if (!bytes) throw new DamagedFile(file.path, `is missing from the archive ${store.url}.`);
  const sha256 = sha256Of(bytes);
  if (sha256 !== file.sha256 || bytes.length !== file.bytes) {
    throw new DamagedFile(
      file.path,
      `was changed or damaged. It has ${bytes.length} bytes with the SHA-256 ${sha256}, ` +
        `but the manifest lists ${file.bytes} bytes with ${file.sha256}.`,
    );
  }
  return bytes;
}

/** Returns the listed files of a part by their paths, in the manifest's order. */
export async function readPartFiles(
  store: ArchiveStore,
  { files }: Pick<Manifest, 'files'>,
  { number }: Pick<PartPlan, 'number'>,
): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  for (const file of files)
    if (file.part === number) contents.set(file.path, await readListedFile(store, file));
  return contents;
}
