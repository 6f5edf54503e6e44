/** A service's log. Nothing that it returns is trusted. */
export interface LogSource {
  checkpoint(): Promise<string>;
  /** Returns from one to `limit` records, or throws `LogLagging` or `NeedsArchive`. */
  records(start: number, limit: number): Promise<unknown[]>;
  /** The file of the archive that the last records came from, or undefined if the service gave them. */
  readonly archiveFile?: string;
  consistency(oldSize: number, newSize: number): Promise<string[]>;
}

/** The service does not yet serve a part of the log that it has signed. A replica may lag like this for a moment. */
export class LogLagging extends Error {}

/**
 * The service says that records are archived, and no archive has given them. The watcher cannot go on. That proves
 * nothing against the house, because the auditor's copy of the archive may be at fault.
 */
export class NeedsArchive extends Error {}

/** The service gave no usable response. That alone says nothing about its log. */
export class Unreachable extends Error {}
