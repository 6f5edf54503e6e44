import { counted, describeDeleted, describeRows } from '../describe-outcome.js';
import type { RestoreOutcome } from './restore-history.js';

export function describeRestore({ archivedBefore, changes }: RestoreOutcome, url: string): string {
  if (!changes) {
    return archivedBefore === null
      ? 'The database has all its history, so there is nothing to restore.'
      : `The database has all history from ${archivedBefore} on, so there is nothing to restore.`;
  }
  const { inserted, deleted } = changes;
  const rows = describeRows(
    inserted.round,
    inserted.settlement,
    inserted.ledger_entry,
    inserted.wallet_transaction,
  );
  return [
    archivedBefore === null
      ? 'All history is back in the database.'
      : `History from ${archivedBefore} on is back in the database. What is older stays archived.`,
    `Added to the database: ${counted(inserted.log_entry, 'log record')}, ${rows}.`,
    ...(Object.values(deleted).some((count) => count > 0)
      ? [`Deleted again, as older than the cut: ${describeDeleted(deleted)}.`]
      : []),
    `The archive in ${url} is unchanged.`,
  ].join('\n');
}
