// The tokens with which bettors act on their own accounts, and the links that show them one round.
import {
  type Actor,
  type Command,
  type FactOrRefusal,
  keyNameOfActor,
  type DecisionContext,
} from './decision.js';
import type { RecordFields } from './records.js';
import { notFound, type Refusal, tokenSessionEnded, tokenRevoked } from './refusals.js';
import { endSessionsOf, isSessionActive } from './sessions.js';
import type { RowMappers, State } from './state.js';
import { secondsAfter } from './time.js';

/** The token is checked under the account's lock, even when the request is a repeat with a stored response. */
export function checkToken(
  state: State,
  { now }: DecisionContext,
  { accountId, tokenEpoch, sessionId }: Actor & { role: 'bettor' },
): Refusal | undefined {
  if (state.find('account', accountId)?.tokenEpoch !== tokenEpoch) return tokenRevoked();
  if (sessionId === undefined) return undefined;
  const session = state.find('session', sessionId);
  return session && isSessionActive(session, now) ? undefined : tokenSessionEnded();
}

export function tokenIssued(
  state: State,
  { now }: DecisionContext,
  { accountId, expiresAt, by }: RecordFields['token-issued'],
): FactOrRefusal<'token-issued'> {
  return state.find('account', accountId)
    ? { type: 'token-issued', at: now, accountId, expiresAt, by }
    : notFound('account', accountId);
}

/** The round is not called `roundId`, because a record with that field is a part of the round and of its receipt. */
export function linkIssued(
  state: State,
  { now }: DecisionContext,
  { accountId, linkedRoundId, expiresAt, by }: RecordFields['link-issued'],
): FactOrRefusal<'link-issued'> {
  return state.find('account', accountId)
    ? { type: 'link-issued', at: now, accountId, linkedRoundId, expiresAt, by }
    : notFound('account', accountId);
}

export function tokensRevoked(
  state: State,
  { now }: DecisionContext,
  { accountId, by }: Omit<RecordFields['tokens-revoked'], 'tokenEpoch'>,
): FactOrRefusal<'tokens-revoked'> {
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  return { type: 'tokens-revoked', at: now, accountId, tokenEpoch: account.tokenEpoch + 1, by };
}

export const issueToken = (accountId: string, ttlSeconds: number): Command => ({
  needs: { of: 'account', accountId },
  decide: (state, context, actor) => [
    tokenIssued(state, context, {
      accountId,
      expiresAt: secondsAfter(context.now, ttlSeconds),
      by: keyNameOfActor(actor),
    }),
  ],
});

export const issueLink = (accountId: string, linkedRoundId: string, ttlSeconds: number): Command => ({
  needs: { of: 'account', accountId },
  decide: (state, context, actor) => [
    linkIssued(state, context, {
      accountId,
      linkedRoundId,
      expiresAt: secondsAfter(context.now, ttlSeconds),
      by: keyNameOfActor(actor),
    }),
  ],
});

export const revokeTokens = (accountId: string): Command => ({
  needs: { of: 'sessions', accountId },
  *decide(state, context, actor) {
    yield tokensRevoked(state, context, { accountId, by: keyNameOfActor(actor) });
    yield* endSessionsOf(state, context, accountId, 'tokens-revoked', keyNameOfActor(actor));
  },
});

export const TOKEN_ROWS: RowMappers<'token-issued' | 'link-issued' | 'tokens-revoked'> = {
  'token-issued': () => [],
  'link-issued': () => [],
  'tokens-revoked': ({ accountId, tokenEpoch }, state) => [
    state.changed('account', accountId, { tokenEpoch }),
  ],
};
