// A hand in one request: it finds or starts the account's shoe, plays a solo round, and replaces a shoe that it ends.
import type { Wager } from '#baccarat';
import { actingKeyOf, type BetRequest, sessionIdOfActor } from './bet-requests.js';
import type { Actor, DecisionContext } from './decision.js';
import { endShoeIfDone } from './finish-shoe.js';
import { Refusal } from './refusals.js';
import type { ShoeRow } from './rows.js';
import { canDealSoloRound, checkSoloHand, soloRoundPlayed } from './solo-rounds.js';
import { checkNewShoe, replaceSoloShoe, shoeStarted } from './start-shoe.js';
import type { State } from './state.js';

export interface SoloHand {
  tableId: string;
  accountId: string;
  bets: readonly Wager[];
  clientSeed: string;
  /** The version of the rules that the bettor was shown. */
  rulesVersion?: number;
  /** The shoe whose commitment the bettor saw. If it is given, no other shoe deals the hand. */
  shoeId?: string;
}

/** Returns the shoe that is to deal the hand, or undefined if a new one must be started. */
function shoeFor(state: State, context: DecisionContext, hand: SoloHand): ShoeRow | Refusal | undefined {
  const { tableId, accountId, shoeId } = hand;
  const refusal = checkNewShoe(state, hand);
  if (refusal) return refusal;
  if (shoeId === undefined) {
    const live = state.activeShoeOf(hand);
    return live && canDealSoloRound(state, context, live) ? live : undefined;
  }
  const named = state.find('shoe', shoeId);
  return named?.accountId === accountId && named.tableId === tableId
    ? named
    : new Refusal('not-found', `Account ${accountId} has no shoe ${shoeId} at table ${tableId}.`);
}

function checkHand(
  state: State,
  context: DecisionContext,
  actor: Actor,
  hand: SoloHand,
): Refusal | undefined {
  const shoe = shoeFor(state, context, hand);
  if (shoe instanceof Refusal) return shoe;
  const terms = { ...hand, sessionId: sessionIdOfActor(actor) };
  return checkSoloHand(state, context, state.get('game_table', hand.tableId), shoe, terms);
}

/**
 * Plays a hand at a solo table. A shoe is started only together with the hand, so a refusal or a failed debit leaves
 * none behind. A debit names only its table and its round, and so it does not matter which shoe is live by then.
 */
export function soloHandRequest(hand: SoloHand): BetRequest {
  const { tableId, accountId, bets, clientSeed, rulesVersion } = hand;
  const seat = { tableId, accountId };
  return {
    needs: { of: 'seat', tableId, accountId, shoeId: hand.shoeId },
    bets,
    check: (state, context, actor) =>
      checkHand(state, context, actor, hand) ?? { tableId, roundId: context.newId('round') },
    *place(state, context, actor, debit) {
      const found = shoeFor(state, context, hand);
      if (found instanceof Refusal) return yield found;
      if (!found) yield* replaceSoloShoe(state, context, actor, seat);

      const shoeId = found?.id ?? (state.activeShoeOf(seat) as ShoeRow).id;
      yield soloRoundPlayed(state, context, {
        shoeId,
        accountId,
        bets,
        clientSeed,
        rulesVersion,
        by: actingKeyOf(actor),
        sessionId: sessionIdOfActor(actor),
        debitId: debit?.id,
        roundId: debit?.roundId,
        startedShoe: found ? undefined : true,
      });
      yield* endShoeIfDone(state, context, shoeId);
      if (!state.activeShoeOf(seat)) yield shoeStarted(state, context, seat);
    },
  };
}
