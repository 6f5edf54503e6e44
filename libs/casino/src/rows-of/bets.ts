import { totalStake } from '#baccarat';
import { settle, totalPayout } from '../bets.js';
import type { Fact } from '../facts.js';
import type { LoggedSettledBet } from '../records.js';
import { exposureOf, totalsAfter } from '../limits.js';
import type { BetRow, RowChange } from '../rows.js';
import type { RowsOf, State } from '../state.js';
import { moveMoney } from './accounts.js';
import { newRound } from './rounds.js';
import { closingCreditOf, refundOf } from './wallet.js';

function newBets(fact: Fact<'bets-placed' | 'solo-round'>, state: State): BetRow[] {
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

function settlements(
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

/** Returns the rows that follow when bets in a shared round begin (1) or end (-1). */
function changeOpenBets(
  fact: Fact<'bets-placed' | 'bet-cancelled' | 'bets-settled'>,
  state: State,
  sign: 1 | -1,
): RowChange[] {
  const { roundId, accountId, bets } = fact;
  const { openStakes, openExposure, currency } = state.get('account', accountId);
  const round = state.get('round', roundId);
  const rules = state.rulesOf(round);
  const rows = moveMoney(fact, state, {
    openStakes: openStakes + sign * totalStake(bets),
    openExposure: openExposure + sign * exposureOf(rules, bets),
  });
  if (!round.totals || round.status !== 'open') return rows;
  const totals = totalsAfter(
    round.totals,
    rules,
    currency,
    state.openBetsOf(roundId, accountId).length,
    bets,
    sign,
  );
  return [...rows, state.changed('round', roundId, { totals })];
}

function addToSession(
  state: State,
  sessionId: string | null | undefined,
  staked: number,
  returned: number,
): RowChange[] {
  if (!sessionId) return [];
  const { stakes, returns } = state.get('session', sessionId);
  return [state.changed('session', sessionId, { stakes: stakes + staked, returns: returns + returned })];
}

/** An account's bets in one round may be of several sessions. */
function returnToSessions(state: State, bets: LoggedSettledBet[]): RowChange[] {
  const sessionOf = ({ id }: LoggedSettledBet): string | null => state.get('bet', id).sessionId;
  return [...new Set(bets.map(sessionOf))].flatMap((sessionId) =>
    addToSession(state, sessionId, 0, totalPayout(bets.filter((bet) => sessionOf(bet) === sessionId))),
  );
}

/** Returns the shoe, and then the rows of the money. */
export function afterSoloRound(fact: Fact<'solo-round'>, state: State): [RowChange, ...RowChange[]] {
  const { shoeId, number, sessionId, bets, at } = fact;
  const { cardsLeft, unseen } = fact.private.shoe;
  return [
    ['shoe', { ...state.get('shoe', shoeId), rounds: number, lastPlayedAt: at, cardsLeft, unseen }],
    ...moveMoney(fact, state, { lastSoloRoundAt: at }),
    ...addToSession(state, sessionId, totalStake(bets), totalPayout(bets)),
  ];
}

export const BET_ROWS: RowsOf<'solo-round' | 'bets-placed' | 'bet-cancelled' | 'bets-settled'> = {
  'solo-round'(fact, state) {
    const { key, clientSeed, cards, winner, at } = fact;
    const [shoe, ...money] = afterSoloRound(fact, state);
    const bets = newBets(fact, state);
    return [
      [
        'round',
        newRound(fact, state, {
          status: 'settled',
          finishedAt: at,
          key,
          clientSeed,
          cards: cards.join(' '),
          winner,
        }),
      ],
      shoe,
      ...bets.map((bet): RowChange => ['bet', bet]),
      ...settlements(fact, state, fact.bets),
      ...money,
      ...closingCreditOf(at, bets, totalPayout(fact.bets)),
    ];
  },
  'bets-placed': (fact, state) => [
    ...newBets(fact, state).map((bet): RowChange => ['bet', bet]),
    ...changeOpenBets(fact, state, 1),
    ...addToSession(state, fact.sessionId, totalStake(fact.bets), 0),
  ],
  'bet-cancelled'(fact, state) {
    const rules = state.rulesOf(state.get('round', fact.roundId));
    const refunded = fact.bets.map((bet) => settle(rules, bet, null));
    return [
      ...settlements(fact, state, refunded),
      ...changeOpenBets(fact, state, -1),
      ...returnToSessions(state, refunded),
      ...fact.bets.flatMap(({ id }) => refundOf(fact.at, state.get('bet', id))),
    ];
  },
  'bets-settled': (fact, state) => [
    ...settlements(fact, state, fact.bets),
    ...changeOpenBets(fact, state, -1),
    ...returnToSessions(state, fact.bets),
    ...closingCreditOf(fact.at, state.betsOf(fact.roundId, fact.accountId), totalPayout(fact.bets)),
  ],
};
