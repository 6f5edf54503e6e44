// Rows as the code holds them: amounts are numbers, which the limits keep exact, and times are ISO text.
import type { FinishCause, LedgerKind, VoidCause } from './facts.js';
import type { BetType, Card, Game, Mode, Rules, ShoeSettings, Winner } from '#baccarat';
import type { ShoeState } from '#fair-shoe';

export const WALLETS = ['internal', 'operator'] as const;
export const ACCOUNT_STATUSES = ['active', 'suspended'] as const;
export const TABLE_STATUSES = ['open', 'paused', 'closed'] as const;
export const SHOE_STATUSES = ['active', 'finished'] as const;
export const ROUND_STATUSES = ['open', 'settled', 'void'] as const;
export const OUTCOMES = ['win', 'lose', 'push', 'refund'] as const;
export const REFUND_CAUSES = ['cancel', 'void'] as const;
export const WALLET_CALL_KINDS = ['debit', 'credit', 'rollback'] as const;
export const WALLET_CALL_STATUSES = ['pending', 'confirmed', 'refused', 'rolled-back'] as const;

export interface AccountRow {
  id: string;
  currency: string;
  currencyExponent: number;
  wallet: (typeof WALLETS)[number];
  status: (typeof ACCOUNT_STATUSES)[number];
  /** Null when the casino's wallet holds it. */
  balance: number | null;
  openStakes: number;
  /** The most that the open bets could pay. */
  openExposure: number;
  ledgerSequence: number;
  /** A token is good only while it carries this number. */
  tokenEpoch: number;
  lastSoloRoundAt: string | null;
  createdAt: string;
}

export interface TableRow {
  id: string;
  name: string;
  game: Game;
  mode: Mode;
  currency: string;
  currencyExponent: number;
  status: (typeof TABLE_STATUSES)[number];
  closedBy: string | null;
  rulesVersion: number;
  currentShoeId: string | null;
  currentRoundId: string | null;
  /** When the scheduler must next open, deal or void a round here. */
  dueAt: string | null;
  eventSequence: number;
  createdAt: string;
}

export interface RuleVersionRow {
  tableId: string;
  version: number;
  rules: Rules;
  by: string | null;
  reason: string | null;
  createdAt: string;
}

export interface StatusChangeRow {
  id: string;
  accountId: string | null;
  tableId: string | null;
  before: string;
  after: string;
  by: string | null;
  reason: string | null;
  createdAt: string;
}

export interface ShoeRow extends ShoeSettings, ShoeState {
  id: string;
  tableId: string;
  accountId: string | null;
  status: (typeof SHOE_STATUSES)[number];
  commitment: string;
  sealedSeed: string;
  seed: string | null;
  burnCard: Card | null;
  /** The number of its latest round. */
  rounds: number;
  createdAt: string;
  lastPlayedAt: string;
  finishedAt: string | null;
  finishCause: FinishCause | null;
  finishBy: string | null;
  finishReason: string | null;
}

interface AnyRound {
  id: string;
  tableId: string;
  shoeId: string;
  /** Set on solo rounds only. */
  accountId: string | null;
  number: number;
  rulesVersion: number;
  lastInShoe: boolean;
  openedAt: string;
  closesAt: string | null;
}

interface RevealedRound extends AnyRound {
  finishedAt: string;
  key: string;
  clientSeed: string;
}

export interface OpenRound extends AnyRound {
  status: 'open';
}

export interface SettledRound extends RevealedRound {
  status: 'settled';
  /** In the order dealt, with spaces between. */
  cards: string;
  winner: Winner;
}

export interface VoidRound extends RevealedRound {
  status: 'void';
  voidCause: VoidCause;
  voidBy: string | null;
  voidReason: string;
}

export type RoundRow = OpenRound | SettledRound | VoidRound;

export interface BetRow {
  id: string;
  roundId: string;
  tableId: string;
  accountId: string;
  type: BetType;
  amount: number;
  currency: string;
  debitId: string | null;
  placedAt: string;
}

export interface SettlementRow {
  id: string;
  betId: string;
  tableId: string;
  accountId: string;
  type: BetType;
  outcome: (typeof OUTCOMES)[number];
  refundCause: (typeof REFUND_CAUSES)[number] | null;
  payout: number;
  commission: number;
  settledAt: string;
}

export interface LedgerEntryRow {
  id: string;
  accountId: string;
  sequence: number;
  kind: LedgerKind;
  amount: number;
  balanceAfter: number | null;
  roundId: string | null;
  reference: string | null;
  reason: string | null;
  by: string | null;
  createdAt: string;
}

export interface RequestRow {
  /** A hash of the idempotency key and its scope. */
  id: string;
  fingerprint: string;
  /** Null while the request waits for the casino's wallet. */
  answer: unknown;
  createdAt: string;
}

export interface WalletTransactionRow {
  id: string;
  kind: (typeof WALLET_CALL_KINDS)[number];
  status: (typeof WALLET_CALL_STATUSES)[number];
  accountId: string;
  currency: string;
  amount: number;
  tableId: string;
  roundId: string;
  debitIds: string[];
  roundClosed: boolean;
  /** The idempotency key that a debit has claimed. */
  requestId: string | null;
  attempts: number;
  lastError: string | null;
  /** When a pending debit is given up, or a pending credit or rollback is next sent. */
  dueAt: string | null;
  createdAt: string;
  finishedAt: string | null;
}

export interface TableEventRow {
  tableId: string;
  sequence: number;
  type: string;
  data: string;
  createdAt: string;
}
