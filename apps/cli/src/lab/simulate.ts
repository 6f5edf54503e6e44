import {
  type BetOdds,
  type BetType,
  oddsOf,
  type Reshuffle,
  type Rules,
  settleBet,
  type Winner,
} from '#baccarat';
import { dealShoe, keyChains } from './shoes.js';

/** With this stake no payout or commission needs rounding. That matters because the exact odds ignore rounding. */
const STAKE = 1e10;

/** 99% of a normal distribution lies within this many standard deviations of its mean. */
const BAND_DEVIATIONS = 2.5758293035489;

/** Each return to player (RTP) is a fraction of the stakes. */
export interface BetComparison {
  type: BetType;
  observedRtp: number;
  exactRtp: number;
  band: { low: number; high: number };
  withinBand: boolean;
}

export interface Simulation {
  seed: string;
  decks: number;
  reshuffle: Reshuffle;
  rounds: number;
  shoes: number;
  winners: Record<Winner, number>;
  bets: BetComparison[];
}

/** Stakes the same amount on every offered bet in every round. */
export function simulate(
  rules: Rules,
  rounds: number,
  seed: string,
  onProgress: (played: number) => void,
): Simulation {
  const tallies = oddsOf(rules).map((odds) => ({ odds, paid: 0n }));
  const winners = { player: 0, banker: 0, tie: 0 };
  const chains = keyChains(seed);
  let shoes = 0;

  for (let played = 0; played < rounds; shoes++) {
    const coups = dealShoe(rules, chains.next().value, '').slice(0, rounds - played);
    for (const { winner } of coups) winners[winner]++;
    for (const tally of tallies) {
      const wager = { type: tally.odds.type, amount: STAKE };
      // One shoe's payouts add up to a safe integer, but a long run's may not.
      tally.paid += BigInt(coups.reduce((sum, coup) => sum + settleBet(rules, wager, coup).payout, 0));
    }
    played += coups.length;
    onProgress(played);
  }

  const bets = tallies.map(({ odds, paid }) => compare(odds, Number(paid) / (rounds * STAKE), rounds));
  return { seed, decks: rules.decks, reshuffle: rules.reshuffle, rounds, shoes, winners, bets };
}

function compare(
  { type, rtp, standardDeviation }: BetOdds,
  observedRtp: number,
  rounds: number,
): BetComparison {
  const margin = (BAND_DEVIATIONS * standardDeviation) / Math.sqrt(rounds);
  const band = { low: Math.max(0, rtp - margin), high: rtp + margin };
  return { type, observedRtp, exactRtp: rtp, band, withinBand: Math.abs(observedRtp - rtp) <= margin };
}
