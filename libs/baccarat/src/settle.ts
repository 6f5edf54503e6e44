import { BANKER_VARIANTS, type BetDefinition, BETS, type BetType, type Wager } from './bets.js';
import type { Coup } from './coup.js';
import type { BetTerms, Rules } from './rules.js';

export interface Payout {
  outcome: 'win' | 'lose' | 'push';
  /** Everything that goes back to the account, the stake included. */
  payout: number;
  commission: number;
}

/** Pays and percentages have at most four decimals, so in these units they are whole and exact. */
const DECIMAL_UNIT = 10_000n;
const inUnits = (decimal: number): bigint => BigInt(Math.round(decimal * 10_000));

/** The denominator of `netPays`. */
export const NET_PAYS_UNIT = DECIMAL_UNIT * DECIMAL_UNIT * 100n;

/** A bet as one table plays it. */
export interface Paytable extends BetDefinition {
  commissionPercent: number;
}

export function paytableOf(rules: Rules, type: BetType): Paytable {
  const terms: BetTerms | undefined = rules.bets[type];
  if (!terms) throw new Error(`These rules do not offer ${type}.`);
  if (!terms.variant) {
    return { judge: BETS[type].judge, pays: terms.pays, commissionPercent: terms.commissionPercent ?? 0 };
  }
  const variant = BANKER_VARIANTS[terms.variant];
  return { judge: variant.judge, pays: { ...terms.pays, ...variant.pays }, commissionPercent: 0 };
}

/** What one unit staked gains on an outcome, after commission, in `NET_PAYS_UNIT`s. */
export function netPays({ pays, commissionPercent }: Paytable, outcome: string): bigint {
  if (outcome === 'lose') return -NET_PAYS_UNIT;
  if (outcome === 'push') return 0n;
  const gross = pays[outcome];
  if (gross === undefined) throw new Error(`These rules have no pays for ${outcome}.`);
  return inUnits(gross) * inUnits(100 - commissionPercent);
}

export const winningsOf = (paytable: Paytable, outcome: string, amount: number): number =>
  Number((BigInt(amount) * netPays(paytable, outcome)) / NET_PAYS_UNIT);

export function settleBet(rules: Rules, { type, amount }: Wager, coup: Coup): Payout {
  const paytable = paytableOf(rules, type);
  const outcome = paytable.judge(coup);
  if (outcome === 'lose') return { outcome, payout: 0, commission: 0 };
  if (outcome === 'push') return { outcome, payout: amount, commission: 0 };

  const winnings = winningsOf(paytable, outcome, amount);
  const beforeCommission = winningsOf({ ...paytable, commissionPercent: 0 }, outcome, amount);
  return { outcome: 'win', payout: amount + winnings, commission: beforeCommission - winnings };
}

/** The most that a bet could bring back, the stake included. */
export function maxPayout(rules: Rules, { type, amount }: Wager): number {
  const paytable = paytableOf(rules, type);
  const [best] = Object.entries(paytable.pays).reduce((a, b) => (b[1] > a[1] ? b : a));
  return amount + winningsOf(paytable, best, amount);
}
