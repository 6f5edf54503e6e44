// How a row of a Parquet file differs from the row that the log gives. Each function returns undefined if it does not.
import { isDeepStrictEqual } from 'node:util';
import { parsed, quoted } from '#audit-log';
import { type LedgerEntryRow, type RoundRow, timeOfId, uuid } from '#casino';
import {
  type ArchivedRows,
  toArchivedBet,
  toArchivedLedgerEntry,
  toArchivedRound,
  toArchivedSettlement,
  toStoredRow,
} from '../rows/archived-rows.js';
import type { FinalRows } from './final-rows.js';

type Columns = Record<string, unknown>;
type SettledBet = FinalRows['bets'][number];

const describe = (column: string, found: unknown, expected: unknown): string =>
  `has ${column} ${quoted(found)}; expected ${quoted(expected)}.`;

/** Goes through the columns of the file, so that a new one cannot be overlooked. */
function differenceOf(found: object, expected: object, { knowsBrand }: FinalRows): string | undefined {
  for (const column in found) {
    const [value, wanted] = [(found as Columns)[column], (expected as Columns)[column]];
    if (value === wanted || (column === 'brandId' && wanted === null && !knowsBrand)) continue;
    if (!isDeepStrictEqual(value, wanted)) return describe(column, value, wanted);
  }
  return undefined;
}

export function roundFault(
  found: ArchivedRows['round'],
  round: RoundRow,
  rows: FinalRows,
): string | undefined {
  // The totals are JSON, in which the order of the keys means nothing.
  const totals = found.totals === null ? null : parsed(found.totals);
  const mayDiffer = !rows.knowsFormat && totals !== undefined && (totals === null || round.totals === null);
  const expected = toArchivedRound(round);
  if (mayDiffer || isDeepStrictEqual(totals, round.totals)) expected.totals = found.totals;
  const fault = differenceOf(found, expected, rows);
  if (fault) return fault;
  // The archiver derives the hands with the same code, so the way back to the stored cards is checked too.
  const { cards } = toStoredRow('round', found);
  return cards === round.cards ? undefined : describe('the cards', cards, round.cards);
}

export function betFault(found: ArchivedRows['bet'], bet: SettledBet, rows: FinalRows): string | undefined {
  const expected = toArchivedBet(bet.row, bet.settlement);
  // A debit's id is not logged. A bet has one exactly when its stake came from the casino's wallet.
  const hasDebit = bet.debitAmount !== null;
  expected.debitId = hasDebit ? (found.debitId ?? 'the id of a debit') : null;
  return differenceOf(found, expected, rows);
}

export function settlementFault(
  found: ArchivedRows['settlement'],
  { row, settlement }: SettledBet,
  rows: FinalRows,
): string | undefined {
  const expected = toArchivedSettlement(settlement, row);
  // A settlement's id is not logged, but it holds the settlement's time.
  expected.id = found.id;
  const fault = differenceOf(found, expected, rows);
  if (fault || (!uuid(found.id) && timeOfId(found.id) === found.settledAt)) return fault;
  return `has the id ${quoted(found.id)}, which does not hold the time ${found.settledAt}.`;
}

export const ledgerEntryFault = (
  found: ArchivedRows['ledger_entry'],
  entry: LedgerEntryRow,
  rows: FinalRows,
): string | undefined => differenceOf(found, toArchivedLedgerEntry(entry, rows.currency), rows);
