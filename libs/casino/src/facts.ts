// These shapes are permanent. A change needs a new `version`, and the old one must go on verifying.
import type { BetType, Card, Game, Mode, Reshuffle, Rules, Winner } from '#baccarat';

export const LEDGER_KINDS = ['deposit', 'withdrawal', 'adjustment', 'stake', 'payout', 'refund'] as const;
export const FINISH_CAUSES = ['played-out', 'bettor', 'operator', 'rules', 'idle', 'recovery'] as const;
export const VOID_CAUSES = ['operator', 'timeout', 'recovery'] as const;

export type LedgerKind = (typeof LEDGER_KINDS)[number];
export type FinishCause = (typeof FINISH_CAUSES)[number];
export type VoidCause = (typeof VOID_CAUSES)[number];

export interface LoggedEntry {
  id: string;
  sequence: number;
  kind: LedgerKind;
  amount: number;
  /** Null when the casino's wallet holds the balance. */
  balanceAfter: number | null;
}

export interface LoggedBet {
  id: string;
  type: BetType;
  amount: number;
}

export interface LoggedSettledBet extends LoggedBet {
  outcome: 'win' | 'lose' | 'push' | 'refund';
  payout: number;
  commission: number;
}

interface Authored {
  /** The operator key's name; null for a bettor or the service itself. */
  by: string | null;
  reason: string | null;
}

interface RoundPlace {
  roundId: string;
  tableId: string;
  shoeId: string;
  number: number;
  rulesVersion: number;
}

interface AccountPart<Bet> {
  roundId: string;
  tableId: string;
  accountId: string;
  /** Only when an operator key placed or cancelled the bets: its name. */
  by?: string;
  bets: Bet[];
  ledger: LoggedEntry[];
}

/** What each type of record says, beside the fields that all have. */
export interface RecordFields {
  'account-opened': {
    accountId: string;
    currency: string;
    wallet: 'internal' | 'operator';
    by: string | null;
  };
  'account-status': Authored & { accountId: string; before: string; after: string };
  transfer: Authored & {
    accountId: string;
    currency: string;
    reference: string | null;
    ledger: LoggedEntry[];
  };
  'table-rules': Authored & {
    tableId: string;
    game: Game;
    mode: Mode;
    currency: string;
    rulesVersion: number;
    rules: Rules;
  };
  'table-status': Authored & { tableId: string; before: string; after: string };
  'shoe-started': {
    shoeId: string;
    tableId: string;
    accountId: string | null;
    scheme: 'shoe-v1';
    decks: number;
    reshuffle: Reshuffle;
    cutCard: number;
    burn: boolean;
    commitment: string;
    burnCard: Card | null;
  };
  'shoe-finished': Authored & {
    shoeId: string;
    tableId: string;
    accountId: string | null;
    seed: string;
    /** How many round numbers the shoe used, void ones included. */
    rounds: number;
    cause: FinishCause;
  };
  'round-opened': RoundPlace & { closesAt: string | null; by: string | null };
  'bets-placed': AccountPart<LoggedBet>;
  'bet-cancelled': AccountPart<LoggedBet>;
  /** Followed by one `bets-settled` for each account that still had a bet in it. */
  'round-finished': RoundPlace &
    Authored & {
      key: string;
      /** In the order dealt; null, like `winner`, when the round is void. */
      cards: Card[] | null;
      winner: Winner | null;
      voidCause: VoidCause | null;
      /** The bets that the round settled or refunded; cancelled ones are not among them. */
      betCount: number;
    };
  'bets-settled': AccountPart<LoggedSettledBet>;
  'solo-round': RoundPlace &
    AccountPart<LoggedSettledBet> & { key: string; clientSeed: string; cards: Card[]; winner: Winner };
  /** Unless it was lossless, the log goes on under a new origin, since lost records may have been signed. */
  recovery: {
    previousOrigin: string;
    origin: string;
    previousSize: number;
    lossless: boolean;
    reason: string | null;
  };
}

export type RecordType = keyof RecordFields;

/** A record as the write path journals it. `at` is when it happened, by the database's clock. */
export type Fact<Type extends RecordType = RecordType> = {
  [Each in Type]: { type: Each; version: 1; at: string } & RecordFields[Each];
}[Type];

export type LogRecord<Type extends RecordType = RecordType> = Fact<Type> & { salt: string; loggedAt: string };
