import { beaconRoundFor, type Chain, dueAtMs } from '#beacon';
import type { Round } from './schemas.js';
import type { Check } from './verify-round.js';

/** What the bettor saw of a round before it was dealt. */
export interface Sighting extends Pick<Round, 'closesAt' | 'beacon'> {
  /** The latest time, on the bettor's own clock, at which the round was known to take bets. */
  tookBetsAtMs?: number;
}

const beaconCheck = (verdict: Check['verdict'], detail: string): Check => ({
  name: 'beacon',
  verdict,
  detail,
});

const describeClose = ({ closesAt, beacon }: Sighting): string =>
  `closes at ${String(closesAt)} with ${beacon ? `beacon ${beacon.round} of chain ${beacon.chain}` : 'no beacon'}`;

/**
 * Checks that a round has the genuine beacon that its closing time determines. Returns undefined for a round without
 * a beacon. It needs no network. `chains` must be the ones that the user trusts: a chain that came with the round
 * proves nothing.
 */
export async function checkBeacon(
  round: Round,
  chains: readonly Chain[],
  seen: Sighting = round,
): Promise<Check | undefined> {
  const { beacon, closesAt } = round;
  if (!beacon && !seen.beacon) return undefined;
  if (!beacon || !closesAt || describeClose(seen) !== describeClose(round))
    return beaconCheck(
      'failed',
      `The round ${describeClose(round)}, but was announced as one that ${describeClose(seen)}.`,
    );
  const chain = chains.find(({ hash }) => hash === beacon.chain);
  if (!chain) {
    const detail = `The beacon is of chain ${beacon.chain}, which you have not named as trusted. A house could run its own.`;
    return beaconCheck('inconclusive', detail);
  }

  const fixed = beaconRoundFor(chain, closesAt);
  if (beacon.round !== fixed)
    return beaconCheck('failed', `A close at ${closesAt} fixes beacon ${fixed}, not ${beacon.round}.`);
  const name = `Beacon ${fixed} of ${chain.metadata.beaconID}, due at ${new Date(dueAtMs(chain, fixed)).toISOString()},`;
  const lateMs = (seen.tookBetsAtMs ?? -Infinity) - dueAtMs(chain, fixed);
  if (lateMs >= 0) {
    const detail = `${name} had been due for ${lateMs} ms when the round still took bets. The house's clock is slow, unless yours is fast.`;
    return beaconCheck('failed', detail);
  }
  if (beacon.signature === null) {
    return round.status === 'settled'
      ? beaconCheck('failed', `${name} has no signature, yet the round was dealt.`)
      : beaconCheck('verified', `${name} is the first after the close. The round was not dealt with it.`);
  }
  const { isSigned } = await import('#beacon/signatures');
  return isSigned(chain, fixed, beacon.signature)
    ? beaconCheck('verified', `${name} is the first after the close, and bears the chain's signature.`)
    : beaconCheck('failed', `${name} does not bear the chain's signature.`);
}
