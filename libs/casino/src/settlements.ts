import { type Card, type Coup, coupFromCards, type Rules, settleBet } from '#baccarat';
import { foreignCurrencyOf } from './currencies.js';
import type { Decision, Made, World } from './decision.js';
import type { Fact } from './facts.js';
import { entriesOf } from './ledger.js';
import { changeOpenBets } from './open-bets.js';
import type { LoggedBet, LoggedSettledBet } from './records.js';
import { Refusal } from './refusals.js';
import type { RowChange } from './rows.js';
import { addToSession } from './sessions.js';
import type { RowsOf, State } from './state.js';
import { closingCreditOf } from './wallet-transactions.js';

export interface Part {
  roundId: string;
  accountId: string;
}

export const totalPayout = (bets: readonly LoggedSettledBet[]): number =>
  bets.reduce((sum, { payout }) => sum + payout, 0);

/** Without a coup the bet is refunded. */
export function settle(rules: Rules, { id, type, amount }: LoggedBet, coup: Coup | null): LoggedSettledBet {
  if (!coup) return { id, type, amount, outcome: 'refund', payout: amount, commission: 0 };
  const { outcome, payout, commission } = settleBet(rules, { type, amount }, coup);
  return { id, type, amount, outcome, payout, commission };
}

export function betsSettled(state: State, world: World, { roundId, accountId }: Part): Made<'bets-settled'> {
  const round = state.get('round', roundId);
  const held = state.openBetsOf(roundId, accountId);
  if (round.status === 'open') return new Refusal('round-open', `Round ${roundId} is still open.`);
  if (held.length === 0)
    return new Refusal('bet-finished', `Account ${accountId} has no open bet in this round.`);

  const rules = state.rulesOf(round);
  const coup = round.status === 'settled' ? coupFromCards(round.cards.split(' ') as Card[]) : null;
  const bets = held.map((bet) => settle(rules, bet, coup));
  const settlementIds = bets.map(() => world.newId('unlogged'));
  const ledger = entriesOf(world, state.get('account', accountId), [
    coup ? 'payout' : 'refund',
    totalPayout(bets),
  ]);
  const { tableId } = round;
  return {
    type: 'bets-settled',
    at: world.now,
    roundId,
    tableId,
    accountId,
    currency: foreignCurrencyOf(state, tableId, accountId),
    bets,
    ledger,
    private: { settlementIds },
  };
}

export function* settleBettors(state: State, world: World, roundId: string): Decision {
  for (const accountId of state.bettorsOf(roundId)) {
    if (state.openBetsOf(roundId, accountId).length > 0)
      yield betsSettled(state, world, { roundId, accountId });
  }
}

export function settlementRows(
  fact: Fact<'bet-cancelled' | 'bets-settled' | 'solo-round'>,
  state: State,
  bets: LoggedSettledBet[],
): RowChange[] {
  const { tableId, accountId, at: settledAt } = fact;
  const { brandId } = state.get('account', accountId);
  return bets.map(({ id: betId, type, outcome, payout, commission }, place) => {
    const id = fact.private.settlementIds[place] as string;
    const refundCause = outcome !== 'refund' ? null : fact.type === 'bet-cancelled' ? 'cancel' : 'void';
    return [
      'settlement',
      { id, betId, tableId, accountId, brandId, type, outcome, refundCause, payout, commission, settledAt },
    ];
  });
}

/** An account's bets in one round may be of several sessions. */
export function returnToSessions(state: State, bets: LoggedSettledBet[]): RowChange[] {
  const sessionIdOf = ({ id }: LoggedSettledBet): string | null => state.get('bet', id).sessionId;
  return [...new Set(bets.map(sessionIdOf))].flatMap((sessionId) =>
    addToSession(state, sessionId, 0, totalPayout(bets.filter((bet) => sessionIdOf(bet) === sessionId))),
  );
}

export const SETTLEMENT_ROWS: RowsOf<'bets-settled'> = {
  'bets-settled': (fact, state) => [
    ...settlementRows(fact, state, fact.bets),
    ...changeOpenBets(fact, state, -1),
    ...returnToSessions(state, fact.bets),
    ...closingCreditOf(fact.at, state.betsOf(fact.roundId, fact.accountId), totalPayout(fact.bets)),
  ],
};
