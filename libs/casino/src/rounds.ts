// The parts of a round's row that solo rounds, shared rounds and abandoned shoes have in common.
import { isLastRound } from '#fair-shoe';
import type { Fact } from './facts.js';
import type { RoundRow, RowChange } from './rows.js';
import type { State } from './state.js';
import { secondsAfter, timeOfId } from './time.js';
import { closingCreditRows } from './wallet-transactions.js';

export type RoundColumns = Partial<Pick<RoundRow, keyof RoundRow>>;

export function newRoundRow(
  fact: Fact<'round-opened' | 'solo-round'>,
  state: State,
  columns: RoundColumns,
): RoundRow {
  const { roundId: id, tableId, shoeId, number, rulesVersion } = fact;
  const shoe = state.get('shoe', shoeId);
  const open: RoundRow = {
    id,
    tableId,
    shoeId,
    accountId: shoe.accountId,
    brandId: shoe.brandId,
    number,
    rulesVersion,
    status: 'open',
    lastInShoe: isLastRound(shoe, shoe, number),
    openedAt: timeOfId(id),
    closesAt: null,
    finishedAt: null,
    key: null,
    clientSeed: null,
    cards: null,
    winner: null,
    voidCause: null,
    voidBy: null,
    voidReason: null,
    totals: null,
    beacon: null,
  };
  return Object.assign(open, columns);
}

/**
 * Returns the rows that finish a round and free its table. An account that cancelled all its bets gets no
 * settlement, so its closing credit is queued here.
 */
export function finishedRoundRows(
  state: State,
  at: string,
  roundId: string,
  columns: RoundColumns,
  currentShoeId: string | null,
): RowChange[] {
  const table = state.get('game_table', state.get('round', roundId).tableId);
  const opensNextRound = table.mode === 'timed' && table.status === 'open';
  const dueAt = opensNextRound ? secondsAfter(at, state.rulesOf(table).pauseSeconds) : null;
  const withoutBets = state
    .bettorsOf(roundId)
    .filter((accountId) => state.openBetsOf(roundId, accountId).length === 0);
  return [
    state.changed('round', roundId, { finishedAt: at, ...columns } as Partial<RoundRow>),
    state.changed('game_table', table.id, { currentShoeId, currentRoundId: null, dueAt }),
    ...withoutBets.flatMap((accountId) => closingCreditRows(at, state.betsOf(roundId, accountId), 0)),
  ];
}
