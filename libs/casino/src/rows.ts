// The types of database rows, derived from schema.prisma. This file adds only what Prisma cannot express.
import type { BetType, Card, Gains, Game, Mode, Reshuffle, Rules, Winner } from '#baccarat';
import type { Prisma } from '#prisma/client';
import type {
  ACCOUNT_STATUSES,
  BrandStatus,
  FinishCause,
  LedgerKind,
  OUTCOMES,
  REFUND_CAUSES,
  KeyScope,
  SHOE_STATUSES,
  TABLE_STATUSES,
  VoidCause,
  WALLET_CALL_KINDS,
  WALLET_CALL_STATUSES,
  WALLETS,
} from './enumerations.js';
import type { RoundBeacon } from './records.js';

type Models = Prisma.TypeMap['model'];
type Columns<Model extends keyof Models> = Models[Model]['payload']['scalars'];
type Insert<Model extends keyof Models> = Exclude<
  Models[Model]['operations']['createMany']['args']['data'],
  unknown[]
>;

/** Amounts are numbers, which the limits keep exact, and times are ISO text. */
type Plain<Value> = Value extends bigint ? number : Value extends Date ? string : Value;

/** A column with a default may be left to the database. Every other must be given, if only as null. */
type DefaultedColumns<Model extends keyof Models> = {
  [Name in keyof Columns<Model> & keyof Insert<Model>]: null extends Columns<Model>[Name]
    ? never
    : undefined extends Insert<Model>[Name]
      ? Name
      : never;
}[keyof Columns<Model> & keyof Insert<Model>];

type Row<Model extends keyof Models, Narrowed = unknown> = Narrowed & {
  [Name in Exclude<keyof Columns<Model>, keyof Narrowed | DefaultedColumns<Model>>]: Plain<
    Columns<Model>[Name]
  >;
} & { [Name in Exclude<DefaultedColumns<Model>, keyof Narrowed>]?: Plain<Columns<Model>[Name]> };

export type CurrencyRow = Row<'Currency'>;
export type BrandRow = Row<'Brand', { origins: string[]; status: BrandStatus }>;
export type KeyRow = Row<'ApiKey', { scopes: KeyScope[] }>;
export type SessionRow = Row<'Session'>;

export type AccountRow = Row<
  'Account',
  { wallet: (typeof WALLETS)[number]; status: (typeof ACCOUNT_STATUSES)[number] }
>;
export type TableRow = Row<
  'Table',
  { game: Game; mode: Mode; status: (typeof TABLE_STATUSES)[number]; brandIds: string[] | null }
>;
export type RuleVersionRow = Row<'RuleVersion', { rules: Rules }>;

/** Why a shoe is to be finished after its open round. */
export interface Retirement {
  cause: 'recovery' | 'failover' | 'rotation';
  reason: string;
  /** This is set by a recovery that lost nothing, whose open round is dealt and not voided. */
  isLossless?: boolean;
}

export type ShoeRow = Row<
  'Shoe',
  {
    status: (typeof SHOE_STATUSES)[number];
    reshuffle: Reshuffle;
    burnCard: Card | null;
    finishCause: FinishCause | null;
    retirement: Retirement | null;
  }
>;

/** The totals of a round's open bets in one currency. */
export interface CurrencyTotals {
  bettors: number;
  stakes: Partial<Record<BetType, number>>;
  gains: Gains;
}

/** Totals are stored on a shared round, so that placing a bet does not have to read the other bets. */
export interface RoundTotals {
  /** The number of bets placed, including cancelled ones. */
  bets: number;
  currencies: Record<string, CurrencyTotals>;
}

type AnyRound = Row<
  'Round',
  {
    winner: Winner | null;
    voidCause: VoidCause | null;
    totals: RoundTotals | null;
    beacon: RoundBeacon | null;
  }
>;

export type RoundRow = AnyRound &
  (
    | { status: 'open' }
    | {
        status: 'settled';
        finishedAt: string;
        key: string;
        clientSeed: string;
        cards: string;
        winner: Winner;
      }
    | { status: 'void'; finishedAt: string; clientSeed: string; voidCause: VoidCause; voidReason: string }
  );

export type BetRow = Row<'Bet', { type: BetType }>;

export type SettlementRow = Row<
  'Settlement',
  { type: BetType; outcome: (typeof OUTCOMES)[number]; refundCause: (typeof REFUND_CAUSES)[number] | null }
>;

export type LedgerEntryRow = Row<'LedgerEntry', { kind: LedgerKind }>;

export type WalletTransactionRow = Row<
  'WalletTransaction',
  {
    kind: (typeof WALLET_CALL_KINDS)[number];
    status: (typeof WALLET_CALL_STATUSES)[number];
    debitIds: string[];
  }
>;

export type RequestRow = Row<'Request', { answer: unknown }>;
export type TableEventRow = Row<'TableEvent'>;

/** The type of each table's rows, by the table's name in SQL. */
export interface Rows {
  currency: CurrencyRow;
  brand: BrandRow;
  api_key: KeyRow;
  account: AccountRow;
  session: SessionRow;
  game_table: TableRow;
  rule_version: RuleVersionRow;
  status_change: Row<'StatusChange'>;
  shoe: ShoeRow;
  round: RoundRow;
  bet: BetRow;
  settlement: SettlementRow;
  ledger_entry: LedgerEntryRow;
  wallet_transaction: WalletTransactionRow;
  request: RequestRow;
  table_event: TableEventRow;
}

export const ENCRYPTED_COLUMNS = {
  shoe: 'sealedSeed',
  session: 'sealedWalletToken',
  brand: 'sealedWalletSecrets',
} as const;
export type TableWithSecret = keyof typeof ENCRYPTED_COLUMNS;

export type TableName = keyof Rows;

/** A new or changed row, with all of its columns. */
export type RowChange<Table extends TableName = TableName> = {
  [Each in Table]: [table: Each, row: Rows[Each]];
}[Table];
