import type { LogRecord } from '#casino';

/** What may be deleted. Every record below `end` that happened before `before` is in the archive, with its rows. */
export interface DeletingScope {
  before: string;
  /** The `end` of the part in which the cut lies. */
  end: number;
  /** Records from this index on stay, although their rows may go. */
  firstIndex: number;
}

export interface IndexedRecord {
  index: number;
  record: LogRecord;
}

export type DeletedCounts = Record<
  'records' | 'rounds' | 'bets' | 'ledgerEntries' | 'walletTransactions',
  number
>;
