// Placing and cancelling bets in a shared round. Solo bets are in solo-rounds.ts.
import { checkCombination, totalStake, type Wager } from '#baccarat';
import { type BetPlacement, checkBetLimits, checkShareOfRound } from './bet-limits.js';
import { actingKeyOf, sessionIdOfActor, type BetRequest } from './bet-requests.js';
import { foreignCurrencyOf } from './currencies.js';
import type { Command, FactOrRefusal, DecisionContext } from './decision.js';
import type { Fact } from './facts.js';
import { newLedgerEntries } from './ledger.js';
import { openBetRows } from './open-bets.js';
import type { LoggedBet } from './records.js';
import { notFound, Refusal } from './refusals.js';
import type { BetRow, RoundRow, RowChange } from './rows.js';
import { sessionTotalRows } from './sessions.js';
import { type AccountInRound, sessionReturnRows, settleOrRefund, settlementRows } from './settlements.js';
import { mayKeyBeKnown } from './shoes.js';
import type { RowMappers, State } from './state.js';
import { admitsBrand, checkTableAccess, wrongTableMode } from './table-access.js';
import { cancelCreditRows } from './wallet-transactions.js';

export const withNewBetIds = (context: DecisionContext, wagers: readonly Wager[]): LoggedBet[] =>
  wagers.map(({ type, amount }) => ({ id: context.newId('bet'), type, amount }));

/**
 * Betting closes by the database's clock, however late the deal is. It closes earlier if the round's beacon is
 * already published.
 */
export const isBettingOpen = (
  { now, beacons }: DecisionContext,
  { status, closesAt, beacon }: RoundRow,
): boolean =>
  status === 'open' && (closesAt === null || now < closesAt) && !(beacon && (beacons?.isOut(beacon) ?? true));

function checkBettingOpen(state: State, context: DecisionContext, round: RoundRow): Refusal | undefined {
  if (isBettingOpen(context, round) && !mayKeyBeKnown(state, context, round)) return undefined;
  return new Refusal('betting-closed', 'This round takes no more bets or cancels. Wait for the next.');
}

function checkSharedBets(
  state: State,
  context: DecisionContext,
  terms: BetPlacement & AccountInRound,
): Refusal | undefined {
  const { roundId, accountId, by } = terms;
  const round = state.find('round', roundId);
  const account = state.find('account', accountId);
  // Only a key may learn that another account's solo round exists.
  const isHidden = by === undefined && (round?.accountId ?? accountId) !== accountId;
  if (!round || isHidden) return notFound('round', roundId);
  if (!account) return notFound('account', accountId);

  const table = state.get('game_table', round.tableId);
  if (!admitsBrand(table, account.brandId)) return notFound('round', roundId);
  if (table.mode === 'solo') return wrongTableMode(table);
  return (
    checkBettingOpen(state, context, round) ??
    checkTableAccess(state, table, account, state.rulesOf(round)) ??
    checkBetLimits(state, context, round, terms)
  );
}

export function betsPlaced(
  state: State,
  context: DecisionContext,
  terms: BetPlacement & AccountInRound,
): FactOrRefusal<'bets-placed'> {
  const refusal = checkSharedBets(state, context, terms);
  if (refusal) return refusal;
  const { roundId, accountId, by, sessionId, debitId = null } = terms;
  const { tableId } = state.get('round', roundId);
  const bets = withNewBetIds(context, terms.bets);
  const ledger = newLedgerEntries(context, state.get('account', accountId), ['stake', -totalStake(bets)]);
  return {
    type: 'bets-placed',
    at: context.now,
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
  context: DecisionContext,
  { roundId, accountId, betId, by }: AccountInRound & { betId: string; by?: string },
): FactOrRefusal<'bet-cancelled'> {
  const round = state.get('round', roundId);
  const held = state.openBetsOf(roundId, accountId);
  const bet = held.find(({ id }) => id === betId);
  if (!bet)
    return new Refusal('bet-finished', 'This bet is settled or refunded already. Read it to see which.');
  const closed = checkBettingOpen(state, context, round);
  if (closed) return closed;
  const broken = checkCombination(
    state.rulesOf(round),
    held.filter((each) => each !== bet),
  );
  if (broken) return new Refusal(broken.code, `${broken.detail} Cancel the side bets first.`);

  const { type, amount, tableId } = bet;
  const settlementIds = [context.newId('unlogged')];
  const ledger = newLedgerEntries(context, state.get('account', accountId), ['refund', amount]);
  const bets = [{ id: betId, type, amount }];
  return {
    type: 'bet-cancelled',
    at: context.now,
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

export const sharedBetRequest = (roundId: string, accountId: string, bets: readonly Wager[]): BetRequest => ({
  needs: { of: 'bets', accountId, roundId },
  bets,
  check: (state, context, actor) =>
    checkSharedBets(state, context, {
      roundId,
      accountId,
      bets,
      by: actingKeyOf(actor),
      sessionId: sessionIdOfActor(actor),
    }) ?? {
      tableId: state.get('round', roundId).tableId,
      roundId,
    },
  place: (state, context, actor, debit) => [
    betsPlaced(state, context, {
      roundId,
      accountId,
      bets,
      by: actingKeyOf(actor),
      sessionId: sessionIdOfActor(actor),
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
  decide(state, context, actor) {
    const fact = betCancelled(state, context, { roundId, accountId, betId, by: actingKeyOf(actor) });
    if (fact instanceof Refusal) return [fact];
    // This guard is not in `betCancelled`, which the verifier calls, because version 0.2.0 logged such cancels.
    return [checkShareOfRound(state, state.get('round', roundId), accountId) ?? fact];
  },
});

export function newBetRows(fact: Fact<'bets-placed' | 'solo-round'>, state: State): BetRow[] {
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

export const BET_ROWS: RowMappers<'bets-placed' | 'bet-cancelled'> = {
  'bets-placed': (fact, state) => [
    ...newBetRows(fact, state).map((bet): RowChange => ['bet', bet]),
    ...openBetRows(fact, state, 1),
    ...sessionTotalRows(state, fact.sessionId, totalStake(fact.bets), 0),
  ],
  'bet-cancelled'(fact, state) {
    const rules = state.rulesOf(state.get('round', fact.roundId));
    const refunded = fact.bets.map((bet) => settleOrRefund(rules, bet, null));
    return [
      ...settlementRows(fact, state, refunded),
      ...openBetRows(fact, state, -1),
      ...sessionReturnRows(state, refunded),
      ...fact.bets.flatMap(({ id }) => cancelCreditRows(fact.at, state.get('bet', id))),
    ];
  },
};
