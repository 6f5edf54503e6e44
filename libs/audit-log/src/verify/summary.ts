import type { Card, Game, Winner } from '#baccarat';
import type { RecordFields, RoundBeacon } from '#casino';

export interface Failure {
  /** The record's index in the log, if the failure concerns one record. */
  index: number | null;
  roundId: string | null;
  message: string;
  /** The path in an archive of the file that is at fault. */
  file?: string;
}

export interface Counts {
  records: number;
  settledRounds: number;
  voidRounds: number;
  /** The solo rounds whose own request started the shoe, so that the house saw the client seed before it chose a seed. */
  roundsOnUnseenShoes: number;
  bets: number;
  settlements: number;
  ledgerEntries: number;
  shoesStarted: number;
  shoesPlayedOut: number;
  shoesFinishedEarly: number;
}

/** Totals are decimal strings of minor units. Only `adjustments` can be negative. */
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

/** A record that the summary lists individually. */
export type ListedRecord<Type extends keyof RecordFields> = RecordFields[Type] & {
  index: number;
  at: string;
};

export type Recovery = ListedRecord<'recovery'>;

export type AbandonedShoe = ListedRecord<'shoe-abandoned'>;

/** A record of the archive's cut being moved: forward when history is archived, and back when it is restored. */
export type ArchiveEvent =
  | (ListedRecord<'history-archived'> & { type: 'history-archived' })
  | (ListedRecord<'history-restored'> & { type: 'history-restored' });

export type VoidBeaconRound = Pick<
  ListedRecord<'round-finished'>,
  'index' | 'at' | 'roundId' | 'tableId' | 'by' | 'reason'
> & {
  beacon: RoundBeacon;
  /** The cards that the round would have dealt. Null unless the record has the beacon's signature. */
  wouldHaveCome: { cards: Card[]; winner: Winner } | null;
};

export interface ReceiptSummary {
  roundId: string;
  accountId: string | null;
  game: Game;
  /** Null, like `winner`, when the round is void. */
  cards: Card[] | null;
  winner: Winner | null;
}

export interface Summary {
  /** When false, the figures stop at the first failure and prove nothing. */
  ok: boolean;
  /** True when the records are known to be those that were signed, whether or not they are right. */
  isSigned: boolean;
  kind: 'export' | 'receipt' | 'database' | 'archive';
  origin: string;
  checkpoint: { size: number; root: string } | null;
  /** All four times refer to `loggedAt`. The last two belong to the first and the last record that was counted. */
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
  /** The shoes whose seeds were never revealed. */
  abandonedShoes: AbandonedShoe[];
  rotations: ListedRecord<'master-key-rotated'>[];
  /** Each start of the service, with its build and time. */
  starts: ListedRecord<'service-started'>[];
  voidBeaconRounds: VoidBeaconRound[];
  archiveEvents: ArchiveEvent[];
  /** The number of journal rows that the service refused to sign. Only a check of a database reports it. */
  setAsideRows?: number;
  checked: string[];
  notChecked: string[];
  failures: Failure[];
}
