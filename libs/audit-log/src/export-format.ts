// The export format is permanent, like the format of the records. Its hashes are in base64.

export const EXPORT_FORMAT = 'baccarat-audit';
export const EXPORT_VERSION = 1;

interface AnyHeader {
  format: typeof EXPORT_FORMAT;
  version: typeof EXPORT_VERSION;
  checkpoint: string;
  /** A consistency proof from an earlier size of the log to the checkpoint's size. */
  consistency?: { oldSize: number; hashes: string[] };
}

/** An export holds the records from `start` up to `end`, and the hashes that link them to the checkpoint. */
export interface ExportHeader extends AnyHeader {
  kind: 'export';
  from: string | null;
  to: string | null;
  start: number;
  end: number;
  /** The hashes of `subtreesOf(0, start)`. */
  before: string[];
  /** The hashes of `subtreesOf(end, size)`. */
  after: string[];
}

export interface ReceiptHeader extends AnyHeader {
  kind: 'receipt';
  roundId: string;
  /** Null when the receipt holds every account's part in the round. */
  accountId: string | null;
}

export type Header = ExportHeader | ReceiptHeader;

/** Formats one record's line. A record from outside the exported range comes with its inclusion proof. */
export function formatLine(index: number, canonicalRecord: string, proof?: readonly string[]): string {
  return `{"index":${index},"record":${canonicalRecord}${proof ? `,"proof":${JSON.stringify(proof)}` : ''}}\n`;
}
