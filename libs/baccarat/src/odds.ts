import type { BetType } from './bets.js';
import { enumerateCoups } from './enumerate.js';
import { offeredBets, type Rules } from './rules.js';
import { NET_PAYS_UNIT, netPays, paytableOf } from './settle.js';

export interface OutcomeOdds {
  name: string;
  probability: number;
  /** The gain on one unit, after commission: 0 for a push and -1 for a loss. */
  pays: number;
}

/**
 * The odds of one bet. The figures are fractions of 1, for one unit staked on full decks, before rounding to a minor
 * unit.
 */
export interface BetOdds {
  type: BetType;
  houseEdge: number;
  rtp: number;
  standardDeviation: number;
  outcomes: OutcomeOdds[];
}

const countsByBet = new Map<string, ReadonlyMap<string, number>>();

/** How many ordered sequences of six cards lead to each of a bet's possible outcomes. */
export function countOutcomes(rules: Rules, type: BetType): ReadonlyMap<string, number> {
  const { pays, judge } = paytableOf(rules, type);
  // The outcomes follow the order of the pays, which a database may have changed, so that order is part of the cache
  // key.
  const key = [rules.decks, type, rules.bets[type]?.variant, ...Object.keys(pays)].join();
  const known = countsByBet.get(key);
  if (known) return known;

  const counts = new Map([...Object.keys(pays), 'push', 'lose'].map((name) => [name, 0]));
  for (const { coup, ways } of enumerateCoups(rules.decks)) {
    const outcome = judge(coup);
    counts.set(outcome, (counts.get(outcome) ?? 0) + ways);
  }
  if (counts.get('push') === 0) counts.delete('push');
  countsByBet.set(key, counts);
  return counts;
}

export function oddsOfBet(rules: Rules, type: BetType): BetOdds {
  const paytable = paytableOf(rules, type);
  const counts = [...countOutcomes(rules, type)];
  const all = counts.reduce((sum, [, ways]) => sum + ways, 0);
  const outcomes = counts.map(([name, ways]) => ({
    name,
    probability: ways / all,
    pays: Number(netPays(paytable, name)) / Number(NET_PAYS_UNIT),
  }));

  // The sum is exact, so the sign of the house edge is right however close to zero it is.
  const loss = counts.reduce((sum, [name, ways]) => sum - BigInt(ways) * netPays(paytable, name), 0n);
  const houseEdge = Number(loss) / Number(BigInt(all) * NET_PAYS_UNIT);
  const variance = outcomes.reduce((sum, each) => sum + each.probability * (each.pays + houseEdge) ** 2, 0);
  return { type, houseEdge, rtp: 1 - houseEdge, standardDeviation: Math.sqrt(variance), outcomes };
}

export function oddsOf(rules: Rules): BetOdds[] {
  return offeredBets(rules).map((type) => oddsOfBet(rules, type));
}

export function findBetWithoutEdge(rules: Rules): BetOdds | undefined {
  return oddsOf(rules).find(({ houseEdge }) => houseEdge <= 0);
}
