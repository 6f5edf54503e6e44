/** A service's log. Nothing that it returns is trusted. */
export interface LogSource {
  checkpoint(): Promise<string>;
  /** Returns from one to `limit` records, or throws `Behind`. */
  records(start: number, limit: number): Promise<unknown[]>;
  consistency(oldSize: number, newSize: number): Promise<string[]>;
}

/** The service lacks a part of the log that it has signed, as a replica may for a moment. */
export class Behind extends Error {}
