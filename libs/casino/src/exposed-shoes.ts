import { isFixed } from './beacons.js';
import type { Command } from './decision.js';
import { endShoe } from './finish-shoe.js';
import type { Retirement } from './rows.js';
import { endRound } from './shared-rounds.js';
import { needsOfShoe, type ShoePlace } from './shoes.js';
import type { RowsOf } from './state.js';

/**
 * Finishes a shoe whose next keys may have been seen. A recovery or failover voids its open round, unless the
 * cards are fixed. A shoe that cannot end yet is marked, and deals no further round.
 */
export const retireExposedShoe = (
  place: ShoePlace,
  reason: string,
  cause: Retirement['cause'] = 'recovery',
): Command => ({
  needs: needsOfShoe(place, cause === 'rotation' ? 'table' : 'deal'),
  *decide(state, world) {
    const shoe = state.get('shoe', place.id);
    const latest = state.latestRoundOf(shoe);
    const open = latest?.status === 'open' ? latest : undefined;
    // A recovery's mark must stay, since it keeps the open round from being dealt with a key that was seen.
    if (open && cause === 'rotation' && shoe.retirement) return;
    if (open && (cause === 'rotation' || isFixed(world, open))) {
      return yield { type: 'shoe-retired', at: world.now, shoeId: place.id, cause, reason };
    }
    if (open && cause !== 'rotation')
      yield* endRound(state, world, open, { voidCause: cause, by: null, reason });
    if (state.get('shoe', place.id).status === 'active')
      yield* endShoe(state, world, place.id, { cause, by: null, reason });
  },
});

export const EXPOSED_SHOE_ROWS: RowsOf<'shoe-retired'> = {
  'shoe-retired': ({ shoeId, cause, reason }, state) => [
    state.changed('shoe', shoeId, { retirement: { cause, reason } }),
  ],
};
