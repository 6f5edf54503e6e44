import { createHash, hash, type Hash } from 'node:crypto';
import { tableOfPath } from '../manifest.js';
import type { ArchivedRows } from '../rows/archived-rows.js';

/** What is remembered of the rows of a part's files, to compare the database's with those that the files give back. */
export interface RowSummary {
  /** By path: a hash of all the rows in order. */
  digests: Map<string, string>;
  /** By id: a hash of each wallet transaction, and its status. */
  walletRows: Map<string, { digest: string; status: string }>;
}

export class RowDigests {
  private readonly hashes = new Map<string, Hash>();
  private readonly walletRows: RowSummary['walletRows'] = new Map();

  add(path: string, rows: object[]): void {
    if (tableOfPath(path) === 'wallet_transaction') {
      for (const row of rows as ArchivedRows['wallet_transaction'][])
        this.walletRows.set(row.id, {
          digest: hash('sha256', JSON.stringify(row), 'base64'),
          status: row.status,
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

/**
 * Throws unless the files hold the database's rows. The database may have more wallet transactions than a file that an
 * earlier run wrote, if its clock was set back. Those are never deleted.
 */
export function expectSameRows(partNumber: number, inDatabase: RowSummary, inFiles: RowSummary): void {
  for (const path of new Set([...inDatabase.digests.keys(), ...inFiles.digests.keys()])) {
    if (inDatabase.digests.get(path) !== inFiles.digests.get(path))
      throw new Error(`${path} does not hold the rows that the database has.`);
  }
  for (const [id, { digest, status }] of inFiles.walletRows) {
    const stored = inDatabase.walletRows.get(id);
    // A call that was resolved by hand may have been confirmed since, which moves it to a later period.
    if (stored ? stored.digest !== digest : status !== 'resolved')
      throw new Error(
        `Part ${partNumber} has a wallet transaction that the database lacks, or has otherwise.`,
      );
  }
}
