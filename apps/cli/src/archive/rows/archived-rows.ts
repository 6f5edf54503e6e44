// A row as it stands in a Parquet file, and the way from a row of the database to it and back.
// Each `toArchived…` function gives its fields in the order of columns.ts, so equal rows have equal JSON.
import { type Card, type Coup, coupFromCards, type Winner } from '#baccarat';
import type { BetRow, LedgerEntryRow, RoundRow, Rows, SettlementRow, WalletTransactionRow } from '#casino';
import { earlierKey } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import type { ArchivedTable } from '../manifest.js';

/** A round in any status, so that its columns can be read without narrowing. */
type RoundColumns = { [Column in keyof RoundRow]-?: RoundRow[Column] };

export interface ArchivedRound extends Omit<RoundColumns, 'cards' | 'totals' | 'beacon'> {
  playerCards: Card[] | null;
  playerTotal: number | null;
  bankerCards: Card[] | null;
  bankerTotal: number | null;
  winner: Winner | null;
  natural: boolean | null;
  previousKey: string | null;
  beaconChain: string | null;
  beaconRound: number | null;
  beaconSignature: string | null;
  /** JSON text. */
  totals: string | null;
}

/** `lastError` is never archived, because it can quote the wallet. */
export type WalletTransactionColumns = Omit<Required<WalletTransactionRow>, 'lastError'>;

/** Amounts are numbers, and times are ISO text. */
export interface ArchivedRows {
  round: ArchivedRound;
  bet: Required<BetRow> & { status: 'settled' | 'refunded' };
  settlement: Required<SettlementRow> & { roundId: string; stake: number; currency: string };
  ledger_entry: Required<LedgerEntryRow> & { currency: string };
  wallet_transaction: WalletTransactionColumns & { held: boolean };
}

function coupOf({ id, cards }: RoundRow): Coup | null {
  if (cards === null) return null;
  const coup = coupFromCards(cards.split(' ') as Card[]);
  if (!coup) throw new Error(`The cards of round ${id} are not a deal of baccarat.`);
  return coup;
}

export function toArchivedRound(row: RoundRow): ArchivedRound {
  const coup = coupOf(row);
  return {
    id: row.id,
    tableId: row.tableId,
    shoeId: row.shoeId,
    accountId: row.accountId,
    brandId: row.brandId,
    number: row.number,
    status: row.status,
    rulesVersion: row.rulesVersion,
    lastInShoe: row.lastInShoe,
    openedAt: row.openedAt,
    closesAt: row.closesAt,
    finishedAt: row.finishedAt,
    playerCards: coup && coup.player.cards,
    playerTotal: coup && coup.player.total,
    bankerCards: coup && coup.banker.cards,
    bankerTotal: coup && coup.banker.total,
    winner: row.winner,
    natural: coup && coup.natural,
    key: row.key,
    previousKey: row.key ? earlierKey(nodeHashes, row.key) : null,
    clientSeed: row.clientSeed,
    voidCause: row.voidCause,
    voidBy: row.voidBy,
    voidReason: row.voidReason,
    beaconChain: row.beacon && row.beacon.chain,
    beaconRound: row.beacon && row.beacon.round,
    beaconSignature: row.beacon && row.beacon.signature,
    totals: row.totals && JSON.stringify(row.totals),
  };
}

export const toArchivedBet = (
  row: BetRow,
  { outcome }: Pick<SettlementRow, 'outcome'>,
): ArchivedRows['bet'] => ({
  id: row.id,
  tableId: row.tableId,
  roundId: row.roundId,
  accountId: row.accountId,
  brandId: row.brandId,
  sessionId: row.sessionId,
  debitId: row.debitId,
  type: row.type,
  amount: row.amount,
  currency: row.currency,
  status: outcome === 'refund' ? 'refunded' : 'settled',
  placedAt: row.placedAt,
});

export const toArchivedSettlement = (row: SettlementRow, bet: BetRow): ArchivedRows['settlement'] => ({
  id: row.id,
  betId: row.betId,
  tableId: row.tableId,
  roundId: bet.roundId,
  accountId: row.accountId,
  brandId: row.brandId,
  type: row.type,
  outcome: row.outcome,
  refundCause: row.refundCause,
  stake: bet.amount,
  payout: row.payout,
  commission: row.commission,
  currency: bet.currency,
  settledAt: row.settledAt,
});

