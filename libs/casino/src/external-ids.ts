// An external id is the casino's own name for an account. It is personal data, so it can be erased.
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import type { RecordFields } from './records.js';
import { notFound, Refusal } from './refusals.js';
import { endSessionsOf } from './sessions.js';
import type { RowMappers, State } from './state.js';
import { checkHouseSuspension } from './suspensions.js';
import { tokensRevoked } from './tokens.js';

/** An external id cannot be erased while a wallet transaction is pending, because the call must include it. */
export function externalIdErased(
  state: State,
  { now }: DecisionContext,
  { accountId, by }: RecordFields['external-id-erased'],
): FactOrRefusal<'external-id-erased'> {
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  const hasPendingCall = state
    .all('wallet_transaction')
    .some((call) => call.accountId === accountId && call.status === 'pending');
  if (account.openStakes > 0 || hasPendingCall) {
    return new Refusal(
      'account-busy',
      `Account ${accountId} has open bets or pending wallet calls. Try again when they have ended.`,
    );
  }
  return { type: 'external-id-erased', at: now, accountId, by };
}

/**
 * A round ends with a credit even for an account that cancelled all its bets. The log does not show which bets came
 * from a wallet, so the verifier cannot apply this guard. A round that is not loaded is open: see `sessions` in
 * `RequiredRows`.
 */
function checkNoCreditToCome(state: State, accountId: string): Refusal | undefined {
  const bet = state
    .all('bet')
    .find(
      (each) =>
        each.accountId === accountId &&
        each.debitId !== null &&
        (state.find('round', each.roundId)?.status ?? 'open') === 'open',
    );
  return (
    bet &&
    new Refusal(
      'account-busy',
      `Account ${accountId} has bet in round ${bet.roundId}, which ends with a call to its wallet. Try again after that.`,
    )
  );
}

/** The account's ended sessions are not loaded, so the caller must erase their personal data in the same commit. */
export const eraseExternalId = (accountId: string): Command => ({
  needs: { of: 'sessions', accountId },
  *decide(state, context, actor) {
    const [account, by] = [state.find('account', accountId), keyNameOfActor(actor)];
    const refusal =
      account &&
      (checkHouseSuspension(state, actor, account, 'erase its externalId') ??
        checkNoCreditToCome(state, accountId));
    yield refusal ?? externalIdErased(state, context, { accountId, by });
    yield* endSessionsOf(state, context, accountId, 'erased', by);
    yield tokensRevoked(state, context, { accountId, by });
  },
});

export const EXTERNAL_ID_ROWS: RowMappers<'external-id-erased'> = {
  'external-id-erased': ({ accountId }, state) => [
    state.changed('account', accountId, { externalId: null }),
    ...state
      .sessionsOf(accountId)
      .map(({ id }) => state.changed('session', id, { sealedWalletToken: null, returnUrl: null })),
  ],
};
