import { createHash, hash, type Hash } from 'node:crypto';
import { tableOfPath } from '../manifest.js';

/** What is remembered of the rows of a part's files, to compare the database's with those that the files give back. */
export interface RowSummary {
  /** By path: a hash of all the rows in order. */
  digests: Map<string, string>;
  /** A hash of each wallet transaction. */
  walletRows: Set<string>;
}

export class RowDigests {
  private readonly hashes = new Map<string, Hash>();
  private readonly walletRows = new Set<string>();

  add(path: string, rows: object[]): void {
    const texts = rows.map((row) => JSON.stringify(row));
    if (tableOfPath(path) === 'wallet_transaction') {
      for (const text of texts) this.walletRows.add(hash('sha256', text, 'base64'));
      return;
    }
    const digest = this.hashes.get(path) ?? createHash('sha256');
    this.hashes.set(path, digest.update(texts.join('')));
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
  for (const row of inFiles.walletRows) {
    if (!inDatabase.walletRows.has(row))
      throw new Error(
        `Part ${partNumber} has a wallet transaction that the database lacks, or has otherwise.`,
      );
  }
}
