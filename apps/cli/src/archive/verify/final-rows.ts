import { totalStake } from '#baccarat';
import type { BetRow, LedgerEntryRow, LogRecord, RoundRow, RowChange, SettlementRow } from '#casino';
import { finalRowKeysOf } from '../part-rows.js';

export interface PlacedBet {
  row: BetRow;
  /** What the casino's wallet was debited for this bet and those placed with it. Null for the internal wallet. */
  debitAmount: number | null;
}

/** The rows that one record makes final, as a replay gives them. */
export interface FinalRows {
  rounds: RoundRow[];
  bets: (PlacedBet & { settlement: SettlementRow })[];
  ledgerEntries: LedgerEntryRow[];
  /** The currency of the ledger entries. */
  currency: string;
  /** False if the record's account is older than the replay, which may then lack the account's brand. */
  knowsBrand: boolean;
  /** False if the replay cannot tell whether the round opened in format 1, in which a round has no totals. */
  knowsFormat: boolean;
}

/** Follows one replay, and keeps each bet's row until the record that settles it. */
export class FinalRowTracker {
  private readonly openBets = new Map<string, PlacedBet>();
  private readonly openedAccounts = new Set<string>();
  private readonly roundsOfKnownFormat = new Set<string>();

  constructor(private readonly isWholeLog: boolean) {}

  /** Takes each record that the replay accepted, context too. */
  add({ record, rows }: { record: LogRecord; rows: RowChange[] }, isContext = false): FinalRows {
    const { isWholeLog, openBets, openedAccounts, roundsOfKnownFormat } = this;
    if (record.type === 'account-opened' && !isWholeLog) openedAccounts.add(record.accountId);
    const [roundId] = finalRowKeysOf([record]).roundIds;
    const accountId = 'accountId' in record ? record.accountId : null;
    const final: FinalRows = {
      rounds: [],
      bets: [],
      ledgerEntries: [],
      currency: '',
      knowsBrand: isWholeLog || accountId === null || openedAccounts.has(accountId),
      knowsFormat: isWholeLog || record.type === 'solo-round' || roundsOfKnownFormat.delete(roundId ?? ''),
    };
    for (const [table, row] of rows) {
      if (table === 'round') {
        if (row.id === roundId) final.rounds.push(row);
        // Context may come later in a file than the upgrade that it preceded in the log.
        if (record.type === 'round-opened' && row.totals && !isContext && !isWholeLog)
          roundsOfKnownFormat.add(row.id);
      } else if (table === 'bet') {
        openBets.set(row.id, { row, debitAmount: debitAmountOf(record) });
      } else if (table === 'settlement') {
        const bet = openBets.get(row.betId) as PlacedBet;
        openBets.delete(row.betId);
        final.bets.push({ row: bet.row, debitAmount: bet.debitAmount, settlement: row });
      } else if (table === 'ledger_entry') {
        final.ledgerEntries.push(row);
      } else if (table === 'account') {
        final.currency = row.currency;
      }
    }
    return final;
  }
}

function debitAmountOf(record: LogRecord): number | null {
  const { bets, ledger } = record as LogRecord<'bets-placed' | 'solo-round'>;
  return ledger[0]?.balanceAfter === null ? totalStake(bets) : null;
}
