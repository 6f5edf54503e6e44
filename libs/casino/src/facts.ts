// Everything that can happen. What is logged is permanent: a change of meaning needs a new `type` or `version`.
import {
  type BetType,
  type Card,
  type Game,
  type Mode,
  needsUpgrade,
  type Reshuffle,
  type Rules,
  type Winner,
} from '#baccarat';
import type { Chain } from '#beacon';
import type { ShoeState } from '#fair-shoe';
import { isIsoCurrency } from './currencies.js';
import type { AccountRow, Retirement, SealedTable, TableRow } from './rows.js';

export const LEDGER_KINDS = ['deposit', 'withdrawal', 'adjustment', 'stake', 'payout', 'refund'] as const;
export const FINISH_CAUSES = [
  'played-out',
  'bettor',
  'operator',
  'rules',
  'idle',
  'recovery',
  'abandoned',
  'rotation',
  'failover',
] as const;
export const SESSION_END_CAUSES = [
  'asked',
  'expired',
  'tokens-revoked',
  'key-revoked',
  'erased',
  'rotation',
] as const;
export const SCOPES = ['read', 'play', 'cashier', 'tables', 'audit', 'metrics'] as const;
export const VOID_CAUSES = ['operator', 'timeout', 'recovery', 'abandoned', 'failover'] as const;
export const OUTCOMES = ['win', 'lose', 'push', 'refund'] as const;

export type LedgerKind = (typeof LEDGER_KINDS)[number];
export type FinishCause = (typeof FINISH_CAUSES)[number];
export type SessionEndCause = (typeof SESSION_END_CAUSES)[number];
export type Scope = (typeof SCOPES)[number];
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

/** The value of a drand chain that is a round's client seed. The signature is null until it is known. */
export interface RoundBeacon {
  chain: string;
  round: number;
  signature: string | null;
}

interface BrandTerms {
  brandId: string;
  name: string;
  origins: string[];
  /** The wallet's URL may hold a secret, so the log has only its origin. */
  walletOrigin: string | null;
  by: string | null;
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
  /** Only when it is not the table's. */
  currency?: string;
  bets: Bet[];
  ledger: LoggedEntry[];
}

/** What each type of record says, beside the fields that all have. */
export interface RecordFields {
  'currency-made': { code: string; exponent: number; play: boolean; by: string | null };
  'brand-made': BrandTerms;
  'brand-changed': BrandTerms & { hasNewSecrets: boolean };
  'key-made': { name: string; scopes: Scope[]; brandId: string | null; by: string | null };
  'key-revoked': { name: string; by: string | null };
  'account-opened': {
    accountId: string;
    currency: string;
    wallet: 'internal' | 'operator';
    /** Left out for the house's own accounts. */
    brandId?: string;
    by: string | null;
  };
  'account-status': Authored & {
    accountId: string;
    before: AccountRow['status'];
    after: AccountRow['status'];
  };
  'external-id-erased': { accountId: string; by: string | null };
  'token-issued': { accountId: string; expiresAt: string; by: string | null };
  /** `tokenEpoch` is the account's new one. A token is good only while it carries that number. */
  'tokens-revoked': { accountId: string; tokenEpoch: number; by: string | null };
  'session-started': {
    sessionId: string;
    accountId: string;
    tableId: string | null;
    lossLimit: number | null;
    realityCheckSeconds: number | null;
    ttlSeconds: number;
    by: string | null;
  };
  'session-refreshed': { sessionId: string; accountId: string; expiresAt: string };
  'session-ended': { sessionId: string; accountId: string; cause: SessionEndCause; by: string | null };
  /** A credit or rollback that was settled by hand. */
  'wallet-transaction-resolved': Authored & {
    transactionId: string;
    accountId: string;
    kind: 'credit' | 'rollback';
    currency: string;
    amount: number;
  };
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
  'round-opened': RoundPlace & {
    closesAt: string | null;
    by: string | null;
    /** Only on a beacon table, with the chain's information. */
    beacon?: { chain: Chain; round: number };
  };
  'bets-placed': AccountPart<LoggedBet> & { sessionId?: string };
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
      beacon?: RoundBeacon;
    };
  'bets-settled': AccountPart<LoggedSettledBet>;
  'solo-round': RoundPlace &
    AccountPart<LoggedSettledBet> & {
      key: string;
      clientSeed: string;
      cards: Card[];
      winner: Winner;
      sessionId?: string;
    };
  /** Unless it was lossless, the log goes on under a new origin, since lost records may have been signed. */
  recovery: {
    previousOrigin: string;
    origin: string;
    previousSize: number;
    lossless: boolean;
    reason: string | null;
    /** Set when the service resumed by itself, on a standby that had every acknowledged commit. */
    cause?: 'failover';
  };
  /** From here on the log may hold what a verifier of an earlier format does not know. */
  upgraded: { format: number };
  /** Logged when a start differs from the last in any of these. */
  'service-started': {
    serviceVersion: string;
    buildDigest: string;
    operatorKeyNames: string[];
    auditorKeyNames: string[];
    settingsDigest: string;
  };
  'master-key-rotated': { previousVerifierKey: string; verifierKey: string; reason: string };
}

