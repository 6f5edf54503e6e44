import { type LogSource, NeedsArchive } from '#audit-log/watch/index';
import type { ArchiveStore } from '../archive/store/archive-store.js';
import { ArchiveRecords } from './archive-records.js';

/** Reads a log from its service, and from the archive those records that the service has moved there. */
export class LogWithArchive implements LogSource {
  archiveFile: string | undefined;
  private readonly archive: ArchiveRecords;
  private lastRead: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly service: LogSource,
    private readonly store: ArchiveStore,
  ) {
    this.archive = new ArchiveRecords(store);
  }

  checkpoint(): Promise<string> {
    return this.service.checkpoint();
  }

  consistency(oldSize: number, newSize: number): Promise<string[]> {
    return this.service.consistency(oldSize, newSize);
  }

  /** Reads take turns. If a page's proof fails to arrive, the watcher asks again while the first read still runs. */
  records(start: number, limit: number): Promise<unknown[]> {
    const read = this.lastRead.then(() => this.readRecords(start, limit));
    this.lastRead = read.catch(() => undefined);
    return read;
  }

  private async readRecords(start: number, limit: number): Promise<unknown[]> {
    this.archiveFile = undefined;
    if (!this.archive.continuesAt(start)) {
      try {
        return await this.service.records(start, limit);
      } catch (error) {
        if (!(error instanceof NeedsArchive)) throw error;
      }
    }
    try {
      const { path, records } = await this.archive.read(start, limit);
      this.archiveFile = path;
      return records;
    } catch (cause) {
      const message = `Cannot catch up from record ${start} with the archive ${this.store.url}: ${(cause as Error).message}`;
      throw new NeedsArchive(message, { cause });
    }
  }
}
