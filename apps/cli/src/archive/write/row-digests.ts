import { createHash, hash, type Hash } from 'node:crypto';
import { quoted } from '#audit-log';
import { tableOfPath } from '../manifest.js';
import type { ArchivedRows } from '../rows/archived-rows.js';

type Call = ArchivedRows['wallet_transaction'];

/** What is remembered of the rows of a part's files, to compare the database's with those that the files give back. */
export interface RowSummary {
  /** By path: a hash of all the rows in order. */
  digests: Map<string, string>;
  /** By id: a hash of each wallet transaction, and the row itself if it was resolved by hand. */
  walletRows: Map<string, { path: string; digest: string; resolvedCall: Call | undefined }>;
}

export class RowDigests {
  private readonly hashes = new Map<string, Hash>();
  private readonly walletRows: RowSummary['walletRows'] = new Map();

  add(path: string, rows: object[]): void {
    if (tableOfPath(path) === 'wallet_transaction') {
      for (const row of rows as Call[])
        this.walletRows.set(row.id, {
          path,
          digest: hash('sha256', JSON.stringify(row), 'base64'),
          resolvedCall: row.status === 'resolved' ? row : undefined,
        });
      return;
    }
    const digest = this.hashes.get(path) ?? createHash('sha256');
    // Each row is followed by a comma, so the digest does not depend on how the rows were grouped.
    if (rows.length > 0) this.hashes.set(path, digest.update(JSON.stringify(rows).slice(1, -1)).update(','));
  }

  finish(): RowSummary {
    const digests = new Map([...this.hashes].map(([path, digest]) => [path, digest.digest('hex')]));
    return { digests, walletRows: this.walletRows };
  }
}

/** A wallet transaction that a file has as resolved by hand, and that the database lacks in that period or has with other values. */
export interface MovedCall {
  path: string;
  call: Call;
}

export const wrongCallError = (path: string, id: string): Error =>
  new Error(
    `${path} has the wallet transaction ${quoted(id)}, which the database lacks or has with other values.`,
  );

/**
 * Throws unless the files hold the database's rows. A call that was resolved by hand may have been confirmed since,
 * which moves it to the time of the confirmation. So each resolved call that does not match is returned for the caller to check.
 */
export function compareRows(inDatabase: RowSummary, inFiles: RowSummary): MovedCall[] {
  for (const path of new Set([...inDatabase.digests.keys(), ...inFiles.digests.keys()])) {
    if (inDatabase.digests.get(path) !== inFiles.digests.get(path))
      throw new Error(`${path} does not hold the rows that the database has.`);
  }
  const moved: MovedCall[] = [];
  for (const [id, { path, digest, resolvedCall }] of inFiles.walletRows) {
    if (inDatabase.walletRows.get(id)?.digest === digest) continue;
    if (!resolvedCall) throw wrongCallError(path, id);
    moved.push({ path, call: resolvedCall });
  }
  return moved;
}

/**
 * Throws if the files lack one of the database's wallet transactions. This is not asked of a part that is listed already:
 * its files cannot be replaced, and a clock that was set back may have added calls to its period. Those are never deleted.
 */
export function expectEveryCall(inDatabase: RowSummary, inFiles: RowSummary): void {
  for (const [id, { path }] of inDatabase.walletRows)
    if (!inFiles.walletRows.has(id)) throw new Error(`${path} lacks the wallet transaction ${quoted(id)}.`);
}
