import { parsed } from '#audit-log';
import { linesOf } from '#audit-log/verify/split-lines';
import { textOfLogFile } from '../archive/log-file.js';
import { readManifest } from '../archive/manifest-file.js';
import { logPathOf, type Manifest, MANIFEST_PATH, type PartPlan } from '../archive/manifest.js';
import { DamagedFile, readListedFile } from '../archive/part-files.js';
import type { ArchiveStore } from '../archive/store/archive-store.js';

interface OpenFile {
  path: string;
  /** The index of the record that `records` yields next. */
  next: number;
  end: number;
  records: AsyncGenerator<unknown, void>;
}

/** Yields the records of a part's log file from `start` on, and leaves out its header and its context. */
async function* recordsFrom(bytes: Buffer, start: number): AsyncGenerator<unknown, void> {
  let next = start;
  for await (const lines of linesOf(textOfLogFile(bytes))) {
    for (const { number, text } of lines) {
      if (number === 1) continue;
      const { index, record, proof } = Object(parsed(text)) as Record<string, unknown>;
      if (typeof index !== 'number' || typeof record !== 'object')
        throw new Error(`Line ${number} is not a record.`);
      if (proof !== undefined || index < start) continue;
      if (index !== next) throw new Error(`Line ${number} has record ${index} in place of ${next}.`);
      next++;
      yield record;
    }
  }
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
      for (; records.length < limit && file.next < file.end; file.next++) {
        const { done, value } = await file.records.next();
        if (done) throw new Error(`It ends before record ${file.next}.`);
        records.push(value);
      }
    } catch (error) {
      await this.closeFile();
      throw new DamagedFile(file.path, `was changed or damaged. ${(error as Error).message}`);
    }
    if (file.next === file.end) await this.closeFile();
    return { path: file.path, records };
  }

  private async closeFile(): Promise<void> {
    await this.file?.records.return();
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
    const records = recordsFrom(await readListedFile(this.store, listed), index);
    return { path: listed.path, next: index, end: part.end, records };
  }
}
