import type { Chain } from './chain.js';

type Schedule = Pick<Chain, 'genesis_time' | 'period'>;

/** The minimum time from the close of betting to the round's beacon. It allows for small differences between clocks. */
const MARGIN_MS = 1000;

export const dueAtMs = ({ genesis_time, period }: Schedule, round: number): number =>
  (genesis_time + (round - 1) * period) * 1000;

/** Returns the newest round that is due at this time, or 0 before the first. */
export const roundAt = (chain: Schedule, timeMs: number): number =>
  Math.max(0, Math.floor((timeMs - dueAtMs(chain, 1)) / (chain.period * 1000)) + 1);

/** Returns the first round that is due a second or more after betting closes. */
export const beaconRoundFor = (chain: Schedule, closesAt: string): number =>
  roundAt(chain, Date.parse(closesAt) + MARGIN_MS - 1) + 1;
