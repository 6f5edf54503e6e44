// Placing and cancelling bets in a shared round. Solo bets are in solo-rounds.ts.
import { checkCombination, totalStake, type Wager } from '#baccarat';
import { type BetTerms, checkStake } from './bet-limits.js';
import { onBehalf, sessionOf, type Stake } from './bet-requests.js';
import { foreignCurrencyOf } from './currencies.js';
import type { Command, Made, World } from './decision.js';
import type { Fact } from './facts.js';
import { entriesOf } from './ledger.js';
import { changeOpenBets } from './open-bets.js';
import type { LoggedBet } from './records.js';
import { notFound, Refusal } from './refusals.js';
import type { BetRow, RoundRow, RowChange } from './rows.js';
import { addToSession } from './sessions.js';
import { type Part, returnToSessions, settle, settlementRows } from './settlements.js';
import type { RowsOf, State } from './state.js';
import { checkSeat, wrongMode } from './table-access.js';
import { refundOf } from './wallet-transactions.js';

export const withIds = (world: World, wagers: readonly Wager[]): LoggedBet[] =>
  wagers.map(({ type, amount }) => ({ id: world.newId('bet'), type, amount }));

/** The database's clock decides, however late the deal is, unless the round's beacon is out before then. */
export const takesBets = ({ now, beacons }: World, { status, closesAt, beacon }: RoundRow): boolean =>
  status === 'open' && (closesAt === null || now < closesAt) && !(beacon && (beacons?.isOut(beacon) ?? true));

function checkBettingOpen(world: World, round: RoundRow): Refusal | undefined {
  if (takesBets(world, round)) return undefined;
  return new Refusal('betting-closed', 'This round takes no more bets or cancels. Wait for the next.');
}

function checkSharedBets(state: State, world: World, terms: BetTerms & Part): Refusal | undefined {
  const { roundId, accountId, by } = terms;
  const round = state.find('round', roundId);
  const account = state.find('account', accountId);
  // Only a key may learn that another account's solo round exists.
  const isHidden = by === undefined && (round?.accountId ?? accountId) !== accountId;
  if (!round || isHidden) return notFound('round', roundId);
  if (!account) return notFound('account', accountId);

  const table = state.get('game_table', round.tableId);
  if (table.mode === 'solo') return wrongMode(table);
  return (
    checkBettingOpen(world, round) ??
    checkSeat(table, account, state.rulesOf(round)) ??
    checkStake(state, world, round, terms)
  );
}

export function betsPlaced(state: State, world: World, terms: BetTerms & Part): Made<'bets-placed'> {
  const refusal = checkSharedBets(state, world, terms);
  if (refusal) return refusal;
  const { roundId, accountId, by, sessionId, debitId = null } = terms;
  const { tableId } = state.get('round', roundId);
  const bets = withIds(world, terms.bets);
  const ledger = entriesOf(world, state.get('account', accountId), ['stake', -totalStake(bets)]);
  return {
    type: 'bets-placed',
    at: world.now,
    roundId,
    tableId,
    accountId,
    currency: foreignCurrencyOf(state, tableId, accountId),
    sessionId,
    by,
    bets,
    ledger,
    private: { debitId },
  };
}

export function betCancelled(
  state: State,
  world: World,
  { roundId, accountId, betId, by }: Part & { betId: string; by?: string },
): Made<'bet-cancelled'> {
  const round = state.get('round', roundId);
  const held = state.openBetsOf(roundId, accountId);
  const bet = held.find(({ id }) => id === betId);
  if (!bet)
    return new Refusal('bet-finished', 'This bet is settled or refunded already. Read it to see which.');
  const closed = checkBettingOpen(world, round);
  if (closed) return closed;
  const broken = checkCombination(
    state.rulesOf(round),
    held.filter((each) => each !== bet),
  );
  if (broken) return new Refusal(broken.code, `${broken.detail} Cancel the side bets first.`);

  const { type, amount, tableId } = bet;
  const settlementIds = [world.newId('unlogged')];
  const ledger = entriesOf(world, state.get('account', accountId), ['refund', amount]);
  const bets = [{ id: betId, type, amount }];
  return {
    type: 'bet-cancelled',
    at: world.now,
    roundId,
    tableId,
    accountId,
    currency: foreignCurrencyOf(state, tableId, accountId),
    by,
    bets,
    ledger,
    private: { settlementIds },
  };
}

export const placeBets = (roundId: string, accountId: string, bets: readonly Wager[]): Stake => ({
  needs: { of: 'bets', accountId, roundId },
  bets,
  check: (state, world, actor) =>
    checkSharedBets(state, world, {
      roundId,
      accountId,
      bets,
      by: onBehalf(actor),
      sessionId: sessionOf(actor),
    }) ?? {
      tableId: state.get('round', roundId).tableId,
      roundId,
    },
  place: (state, world, actor, debit) => [
    betsPlaced(state, world, {
      roundId,
      accountId,
      bets,
      by: onBehalf(actor),
      sessionId: sessionOf(actor),
      debitId: debit?.id,
    }),
  ],
});

export const cancelBet = ({
  id: betId,
  roundId,
  accountId,
}: Pick<BetRow, 'id' | 'roundId' | 'accountId'>): Command => ({
  needs: { of: 'bets', accountId, roundId },
  decide: (state, world, actor) => [
    betCancelled(state, world, { roundId, accountId, betId, by: onBehalf(actor) }),
  ],
});

export function newBets(fact: Fact<'bets-placed' | 'solo-round'>, state: State): BetRow[] {
  const { roundId, tableId, accountId, sessionId = null, at: placedAt } = fact;
  const { currency, brandId } = state.get('account', accountId);
  const { debitId } = fact.private;
  return fact.bets.map(({ id, type, amount }) => ({
    id,
    roundId,
    tableId,
    accountId,
    brandId,
    sessionId,
    type,
    amount,
    currency,
    debitId,
    placedAt,
  }));
}

export const BET_ROWS: RowsOf<'bets-placed' | 'bet-cancelled'> = {
  'bets-placed': (fact, state) => [
    ...newBets(fact, state).map((bet): RowChange => ['bet', bet]),
    ...changeOpenBets(fact, state, 1),
    ...addToSession(state, fact.sessionId, totalStake(fact.bets), 0),
  ],
  'bet-cancelled'(fact, state) {
    const rules = state.rulesOf(state.get('round', fact.roundId));
    const refunded = fact.bets.map((bet) => settle(rules, bet, null));
    return [
      ...settlementRows(fact, state, refunded),
      ...changeOpenBets(fact, state, -1),
      ...returnToSessions(state, refunded),
      ...fact.bets.flatMap(({ id }) => refundOf(fact.at, state.get('bet', id))),
    ];
  },
};
