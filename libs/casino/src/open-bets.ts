// The running totals of the bets that are not settled yet, which are stored on each account and shared round.
import { addGains, maxPayout, type Rules, totalStake, type Wager } from '#baccarat';
import type { Fact } from './facts.js';
import { ledgerRows } from './ledger.js';
import type { CurrencyTotals, RoundTotals, RowChange } from './rows.js';
import type { State } from './state.js';

export const countOpenBets = (state: State, roundId: string): number =>
  state
    .bettorsOf(roundId)
    .reduce((count, accountId) => count + state.openBetsOf(roundId, accountId).length, 0);

export const NO_BETS: CurrencyTotals = { bettors: 0, stakes: {}, gains: {} };

export const maxTotalPayout = (rules: Rules, wagers: readonly Wager[]): number =>
  wagers.reduce((sum, wager) => sum + maxPayout(rules, wager), 0);

/** Returns a round's totals once an account that holds `heldCount` bets has placed these (1), or cancelled them (-1). */
export function totalsAfter(
  totals: RoundTotals,
  rules: Rules,
  currency: string,
  heldCount: number,
  wagers: readonly Wager[],
  sign: 1 | -1,
): RoundTotals {
  const { [currency]: before = NO_BETS, ...others } = totals.currencies;
  const sums = { ...before.stakes };
  for (const { type, amount } of wagers) sums[type] = (sums[type] ?? 0) + sign * amount;
  const after = {
    bettors: before.bettors + Number(heldCount + sign * wagers.length > 0) - Number(heldCount > 0),
    stakes: Object.fromEntries(Object.entries(sums).filter(([, sum]) => sum > 0)),
    gains: addGains(rules, before.gains, wagers, sign),
  };
  return {
    bets: totals.bets + (sign > 0 ? wagers.length : 0),
    currencies: after.bettors > 0 ? { ...others, [currency]: after } : others,
  };
}

/** Returns the rows that change when bets in a shared round are placed (1), or are cancelled or settled (-1). */
export function openBetRows(
  fact: Fact<'bets-placed' | 'bet-cancelled' | 'bets-settled'>,
  state: State,
  sign: 1 | -1,
): RowChange[] {
  const { roundId, accountId, bets } = fact;
  const { openStakes, openExposure, currency } = state.get('account', accountId);
  const round = state.get('round', roundId);
  const rules = state.rulesOf(round);
  const rows = ledgerRows(fact, state, {
    openStakes: openStakes + sign * totalStake(bets),
    openExposure: openExposure + sign * maxTotalPayout(rules, bets),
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
