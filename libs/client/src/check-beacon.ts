import { beaconRoundFor, type Chain, dueAtMs } from '#beacon';
import { type Check, checkOf, describeClose } from './checks.js';
import type { Round } from './schemas.js';

/** What the bettor saw of a round before it was dealt. */
export interface Sighting extends Pick<Round, 'closesAt' | 'beacon'> {
  /** The latest time, on the bettor's own clock, at which the round was known to take bets. */
  tookBetsAtMs?: number;
}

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
    return checkOf('beacon-changed', {
      shown: { closesAt, beacon },
      announced: { closesAt: seen.closesAt, beacon: seen.beacon },
    });
  const chain = chains.find(({ hash }) => hash === beacon.chain);
  if (!chain) return checkOf('beacon-untrusted', { chain: beacon.chain });

  const fixed = beaconRoundFor(chain, closesAt);
  if (beacon.round !== fixed) return checkOf('beacon-wrong', { closesAt, due: fixed, beacon: beacon.round });
  const dueAt = new Date(dueAtMs(chain, fixed)).toISOString();
  const due = { beacon: fixed, chainName: chain.metadata.beaconID, dueAt };
  if (beacon.signature !== null) {
    const { isSigned } = await import('#beacon/signatures');
    if (!isSigned(chain, fixed, beacon.signature)) return checkOf('beacon-forged', due);
  } else if (round.status === 'settled') return checkOf('beacon-unsigned', due);

  // The clock is checked last, so that doubt about it never hides a failure.
  const lateMs = (seen.tookBetsAtMs ?? -Infinity) - dueAtMs(chain, fixed);
  if (lateMs >= 0) return checkOf('beacon-before-close', { ...due, lateMs });
  return checkOf(beacon.signature === null ? 'beacon-unused' : 'beacon-signed', due);
}
