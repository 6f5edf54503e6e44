import { type Card, type Coup, coupFromCards, type Rules, settleBet } from '#baccarat';
import { foreignCurrencyOf } from './currencies.js';
import type { Decision, FactOrRefusal, DecisionContext } from './decision.js';
import type { Fact } from './facts.js';
import { newLedgerEntries } from './ledger.js';
import { openBetRows } from './open-bets.js';
import type { LoggedBet, LoggedSettledBet } from './records.js';
import { Refusal } from './refusals.js';
import type { RowChange } from './rows.js';
import { sessionTotalRows } from './sessions.js';
import type { RowMappers, State } from './state.js';
import { closingCreditRows } from './wallet-transactions.js';

export interface AccountInRound {
  roundId: string;
  accountId: string;
}

export const totalPayout = (bets: readonly LoggedSettledBet[]): number =>
  bets.reduce((sum, { payout }) => sum + payout, 0);

/** Returns the result of one bet. Without a coup the round is void, and the bet is refunded. */
export function settleOrRefund(
  rules: Rules,
  { id, type, amount }: LoggedBet,
  coup: Coup | null,
): LoggedSettledBet {
  if (!coup) return { id, type, amount, outcome: 'refund', payout: amount, commission: 0 };
  const { outcome, payout, commission } = settleBet(rules, { type, amount }, coup);
  return { id, type, amount, outcome, payout, commission };
}

export function betsSettled(
  state: State,
  context: DecisionContext,
  { roundId, accountId }: AccountInRound,
): FactOrRefusal<'bets-settled'> {
  const round = state.get('round', roundId);
  const held = state.openBetsOf(roundId, accountId);
  if (round.status === 'open') return new Refusal('round-open', `Round ${roundId} is still open.`);
  if (held.length === 0)
    return new Refusal('bet-finished', `Account ${accountId} has no open bet in this round.`);

  const rules = state.rulesOf(round);
  const coup = round.status === 'settled' ? coupFromCards(round.cards.split(' ') as Card[]) : null;
  const bets = held.map((bet) => settleOrRefund(rules, bet, coup));
  const settlementIds = bets.map(() => context.newId('unlogged'));
  const ledger = newLedgerEntries(context, state.get('account', accountId), [
    coup ? 'payout' : 'refund',
    totalPayout(bets),
  ]);
  const { tableId } = round;
  return {
    type: 'bets-settled',
    at: context.now,
    roundId,
    tableId,
    accountId,
    currency: foreignCurrencyOf(state, tableId, accountId),
    bets,
    ledger,
    private: { settlementIds },
  };
}

export function* settleBettors(state: State, context: DecisionContext, roundId: string): Decision {
  for (const accountId of state.bettorsOf(roundId)) {
    if (state.openBetsOf(roundId, accountId).length > 0)
      yield betsSettled(state, context, { roundId, accountId });
  }
}

export function settlementRows(
  fact: Fact<'bet-cancelled' | 'bets-settled' | 'solo-round'>,
  state: State,
  bets: LoggedSettledBet[],
): RowChange[] {
  const { tableId, accountId, at: settledAt } = fact;
  const { brandId } = state.get('account', accountId);
  return bets.map(({ id: betId, type, outcome, payout, commission }, index) => {
    const id = fact.private.settlementIds[index] as string;
    const refundCause = outcome !== 'refund' ? null : fact.type === 'bet-cancelled' ? 'cancel' : 'void';
    return [
      'settlement',
      { id, betId, tableId, accountId, brandId, type, outcome, refundCause, payout, commission, settledAt },
    ];
  });
}

/** Adds each payout to the session of its bet. An account's bets in one round may belong to several sessions. */
export function sessionReturnRows(state: State, bets: LoggedSettledBet[]): RowChange[] {
  const sessionIdOfBet = ({ id }: LoggedSettledBet): string | null => state.get('bet', id).sessionId;
  return [...new Set(bets.map(sessionIdOfBet))].flatMap((sessionId) =>
    sessionTotalRows(
      state,
      sessionId,
      0,
      totalPayout(bets.filter((bet) => sessionIdOfBet(bet) === sessionId)),
    ),
  );
}

export const SETTLEMENT_ROWS: RowMappers<'bets-settled'> = {
  'bets-settled': (fact, state) => [
    ...settlementRows(fact, state, fact.bets),
    ...openBetRows(fact, state, -1),
    ...sessionReturnRows(state, fact.bets),
    ...closingCreditRows(fact.at, state.betsOf(fact.roundId, fact.accountId), totalPayout(fact.bets)),
  ],
};
