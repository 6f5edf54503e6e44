import { isAwaitingBeacon } from './beacons.js';
import type { Command } from './decision.js';
import { endShoe } from './finish-shoe.js';
import type { Retirement } from './rows.js';
import { endRound } from './shared-rounds.js';
import { needsOfShoe, type ShoeRef } from './shoes.js';
import type { RowMappers } from './state.js';

/**
 * Finishes a shoe whose next keys may have been seen. A recovery or failover voids its open round, unless that round
 * is awaiting its beacon. A shoe that cannot end yet is marked, and deals no further round.
 */
export const retireExposedShoe = (
  shoeRef: ShoeRef,
  reason: string,
  cause: Retirement['cause'] = 'recovery',
): Command => ({
  needs: needsOfShoe(shoeRef, cause === 'rotation' ? 'table' : 'deal'),
  *decide(state, context) {
    const shoe = state.get('shoe', shoeRef.id);
    const latest = state.latestRoundOf(shoe);
    const open = latest?.status === 'open' ? latest : undefined;
    // A recovery's mark must stay, since it keeps the open round from being dealt with a key that was seen.
    if (open && cause === 'rotation' && shoe.retirement) return;
    if (open && (cause === 'rotation' || isAwaitingBeacon(context, open))) {
      return yield { type: 'shoe-retired', at: context.now, shoeId: shoeRef.id, cause, reason };
    }
    // The server's run has changed too, but the shoe should end with this cause, and not with `restart`.
    const sameRun = { ...context, serverRun: null };
    if (open && cause !== 'rotation')
      yield* endRound(state, sameRun, open, { voidCause: cause, by: null, reason });
    if (state.get('shoe', shoeRef.id).status === 'active')
      yield* endShoe(state, context, shoeRef.id, { cause, by: null, reason });
  },
});

/**
 * Finishes a shoe after a recovery that is said to have lost nothing. An open round takes no more bets or cancels, and
 * the shoe ends when that round has been dealt.
 */
export const retireMovedShoe = (shoeRef: ShoeRef, reason: string): Command => ({
  needs: needsOfShoe(shoeRef),
  decide(state, context) {
    const shoe = state.get('shoe', shoeRef.id);
    if (shoe.status === 'finished') return [];
    if (state.latestRoundOf(shoe)?.status !== 'open')
      return endShoe(state, context, shoe.id, { cause: 'recovery', by: null, reason });
    // The mark of an earlier recovery or failover must stay, since it may void the round.
    const mark: Retirement =
      shoe.retirement && shoe.retirement.cause !== 'rotation'
        ? shoe.retirement
        : { cause: 'recovery', reason, isLossless: true };
    return [{ type: 'shoe-retired', at: context.now, shoeId: shoe.id, ...mark }];
  },
});

export const EXPOSED_SHOE_ROWS: RowMappers<'shoe-retired'> = {
  'shoe-retired': ({ shoeId, cause, reason, isLossless }, state) => [
    state.changed('shoe', shoeId, { retirement: { cause, reason, isLossless } }),
  ],
};
