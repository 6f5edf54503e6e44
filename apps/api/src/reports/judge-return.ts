import type { BetOdds } from '#baccarat';
import type { RtpLine } from './rtp.dto.js';

/**
 * The bets of one type. A round's bets share its cards, so each round is one observation, with its total
 * stake on that type.
 */
export interface Sample {
  turnover: number;
  payouts: number;
  stakesSquared: number;
  stakesCubed: number;
  largestStake: number;
  /** The expected loss from rounding winnings down, in minor units. */
  roundingLoss: number;
}

type RtpAssessment = Pick<
  RtpLine,
  'actualRtp' | 'theoreticalRtp' | 'expectedRtp' | 'bandLow' | 'bandHigh' | 'flagged' | 'sampleTooSmall'
>;

/** The probability in each tail outside a 99% band, and the band's half-width in standard deviations. */
const TAIL = 0.005;
const BAND_DEVIATIONS = 2.5758293035489;

/** This tolerance stops floating-point error from making the best possible return look impossible. */
const TOLERANCE = 1e-9;

/**
 * Applies Cochran's rule for when a skewed sum is close enough to normal. Uneven stakes count as fewer
 * rounds.
 */
function isTooSmall({ outcomes, houseEdge, standardDeviation }: BetOdds, sample: Sample): boolean {
  const skew = outcomes.reduce(
    (sum, { probability, pays }) => sum + probability * ((pays + houseEdge) / standardDeviation) ** 3,
    0,
  );
  const effectiveRounds = sample.stakesSquared ** 3 / sample.stakesCubed ** 2;
  return effectiveRounds < 30 + 25 * skew ** 2;
}

/**
 * Returns Bennett's upper bound on the probability of a deviation this large. It holds for any sample size.
 */
function bennettBound(distance: number, variance: number, largestStep: number): number {
  const ratio = (distance * largestStep) / variance;
  return Math.exp((-variance / largestStep ** 2) * ((1 + ratio) * Math.log1p(ratio) - ratio));
}

export function judgeReturn(odds: BetOdds, sample: Sample): RtpAssessment {
  const { turnover, payouts, largestStake } = sample;
  const actualRtp = payouts / turnover;
  const expectedRtp = odds.rtp - sample.roundingLoss / turnover;
  const variance = sample.stakesSquared * odds.standardDeviation ** 2;
  const margin = (BAND_DEVIATIONS * Math.sqrt(variance)) / turnover;

  const bestRtp = 1 + Math.max(...odds.outcomes.map(({ pays }) => pays));
  const excess = actualRtp - expectedRtp;
  const largestStep = largestStake * (excess > 0 ? bestRtp - expectedRtp : odds.rtp);
  const sampleTooSmall = isTooSmall(odds, sample);
  const isUnlikely = sampleTooSmall
    ? bennettBound(Math.abs(excess) * turnover, variance, largestStep) < TAIL
    : Math.abs(excess) > margin;

  return {
    actualRtp,
    theoreticalRtp: odds.rtp,
    expectedRtp,
    bandLow: Math.max(0, expectedRtp - margin),
    bandHigh: expectedRtp + margin,
    flagged: isUnlikely || actualRtp > bestRtp + TOLERANCE,
    sampleTooSmall,
  };
}
