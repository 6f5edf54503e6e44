import { type Command, type Decision, type Made, nameOf, type World } from './decision.js';
import type { Fact } from './facts.js';
import type { RecordFields, SessionEndCause } from './records.js';
import { MAX_BALANCE } from './ledger.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { SessionRow } from './rows.js';
import type { State } from './state.js';
import { secondsAfter } from './time.js';

export const MAX_SESSION_SECONDS = 86_400;

export type SessionTerms = Omit<RecordFields['session-started'], 'sessionId'> &
  Partial<Fact<'session-started'>['private']>;
type SessionPlace = Pick<SessionRow, 'id' | 'accountId'>;

/** A session whose last token has expired is over, though its end may not be written yet. */
export const isActive = ({ endedAt, expiresAt }: SessionRow, now: string): boolean =>
  endedAt === null && now < expiresAt;

const hasEnded = (): Refusal => new Refusal('session-ended', 'This session has ended. Start another.');

/** Open stakes count as lost, so no result can take the session past its limit. */
export function checkSessionStake(
  state: State,
  { now }: World,
  accountId: string,
  sessionId: string,
  stake: number,
): Refusal | undefined {
  const session = state.find('session', sessionId);
  if (session?.accountId !== accountId || !isActive(session, now)) return hasEnded();
  const { lossLimit, stakes, returns } = session;
  if (lossLimit !== null && stakes + stake - returns > lossLimit) {
    const room = Math.max(lossLimit + returns - stakes, 0);
    return new Refusal(
      'limit-reached',
      `This session may lose ${lossLimit} at most, which leaves ${room} to stake.`,
    );
  }
  if (Math.max(stakes, returns) <= MAX_BALANCE) return undefined;
  return new Refusal(
    'limit-reached',
    `This session's stakes or returns have passed ${MAX_BALANCE}. Start another.`,
  );
}

export function sessionStarted(state: State, world: World, terms: SessionTerms): Made<'session-started'> {
  const { accountId, tableId, lossLimit, realityCheckSeconds, ttlSeconds, by } = terms;
  const { locale = null, returnUrl = null, sealedWalletToken = null } = terms;
  if (ttlSeconds > MAX_SESSION_SECONDS)
    return invalid('ttlSeconds', `must be at most ${MAX_SESSION_SECONDS}`);
  if (!state.find('account', accountId)) return notFound('account', accountId);
  const logged = {
    sessionId: world.newId('session'),
    accountId,
    tableId,
    lossLimit,
    realityCheckSeconds,
    ttlSeconds,
    by,
  };
  return {
    type: 'session-started',
    at: world.now,
    ...logged,
    private: { locale, returnUrl, sealedWalletToken },
  };
}

export function sessionRefreshed(
  state: State,
  { now }: World,
  { sessionId }: { sessionId: string },
): Made<'session-refreshed'> {
  const session = state.find('session', sessionId);
  if (!session || !isActive(session, now)) return hasEnded();
  const [wanted, latest] = [
    secondsAfter(now, session.ttlSeconds),
    secondsAfter(session.startedAt, MAX_SESSION_SECONDS),
  ];
  return {
    type: 'session-refreshed',
    at: now,
    sessionId,
    accountId: session.accountId,
    expiresAt: wanted < latest ? wanted : latest,
  };
}

export function sessionEnded(
  state: State,
  { now }: World,
  { sessionId, cause, by }: Omit<RecordFields['session-ended'], 'accountId'>,
): Made<'session-ended'> {
  const session = state.find('session', sessionId);
  if (session?.endedAt !== null) return hasEnded();
  if (cause === 'expired' && isActive(session, now))
    return invalid('cause', `is expired, but the session lasts until ${session.expiresAt}`);
  return { type: 'session-ended', at: now, sessionId, accountId: session.accountId, cause, by };
}

export function* endSessionsOf(
  state: State,
  world: World,
  accountId: string,
  cause: SessionEndCause,
  by: string | null,
): Decision {
  for (const { id: sessionId, endedAt } of state.sessionsOf(accountId)) {
    if (endedAt === null) yield sessionEnded(state, world, { sessionId, cause, by });
  }
}

export const refreshSession = ({ id: sessionId, accountId }: SessionPlace): Command => ({
  needs: { of: 'account', accountId, sessionId },
  decide: (state, world) => [sessionRefreshed(state, world, { sessionId })],
});

/** Does nothing to a session that has ended, or that was refreshed just as it expired. */
export const endSession = ({ id: sessionId, accountId }: SessionPlace, cause: SessionEndCause): Command => ({
  needs: { of: 'account', accountId, sessionId },
  decide(state, world, actor) {
    const session = state.get('session', sessionId);
    if (session.endedAt !== null || (cause === 'expired' && isActive(session, world.now))) return [];
    return [sessionEnded(state, world, { sessionId, cause, by: nameOf(actor) })];
  },
});
