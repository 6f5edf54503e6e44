import type { ArchiveOutcome } from './archive-history.js';
import type { DeletedCounts } from './delete/deleting-scope.js';
import { type ArchivedTable, tableOfPath } from './manifest.js';

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;

export const describeRows = (rounds: number, bets: number, entries: number, calls: number): string =>
  `${counted(rounds, 'round')}, ${counted(bets, 'settled bet')}, ` +
  `${counted(entries, 'ledger entry', 'ledger entries')} and ${counted(calls, 'wallet transaction')}`;

export const describeDeleted = (deleted: DeletedCounts): string =>
  `${counted(deleted.records, 'log record')}, ` +
  describeRows(deleted.rounds, deleted.bets, deleted.ledgerEntries, deleted.walletTransactions);

export function describeOutcome({ archivedBefore, added, deleted }: ArchiveOutcome, url: string): string {
  if (archivedBefore === null) return 'Nothing was logged before that time, so there is nothing to archive.';
  const rowsOf = (table: ArchivedTable): number =>
    added.reduce((sum, { path, count }) => sum + (tableOfPath(path) === table ? count : 0), 0);
  const bytes = added.reduce((sum, file) => sum + file.bytes, 0);
  return [
    `History before ${archivedBefore} is archived in ${url}.`,
    added.length === 0
      ? 'No file had to be added.'
      : `Added ${counted(added.length, 'file')} of ${counted(bytes, 'byte')}, with the log, ` +
        `${describeRows(rowsOf('round'), rowsOf('bet'), rowsOf('ledger_entry'), rowsOf('wallet_transaction'))}.`,
    `Deleted from the database: ${describeDeleted(deleted)}.`,
    'What later history rests on stays, such as the rounds of a shoe that is still in play.',
  ].join('\n');
}
