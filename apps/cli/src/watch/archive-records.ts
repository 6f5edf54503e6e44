import { readManifest } from '../archive/manifest-file.js';
import { logPathOf, type Manifest, MANIFEST_PATH, type PartPlan } from '../archive/manifest.js';
import { DamagedFile, readListedFile } from '../archive/part-files.js';
import { type ArchivedEntry, readRange } from '../archive/read-range.js';
import type { ArchiveStore } from '../archive/store/archive-store.js';

interface OpenFile {
  path: string;
  /** The index of the record that `entries` yields next. */
  next: number;
  end: number;
  entries: AsyncGenerator<ArchivedEntry, void>;
}

/**
 * Reads records from the log files of an archive, and holds one file at a time. It checks no signature, because the
 * watcher proves every record against the service's checkpoint. An error names the file that is at fault.
 */
export class ArchiveRecords {
  private manifest: Manifest | undefined;
  private file: OpenFile | undefined;

  constructor(private readonly store: ArchiveStore) {}

  /** Returns whether the file that is open goes on with this record. */
  continuesAt(index: number): boolean {
    return this.file?.next === index;
  }

  /** Returns from one to `limit` records, which all come from the file at `path`. */
  async read(start: number, limit: number): Promise<{ path: string; records: unknown[] }> {
    if (!this.continuesAt(start)) await this.closeFile();
    const file = (this.file ??= await this.openFile(start));
    const records: unknown[] = [];
    try {
      for (; records.length < limit && file.next < file.end; file.next++)
        records.push(((await file.entries.next()).value as ArchivedEntry).record);
    } catch (error) {
      await this.closeFile();
      throw error;
    }
    if (file.next === file.end) await this.closeFile();
    return { path: file.path, records };
  }

  private async closeFile(): Promise<void> {
    await this.file?.entries.return();
    this.file = undefined;
  }

  private async openFile(index: number): Promise<OpenFile> {
    const findPart = (): PartPlan | undefined =>
      this.manifest?.parts.find(({ start, end }) => start <= index && index < end);
    // A part is listed before the service refuses its records. So if the cut has moved on, the manifest has too.
    if (!findPart()) this.manifest = (await readManifest(this.store))?.manifest;
    if (!this.manifest) throw new DamagedFile(MANIFEST_PATH, 'is missing.');
    const part = findPart();
    const listed = part && this.manifest.files.find(({ path }) => path === logPathOf(part));
    if (!listed) {
      throw new DamagedFile(
        MANIFEST_PATH,
        'lists no file with that record. Either this copy is out of date, or the house withholds the record.',
      );
    }
    const entries = readRange(part, await readListedFile(this.store, listed), index);
    return { path: listed.path, next: index, end: part.end, entries };
  }
}
