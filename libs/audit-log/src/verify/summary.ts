import type { Card, Winner } from '#baccarat';
import type { RecordFields } from '#casino';

export interface Failure {
  /** The record's place in the log, when one record is at fault. */
  index: number | null;
  roundId: string | null;
  message: string;
}

export interface Counts {
  records: number;
  settledRounds: number;
  voidRounds: number;
  bets: number;
  settlements: number;
  ledgerEntries: number;
  shoesStarted: number;
  shoesPlayedOut: number;
  shoesFinishedEarly: number;
}

/** Decimal strings of minor units. Only `adjustments` has a sign. */
export interface Totals {
  currency: string;
  deposits: string;
  withdrawals: string;
  adjustments: string;
  stakes: string;
  payouts: string;
  refunds: string;
  commission: string;
}

export type Recovery = RecordFields['recovery'] & { index: number; at: string };

export type AbandonedShoe = RecordFields['shoe-abandoned'] & { index: number; at: string };

export interface ReceiptSummary {
  roundId: string;
  accountId: string | null;
  /** Null, like `winner`, when the round is void. */
  cards: Card[] | null;
  winner: Winner | null;
}

export interface Summary {
  /** When false, the figures stop at the first failure and prove nothing. */
  ok: boolean;
  /** True when the records are known to be those that were signed, whether or not they are right. */
  isSigned: boolean;
  kind: 'export' | 'receipt' | 'database';
  origin: string;
  checkpoint: { size: number; root: string } | null;
  /** By `loggedAt`. The last two are those of the first and last record that was counted. */
  period: {
    from: string | null;
    to: string | null;
    firstLoggedAt: string | null;
    lastLoggedAt: string | null;
  };
  receipt: ReceiptSummary | null;
  counts: Counts;
  totals: Totals[];
  recoveries: Recovery[];
  /** Their seeds were never shown. */
  abandonedShoes: AbandonedShoe[];
  checked: string[];
  notChecked: string[];
  failures: Failure[];
}
