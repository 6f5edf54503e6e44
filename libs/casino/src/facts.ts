// Everything that can happen. What is logged is permanent: a change of meaning needs a new `type` or `version`.
import type { BetType, Card, Game, Mode, Reshuffle, Rules, Winner } from '#baccarat';
import type { ShoeState } from '#fair-shoe';
import type { AccountRow, TableRow } from './rows.js';

export const LEDGER_KINDS = ['deposit', 'withdrawal', 'adjustment', 'stake', 'payout', 'refund'] as const;
export const FINISH_CAUSES = [
  'played-out',
  'bettor',
  'operator',
  'rules',
  'idle',
  'recovery',
  'abandoned',
] as const;
export const VOID_CAUSES = ['operator', 'timeout', 'recovery', 'abandoned'] as const;
export const OUTCOMES = ['win', 'lose', 'push', 'refund'] as const;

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
  outcome: (typeof OUTCOMES)[number];
  payout: number;
  commission: number;
}

export interface Authored {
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
  /** The name of the key that placed or cancelled the bets. Left out when the bettor acted, to keep the usual record small. */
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
  'account-status': Authored & {
    accountId: string;
    before: AccountRow['status'];
    after: AccountRow['status'];
  };
  /** `tokenEpoch` is the account's new one. A token is good only while it carries that number. */
  'tokens-revoked': { accountId: string; tokenEpoch: number; by: string | null };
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
  'table-status': Authored & { tableId: string; before: TableRow['status']; after: TableRow['status'] };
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
  /** The seed is damaged. An open round is void, and is followed by a `bets-settled` for each account. */
  'shoe-abandoned': Authored & {
    shoeId: string;
    tableId: string;
    accountId: string | null;
    rounds: number;
    roundId: string | null;
    betCount: number;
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
  /** From here on the log may hold what a verifier of an earlier format does not know. */
  upgraded: { format: number };
}

/** What reaches the rows but never the log: secrets, and what follows from the logged part. */
interface PrivateFields {
  'account-opened': { currencyExponent: number };
  'table-rules': { name: string; currencyExponent: number };
  'shoe-started': ShoeState & { sealedSeed: string };
  'bets-placed': { debitId: string | null };
  'bet-cancelled': { settlementIds: string[] };
  'round-finished': { shoe: ShoeState };
  'bets-settled': { settlementIds: string[] };
  'solo-round': { shoe: ShoeState; debitId: string | null; settlementIds: string[] };
  'account-status': { id: string };
  'table-status': { id: string };
}

/** Facts that are private as a whole. */
interface UnloggedFields {
  'table-renamed': { tableId: string; name: string };
  'debit-reserved': {
    debitId: string;
    accountId: string;
    tableId: string;
    roundId: string;
    amount: number;
    requestId: string | null;
    dueAt: string;
  };
  'debit-ended': { debitId: string; status: 'confirmed' | 'refused' | 'rolled-back'; error: string | null };
}

export type RecordType = keyof RecordFields;

export type FactType = RecordType | keyof UnloggedFields;

/** The part of a fact that is journaled for the log. `at` is when it happened, by the database's clock. */
export type LoggedFact<Type extends RecordType = RecordType> = {
  [Each in Type]: { type: Each; version: number; at: string } & RecordFields[Each];
}[Type];

export type LogRecord<Type extends RecordType = RecordType> = LoggedFact<Type> & {
  salt: string;
  loggedAt: string;
};

export type Fact<Type extends FactType = FactType> = {
  [Each in Type]: { type: Each; at: string } & (RecordFields & UnloggedFields)[Each] &
    (Each extends keyof PrivateFields ? { private: PrivateFields[Each] } : unknown);
}[Type];

/** The first format whose log holds each type. */
const LOGGED_SINCE: Record<RecordType, 1 | 2> & Record<keyof UnloggedFields, null> = {
  'account-opened': 1,
  'account-status': 1,
  transfer: 1,
  'table-rules': 1,
  'table-status': 1,
  'shoe-started': 1,
  'shoe-finished': 1,
  'round-opened': 1,
  'bets-placed': 1,
  'bet-cancelled': 1,
  'round-finished': 1,
  'bets-settled': 1,
  'solo-round': 1,
  recovery: 1,
  upgraded: 2,
  'tokens-revoked': 2,
  'shoe-abandoned': 2,
  'table-renamed': null,
  'debit-reserved': null,
  'debit-ended': null,
};

/** Returns what the log gets of a fact. Until the upgrade it gets only what the first verifier knows. */
export function loggedPartOf(fact: Fact, isUpgraded: boolean): LoggedFact | undefined {
  const since = LOGGED_SINCE[fact.type];
  if (since === null || (since > 1 && !isUpgraded)) return undefined;
  return Object.assign({ version: 1 }, fact, { private: undefined }) as unknown as LoggedFact;
}
