// What solo bets and shared bets have in common, whichever wallet pays for them.
import type { Wager } from '#baccarat';
import {
  type Actor,
  type Command,
  type Decision,
  keyNameOfActor,
  type RequiredRows,
  type DecisionContext,
} from './decision.js';
import { Refusal } from './refusals.js';
import type { AccountRow, WalletTransactionRow } from './rows.js';
import type { State } from './state.js';

/** A request to place bets. It is the same for an internal balance and for the casino's wallet. */
export interface BetRequest {
  needs: RequiredRows & { accountId: string };
  bets: readonly Wager[];
  /** Runs every guard, and returns the round that the bets would be in. */
  check(state: State, context: DecisionContext, actor: Actor): Refusal | { tableId: string; roundId: string };
  place(state: State, context: DecisionContext, actor: Actor, debit?: WalletTransactionRow): Decision;
}

/**
 * Refuses bets that were sent down the path for the other kind of wallet. The service then retries on the right
 * path.
 */
export class WrongWalletKind extends Refusal {
  constructor(readonly wallet: AccountRow['wallet']) {
    super('wrong-wallet', `This account's wallet is ${wallet}.`);
  }
}

export const hasCasinoWallet = (state: State, { needs }: BetRequest): boolean =>
  state.find('account', needs.accountId)?.wallet === 'operator';

/** Places the bets of an account whose balance is kept here. */
export const placeFromBalance = (request: BetRequest): Command => ({
  needs: request.needs,
  decide: (state, context, actor) =>
    hasCasinoWallet(state, request)
      ? [new WrongWalletKind('operator')]
      : request.place(state, context, actor),
});

/** Returns the name of the key that acts for the account, or undefined if no key does. */
export const actingKeyOf = (actor: Actor): string | undefined => keyNameOfActor(actor) ?? undefined;

export const sessionIdOfActor = (actor: Actor): string | undefined =>
  actor.role === 'bettor' ? actor.sessionId : undefined;