export interface BrandSecrets {
  walletUrl: string | null;
  sealedWalletSecrets: string | null;
}

/** What reaches the rows but never the log: secrets, and what follows from the logged part. */
interface PrivateFields {
  'brand-made': BrandSecrets;
  'brand-changed': BrandSecrets;
  'key-made': { keyHash: string };
  'account-opened': { currencyExponent: number; externalId: string | null };
  'session-started': { locale: string | null; returnUrl: string | null; sealedWalletToken: string | null };
  'table-rules': { name: string; currencyExponent: number };
  'shoe-started': ShoeState & { sealedSeed: string };
  'bets-placed': { debitId: string | null };
  'bet-cancelled': { settlementIds: string[] };
  'round-finished': { shoe: ShoeState; clientSeed: string };
  'bets-settled': { settlementIds: string[] };
  'solo-round': { shoe: ShoeState; debitId: string | null; settlementIds: string[] };
  'account-status': { id: string };
  'table-status': { id: string };
}

/** Facts that are private as a whole. */
interface UnloggedFields {
  'table-renamed': { tableId: string; name: string };
  /** A secret that moves to another master key. */
  resealed: { table: SealedTable; id: string; sealed: string };
  /** The shoe is to be finished after its open round. */
  'shoe-retired': Retirement & { shoeId: string };
  'debit-reserved': {
    debitId: string;
    accountId: string;
    tableId: string;
    roundId: string;
    amount: number;
    sessionId: string | null;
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
  'currency-made': 2,
  'brand-made': 2,
  'brand-changed': 2,
  'key-made': 2,
  'key-revoked': 2,
  'external-id-erased': 2,
  'token-issued': 2,
  'session-started': 2,
  'session-refreshed': 2,
  'session-ended': 2,
  'wallet-transaction-resolved': 2,
  'service-started': 2,
  'master-key-rotated': 2,
  'shoe-retired': null,
  resealed: null,
  'table-renamed': null,
  'debit-reserved': null,
  'debit-ended': null,
};

/** Version 2 has the same fields as 1, and marks a record of an old type that the first verifier would misjudge. */
export function versionOf(fact: Fact): 1 | 2 {
  switch (fact.type) {
    case 'account-opened':
    case 'transfer':
      return isIsoCurrency(fact.currency) ? 1 : 2;
    case 'table-rules':
      return isIsoCurrency(fact.currency) && !needsUpgrade(fact.rules) ? 1 : 2;
    case 'shoe-finished':
      return fact.cause === 'rotation' || fact.cause === 'failover' ? 2 : 1;
    case 'round-opened':
      return fact.beacon ? 2 : 1;
    case 'round-finished':
      return fact.beacon || fact.voidCause === 'failover' ? 2 : 1;
    case 'bets-placed':
    case 'bet-cancelled':
    case 'bets-settled':
    case 'solo-round':
      return fact.currency ? 2 : 1;
    default:
      return 1;
  }
}

/** Returns what the log gets of a fact. Until the upgrade it gets only what the first verifier knows. */
export function loggedPartOf(fact: Fact, isUpgraded: boolean): LoggedFact | undefined {
  const since = LOGGED_SINCE[fact.type];
  if (since === null || (since > 1 && !isUpgraded)) return undefined;
  return Object.assign({ version: versionOf(fact) }, fact, { private: undefined }) as unknown as LoggedFact;
}
