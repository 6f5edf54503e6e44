// An external id is the casino's own name for an account. It is personal data, so it can be erased.
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import type { RecordFields } from './records.js';
import { notFound, Refusal } from './refusals.js';
import { endSessionsOf } from './sessions.js';
import type { RowMappers, State } from './state.js';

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

export const eraseExternalId = (accountId: string): Command => ({
  needs: { of: 'sessions', accountId },
  *decide(state, context, actor) {
    yield externalIdErased(state, context, { accountId, by: keyNameOfActor(actor) });
    yield* endSessionsOf(state, context, accountId, 'erased', keyNameOfActor(actor));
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
