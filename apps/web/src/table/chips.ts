import { type BetType, offeredBets, type Rules, stakeLimits, totalStake, type Wager } from '#client/rules';

const STEPS = [1, 5, 25, 100, 500];

/** Up to five chips, starting from the table's smallest stake. */
export function chipValues(rules: Rules): number[] {
  const limits = offeredBets(rules).map((type) => stakeLimits(rules, type));
  const least = Math.min(...limits.map(({ minStake }) => minStake));
  const most = Math.max(...limits.map(({ maxStake }) => maxStake));
  return STEPS.map((step) => step * least).filter((value) => value <= most);
}

export const stakeOn = (bets: readonly Wager[], type: BetType): number =>
  totalStake(bets.filter((bet) => bet.type === type));

/** One bet for each spot. */
export function betsOf(chips: readonly Wager[]): Wager[] {
  return [...new Set(chips.map(({ type }) => type))].map((type) => ({ type, amount: stakeOn(chips, type) }));
}
