// Reads the rows of a part from the database. Each statement is short, and finds its rows by an index.
import { piecesOf } from '#api/database/pieces';
import type { Query } from '#api/database/query';
import { IS_SLOW_CALL } from '#api/database/slow-calls';
import type { BetRow, LedgerEntryRow, RoundRow, SettlementRow } from '#casino';
import type { FinalRowKeys } from '../part-rows.js';
import {
  type ArchivedRows,
  toArchivedBet,
  toArchivedLedgerEntry,
  toArchivedRound,
  toArchivedSettlement,
  toArchivedWalletTransaction,
  type WalletTransactionColumns,
} from './archived-rows.js';

/** One record can settle thousands of bets, so a statement takes no more keys than this. */
const KEYS_PER_STATEMENT = 5000;
const CALLS_PER_SCAN = 20_000;
const HOUR_MS = 3_600_000;
const UUID_LENGTH = 36;

const isoText = (time: string): string =>
  `to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** The driver would make a `Date` of a time, which is slow. A column's name says whether it is a time. */
function selectList<Row>(columns: Record<keyof Row, true>): string {
  return Object.keys(columns)
    .map((name) => (name.endsWith('At') ? `${isoText(`"${name}"`)} AS "${name}"` : `"${name}"`))
    .join(', ');
}

// prettier-ignore
const ROUND_COLUMNS = selectList<RoundRow>({
  id: true, shoeId: true, openedAt: true, closesAt: true, finishedAt: true, number: true, rulesVersion: true,
  lastInShoe: true, tableId: true, accountId: true, status: true, cards: true, winner: true, key: true,
  clientSeed: true, voidCause: true, voidBy: true, voidReason: true, totals: true, brandId: true, beacon: true,
});
// prettier-ignore
const BET_COLUMNS = selectList<BetRow>({
  id: true, roundId: true, amount: true, placedAt: true, debitId: true, tableId: true, accountId: true, type: true,
  currency: true, brandId: true, sessionId: true,
});
// prettier-ignore
const SETTLEMENT_COLUMNS = selectList<SettlementRow>({
  id: true, betId: true, payout: true, commission: true, settledAt: true, tableId: true, accountId: true, type: true,
  outcome: true, refundCause: true, brandId: true,
});
// prettier-ignore
const LEDGER_COLUMNS = selectList<LedgerEntryRow>({
  id: true, sequence: true, amount: true, balanceAfter: true, createdAt: true, roundId: true, accountId: true,
  kind: true, reference: true, reason: true, by: true, brandId: true,
});
// prettier-ignore
const CALL_COLUMNS = selectList<WalletTransactionColumns>({
  id: true, kind: true, status: true, accountId: true, currency: true, amount: true, tableId: true, roundId: true,
  debitIds: true, roundClosed: true, requestId: true, attempts: true, dueAt: true, createdAt: true, finishedAt: true,
  brandId: true, sessionId: true, heldAt: true, inFlight: true, wasResolved: true,
});

/** `OFFSET 0` makes PostgreSQL look up each key by itself, whatever its statistics say. */
const selectByUuid = (columns: string, table: string, key: string): string => `
  SELECT ${columns} FROM unnest($1::uuid[]) WITH ORDINALITY wanted (uuid, place),
    LATERAL (SELECT * FROM ${table} WHERE "${key}" = wanted.uuid OFFSET 0) found
  ORDER BY place`;

const ROUNDS = selectByUuid(ROUND_COLUMNS, 'round', 'id');
const BETS = selectByUuid(BET_COLUMNS, 'bet', 'id');
const SETTLEMENTS = selectByUuid(SETTLEMENT_COLUMNS, 'settlement', 'betId');
const CALLS = selectByUuid(CALL_COLUMNS, 'wallet_transaction', 'id');
const LEDGER_ENTRIES = `
  SELECT ${LEDGER_COLUMNS}, (SELECT currency FROM account WHERE account.id = wanted.account) AS currency
  FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY wanted (account, number, place),
    LATERAL (
      SELECT * FROM ledger_entry WHERE "accountId" = wanted.account AND sequence = wanted.number OFFSET 0
    ) found
  ORDER BY place`;

/** The driver gives a `bigint` column as text. This makes it a number, in place. */
function withNumbers<Row>(rows: Row[], ...columns: (keyof Row)[]): Row[] {
  for (const column of columns)
    for (const row of rows) if (row[column] !== null) row[column] = Number(row[column]) as Row[keyof Row];
  return rows;
}

type FinalRows = { [Table in 'round' | 'bet' | 'settlement' | 'ledger_entry']: ArchivedRows[Table][] };

/** Returns the rows in the order of their keys. A missing row is left out, and so is a bet without a settlement. */
export async function selectFinalRows(query: Query, keys: FinalRowKeys): Promise<FinalRows> {
  const rows: FinalRows = { round: [], bet: [], settlement: [], ledger_entry: [] };
  for (const ids of piecesOf(keys.roundIds, KEYS_PER_STATEMENT))
    for (const round of await query<RoundRow>(ROUNDS, [ids])) rows.round.push(toArchivedRound(round));

  for (const ids of piecesOf(keys.betIds, KEYS_PER_STATEMENT)) {
    const bets = withNumbers(await query<BetRow>(BETS, [ids]), 'amount');
    const betsById = new Map(bets.map((bet) => [bet.id, bet]));
    const settlements = withNumbers(await query<SettlementRow>(SETTLEMENTS, [ids]), 'payout', 'commission');
    for (const settlement of settlements) {
      const bet = betsById.get(settlement.betId);
      if (!bet) continue;
      rows.bet.push(toArchivedBet(bet, settlement));
      rows.settlement.push(toArchivedSettlement(settlement, bet));
    }
  }

  for (const piece of piecesOf(keys.ledgerEntries, KEYS_PER_STATEMENT)) {
    const values = [piece.map(({ accountId }) => accountId), piece.map(({ sequence }) => sequence)];
    const entries = await query<LedgerEntryRow & { currency: string }>(LEDGER_ENTRIES, values);
    for (const entry of withNumbers(entries, 'sequence', 'amount', 'balanceAfter'))
      rows.ledger_entry.push(toArchivedLedgerEntry(entry, entry.currency));
  }
  return rows;
}

/**
 * Reads the first stretch of an index in the times [`$1`, `$2`). It returns the time at which the stretch ended, and
 * the finish time and id of each call in it that finished in [`$3`, `$4`).
 */
const scanCalls = (time: string, isInIndex: string, isWanted: string): string => `
  SELECT ${isoText(`max(${time})`)} AS "lastTime",
    json_agg(${isoText('"finishedAt"')} || id) FILTER (
      WHERE "finishedAt" >= $3 AND "finishedAt" < $4 AND status <> 'pending' AND NOT "inFlight" AND ${isWanted}
    ) AS keys
  FROM (
    SELECT id, "createdAt", "finishedAt", status, "inFlight" FROM wallet_transaction
    WHERE ${isInIndex} AND ${time} >= $1 AND ${time} < $2
    ORDER BY ${time} FETCH FIRST ${CALLS_PER_SCAN} ROWS WITH TIES
  ) stretch`;

// No index has all calls by `finishedAt`. A call was either created within an hour of it, or is in the index of slow calls.
const SCANS = [
  { text: scanCalls('"createdAt"', 'true', `NOT (${IS_SLOW_CALL})`), marginMs: HOUR_MS },
  { text: scanCalls('"finishedAt"', IS_SLOW_CALL, 'true'), marginMs: 0 },
];

interface Stretch {
  lastTime: string | null;
  keys: string[] | null;
}

const shifted = (time: string, ms: number): string => new Date(Date.parse(time) + ms).toISOString();

/** Returns the finish time and the id of each call, joined and in order. */
async function findFinishedCalls(query: Query, from: string | null, to: string): Promise<string[]> {
  const keys: string[] = [];
  for (const { text, marginMs } of SCANS) {
    let start = from === null ? '-infinity' : shifted(from, -marginMs);
    for (;;) {
      const [stretch] = await query<Stretch>(text, [start, shifted(to, marginMs), from ?? '-infinity', to]);
      if (!stretch?.lastTime) break;
      for (const key of stretch.keys ?? []) keys.push(key);
      start = shifted(stretch.lastTime, 1);
    }
  }
  return keys.sort();
}

export async function selectCallsById(
  query: Query,
  ids: string[],
): Promise<ArchivedRows['wallet_transaction'][]> {
  const calls = await query<WalletTransactionColumns>(CALLS, [ids]);
  return withNumbers(calls, 'amount').map(toArchivedWalletTransaction);
}

/** Yields pages of the calls that finished in [from, to), ordered by `finishedAt` and `id`. */
export async function* selectWalletTransactions(
  query: Query,
  from: string | null,
  to: string,
): AsyncIterable<ArchivedRows['wallet_transaction'][]> {
  for (const keys of piecesOf(await findFinishedCalls(query, from, to), KEYS_PER_STATEMENT)) {
    const calls = await selectCallsById(
      query,
      keys.map((key) => key.slice(-UUID_LENGTH)),
    );
    // A call that was resolved by hand may have been confirmed since it was found, which moves it to a later period.
    const found = new Set(keys);
    yield calls.filter(({ finishedAt, id }) => found.has(String(finishedAt) + id));
  }
}
