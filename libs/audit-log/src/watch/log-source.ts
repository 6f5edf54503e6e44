/** A service's log. Nothing that it returns is trusted. */
export interface LogSource {
  checkpoint(): Promise<string>;
  /** Returns from one to `limit` records, or throws `LogLagging`. */
  records(start: number, limit: number): Promise<unknown[]>;
  consistency(oldSize: number, newSize: number): Promise<string[]>;
}

/** The service does not yet serve a part of the log that it has signed. A replica may lag like this for a moment. */
export class LogLagging extends Error {}

/** The service gave no usable response. That alone says nothing about its log. */
export class Unreachable extends Error {}