export const toArchivedLedgerEntry = (
  row: LedgerEntryRow,
  currency: string,
): ArchivedRows['ledger_entry'] => ({
  id: row.id,
  accountId: row.accountId,
  brandId: row.brandId,
  sequence: row.sequence,
  kind: row.kind,
  amount: row.amount,
  balanceAfter: row.balanceAfter,
  currency,
  roundId: row.roundId,
  reference: row.reference,
  reason: row.reason,
  by: row.by,
  createdAt: row.createdAt,
});

export const toArchivedWalletTransaction = (
  row: WalletTransactionColumns,
): ArchivedRows['wallet_transaction'] => ({
  id: row.id,
  kind: row.kind,
  status: row.status,
  accountId: row.accountId,
  brandId: row.brandId,
  sessionId: row.sessionId,
  currency: row.currency,
  amount: row.amount,
  tableId: row.tableId,
  roundId: row.roundId,
  debitIds: row.debitIds,
  roundClosed: row.roundClosed,
  attempts: row.attempts,
  createdAt: row.createdAt,
  finishedAt: row.finishedAt,
  held: row.heldAt !== null,
  heldAt: row.heldAt,
  dueAt: row.dueAt,
  inFlight: row.inFlight,
  wasResolved: row.wasResolved,
  requestId: row.requestId,
});

function cardsInDealOrder({ playerCards: player, bankerCards: banker }: ArchivedRound): string | null {
  if (!player || !banker) return null;
  return [player[0], banker[0], player[1], banker[1], ...player.slice(2), ...banker.slice(2)].join(' ');
}

// Each of these names its columns, because an object that is spread or has a rest is many times slower to make.
const TO_STORED: {
  [Table in ArchivedTable]: (
    row: ArchivedRows[Table],
  ) => Table extends 'round' ? RoundColumns : Required<Rows[Table]>;
} = {
  round: (row) => ({
    id: row.id,
    shoeId: row.shoeId,
    openedAt: row.openedAt,
    closesAt: row.closesAt,
    finishedAt: row.finishedAt,
    number: row.number,
    rulesVersion: row.rulesVersion,
    lastInShoe: row.lastInShoe,
    tableId: row.tableId,
    accountId: row.accountId,
    status: row.status,
    cards: cardsInDealOrder(row),
    winner: row.winner,
    key: row.key,
    clientSeed: row.clientSeed,
    voidCause: row.voidCause,
    voidBy: row.voidBy,
    voidReason: row.voidReason,
    totals: row.totals === null ? null : (JSON.parse(row.totals) as RoundRow['totals']),
    brandId: row.brandId,
    beacon:
      row.beaconChain === null || row.beaconRound === null
        ? null
        : { chain: row.beaconChain, round: row.beaconRound, signature: row.beaconSignature },
  }),
  bet: (row) => ({
    id: row.id,
    roundId: row.roundId,
    amount: row.amount,
    placedAt: row.placedAt,
    debitId: row.debitId,
    tableId: row.tableId,
    accountId: row.accountId,
    type: row.type,
    currency: row.currency,
    brandId: row.brandId,
    sessionId: row.sessionId,
  }),
  settlement: (row) => ({
    id: row.id,
    betId: row.betId,
    payout: row.payout,
    commission: row.commission,
    settledAt: row.settledAt,
    tableId: row.tableId,
    accountId: row.accountId,
    type: row.type,
    outcome: row.outcome,
    refundCause: row.refundCause,
    brandId: row.brandId,
  }),
  ledger_entry: (row) => ({
    id: row.id,
    sequence: row.sequence,
    amount: row.amount,
    balanceAfter: row.balanceAfter,
    createdAt: row.createdAt,
    roundId: row.roundId,
    accountId: row.accountId,
    kind: row.kind,
    reference: row.reference,
    reason: row.reason,
    by: row.by,
    brandId: row.brandId,
  }),
  wallet_transaction: (row) => ({
    id: row.id,
    kind: row.kind,
    status: row.status,
    accountId: row.accountId,
    currency: row.currency,
    amount: row.amount,
    tableId: row.tableId,
    roundId: row.roundId,
    debitIds: row.debitIds,
    roundClosed: row.roundClosed,
    requestId: row.requestId,
    attempts: row.attempts,
    lastError: null,
    dueAt: row.dueAt,
    createdAt: row.createdAt,
    finishedAt: row.finishedAt,
    brandId: row.brandId,
    sessionId: row.sessionId,
    heldAt: row.heldAt,
    inFlight: row.inFlight,
    wasResolved: row.wasResolved,
  }),
};

/** Returns every column of the database. It ignores the fields that follow from others, such as a hand's total. */
export const toStoredRow = <Table extends ArchivedTable>(
  table: Table,
  row: ArchivedRows[Table],
): Rows[Table] => TO_STORED[table](row) as object as Rows[Table];
