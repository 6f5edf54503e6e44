import { beaconFor, beaconOf } from './beacons.js';
import type { Command } from './decision.js';
import { Refusal } from './refusals.js';
import { beginRound, endRound } from './shared-rounds.js';
import { isDue, openRoundOf, wasClockSetBack } from './table-clock.js';

/** Takes a table's next step by the clock, if it is still due once the table is locked: instances may race for it. */
export const advanceTable = (tableId: string): Command => ({
  needs: { of: 'deal', tableId },
  *decide(state, world) {
    const table = state.get('game_table', tableId);
    const open = openRoundOf(state, table);
    const isSetBack = wasClockSetBack(state, world, table);
    const isReady = open?.beacon ? beaconOf(world, open)?.signature : isSetBack || isDue(world, table);
    if (!isReady) return;

    if (open) {
      const late = `It was not dealt within ${state.rulesOf(open).voidAfterSeconds} seconds.`;
      const reason = isSetBack ? "The database's clock was set back." : table.mode === 'dealer' ? late : null;
      yield* endRound(state, world, open, {
        voidCause: reason === null ? null : 'timeout',
        by: null,
        reason,
      });
    }
    const after = state.get('game_table', tableId);
    // A table that waits for a relay is not at fault, and a refusal would undo this deal.
    if (state.rulesOf(after).beacon && beaconFor(world, world.now) instanceof Refusal) return;
    if (!open || isDue(world, after)) yield* beginRound(state, world, tableId, null);
  },
});
