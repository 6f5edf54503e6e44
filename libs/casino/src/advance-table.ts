import { chooseBeacon, beaconOf } from './beacons.js';
import type { Command } from './decision.js';
import { Refusal } from './refusals.js';
import { beginRound, endRound } from './shared-rounds.js';
import { mayKeyBeKnown } from './shoes.js';
import { isStepDue, openRoundOf, wasClockSetBack } from './table-clock.js';

/**
 * Opens, deals or voids a table's round when its time has come. The time is checked again under the table's lock,
 * because several instances may try at once.
 */
export const advanceTable = (tableId: string): Command => ({
  needs: { of: 'deal', tableId },
  *decide(state, context) {
    const table = state.get('game_table', tableId);
    const open = openRoundOf(state, table);
    // A timeout would refund bets that may be known to lose, so only the operator or a recovery voids such a round.
    const mayTimeOut = !open || !mayKeyBeKnown(state, context, open);
    if (!mayTimeOut && table.mode === 'dealer') return;
    const isSetBack = mayTimeOut && wasClockSetBack(state, context, table);
    const isReady = open?.beacon
      ? beaconOf(context, open)?.signature
      : isSetBack || isStepDue(context, table);
    if (!isReady) return;

    if (open) {
      const late = `It was not dealt within ${state.rulesOf(open).voidAfterSeconds} seconds.`;
      const reason = isSetBack ? "The database's clock was set back." : table.mode === 'dealer' ? late : null;
      yield* endRound(state, context, open, {
        voidCause: reason === null ? null : 'timeout',
        by: null,
        reason,
      });
    }
    const after = state.get('game_table', tableId);
    // While no relay answers, no round is opened. Trying would be refused, and that would undo the deal above.
    if (state.rulesOf(after).beacon && chooseBeacon(context, context.now) instanceof Refusal) return;
    if (!open || isStepDue(context, after)) yield* beginRound(state, context, tableId, null);
  },
});
