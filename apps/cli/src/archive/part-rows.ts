// Which rows a part of the archive holds. The archiver and the verifier both go by these rules.
import type { LogRecord } from '#casino';
import type { PartPlan } from './manifest.js';

type PartEnd = Pick<PartPlan, 'to' | 'end'>;
type Times = Pick<LogRecord, 'at' | 'loggedAt'>;

/**
 * Whether the record belongs to this part or an earlier one. A record is logged a moment after it happens, so `at`
 * decides, and the cut is exact for rows. `loggedAt` decides only if the clock was set back in between.
 */
export const isCoveredBy = ({ to, end }: PartEnd, index: number, { at, loggedAt }: Times): boolean =>
  index < end && (at < to || loggedAt < to);

/** Each record belongs to exactly one part, and lies in the range of that part's export. */
export const belongsToPart = (
  part: PartEnd,
  previous: PartEnd | undefined,
  index: number,
  record: Times,
): boolean => isCoveredBy(part, index, record) && !(previous && isCoveredBy(previous, index, record));

export const roundIdOf = (record: LogRecord): string | null => ('roundId' in record ? record.roundId : null);

export interface FinalRowKeys {
  roundIds: string[];
  /** A bet is final together with its settlement. */
  betIds: string[];
  ledgerEntries: { accountId: string; sequence: number }[];
}

/** Returns the keys of the rows that can no longer change after these records, in the order of the records. */
export function finalRowKeysOf(records: Iterable<LogRecord>): FinalRowKeys {
  const keys: FinalRowKeys = { roundIds: [], betIds: [], ledgerEntries: [] };
  for (const record of records) {
    const { type } = record;
    if ((type === 'solo-round' || type === 'round-finished' || type === 'shoe-abandoned') && record.roundId)
      keys.roundIds.push(record.roundId);
    if (type === 'solo-round' || type === 'bets-settled' || type === 'bet-cancelled')
      for (const { id } of record.bets) keys.betIds.push(id);
    if ('ledger' in record)
      for (const { sequence } of record.ledger)
        keys.ledgerEntries.push({ accountId: record.accountId, sequence });
  }
  return keys;
}
