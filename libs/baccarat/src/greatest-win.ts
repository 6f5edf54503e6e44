import { BANKER_VARIANTS, BET_TYPES, BETS, type BetType, type Wager } from './bets.js';
import { enumerateCoups } from './enumerate.js';
import { withoutUndefined } from './read-fields.js';
import type { Rules } from './rules.js';
import { paytableOf, winningsOf } from './settle.js';

/**
 * For each bet type and each of its ways of winning, what a set of bets would gain beyond their stakes.
 * The sums are exact while `greatestWin` is a safe integer.
 */
export type Gains = Partial<Record<BetType, Record<string, number>>>;

/** Returns the gains with these wagers placed (1) or cancelled (-1). Each is rounded as its settlement is. */
export function addGains(rules: Rules, gains: Gains, wagers: readonly Wager[], sign: 1 | -1): Gains {
  const sums = { ...gains };
  for (const { type, amount } of wagers) {
    const paytable = paytableOf(rules, type);
    const outcomes = Object.keys(paytable.pays)
      .map((name) => [name, (sums[type]?.[name] ?? 0) + sign * winningsOf(paytable, name, amount)] as const)
      .filter(([, sum]) => sum > 0);
    sums[type] = outcomes.length > 0 ? Object.fromEntries(outcomes) : undefined;
  }
  return withoutUndefined(sums);
}

/** Returns the most that the winning bets could gain on one deal from full decks. */
export function greatestWin(rules: Rules, gains: Gains): number {
  const { wins, deals } = winningDealsOf(rules);
  const amounts = wins.map(({ type, outcome }) => gains[type]?.[outcome] ?? 0);
  let greatest = 0;
  for (const deal of deals) {
    let sum = 0;
    for (const index of deal) sum += amounts[index] as number;
    greatest = Math.max(greatest, sum);
  }
  return greatest;
}

interface WinningDeals {
  /** Every way in which any bet wins. */
  wins: { type: BetType; outcome: string }[];
  /** The sets of wins that can happen in the same deal, as indexes into `wins`. */
  deals: number[][];
}

const dealsByGame = new Map<string, WinningDeals>();

function winningDealsOf({ decks, bets }: Rules): WinningDeals {
  const variant = bets.banker?.variant;
  const key = `${decks} ${variant ?? ''}`;
  const cached = dealsByGame.get(key);
  if (cached) return cached;

  const wins = BET_TYPES.flatMap((type) => {
    const { pays, judge } = type === 'banker' && variant ? BANKER_VARIANTS[variant] : BETS[type];
    return Object.keys({ ...BETS[type].pays, ...pays }).map((outcome) => ({ type, outcome, judge }));
  });
  const all = enumerateCoups(decks).map(({ coup }) =>
    wins.flatMap(({ outcome, judge }, index) => (judge(coup) === outcome ? [index] : [])),
  );
  // No gain is negative, so a deal can be skipped if another deal has all of its wins.
  const deals: number[][] = [];
  for (const deal of all.sort((a, b) => b.length - a.length)) {
    if (!deals.some((wider) => deal.every((index) => wider.includes(index)))) deals.push(deal);
  }
  dealsByGame.set(key, { wins, deals });
  return { wins, deals };
}
