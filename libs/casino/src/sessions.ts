import { needsOfNewAccount, type NewAccount, openForPerson } from './accounts.js';
import { checkBrandActive, defaultWalletOf } from './brands.js';
import {
  type Command,
  type Decision,
  type FactOrRefusal,
  keyNameOfActor,
  type DecisionContext,
} from './decision.js';
import type { SessionEndCause } from './enumerations.js';
import type { Fact } from './facts.js';
import { MAX_BALANCE } from './ledger.js';
import type { RecordFields } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { AccountRow, RowChange, SessionRow } from './rows.js';
import type { RowMappers, State } from './state.js';
import { checkCurrencyAdmitted, checkTableExistsFor, checkTableNotClosed } from './table-access.js';
import { secondsAfter } from './time.js';
import { transferred } from './transfers.js';

export const MAX_SESSION_SECONDS = 86_400;

export type SessionTerms = Omit<RecordFields['session-started'], 'sessionId'> &
  Partial<Fact<'session-started'>['private']>;

type SessionRef = Pick<SessionRow, 'id' | 'accountId'>;

/** A session whose last token has expired is over, though its end may not be written yet. */
export const isSessionActive = ({ endedAt, expiresAt }: SessionRow, now: string): boolean =>
  endedAt === null && now < expiresAt;

const sessionHasEnded = (): Refusal => new Refusal('session-ended', 'This session has ended. Start another.');

/** Checks the session's loss limit. Open stakes count as lost, so no result can take the session past the limit. */
export function checkSessionStake(
  state: State,
  { now }: DecisionContext,
  accountId: string,
  sessionId: string,
  stake: number,
): Refusal | undefined {
  const session = state.find('session', sessionId);
  if (session?.accountId !== accountId || !isSessionActive(session, now)) return sessionHasEnded();
  const { lossLimit, stakes, returns } = session;
  if (lossLimit !== null && stakes + stake - returns > lossLimit) {
    const remaining = Math.max(lossLimit + returns - stakes, 0);
    return new Refusal(
      'limit-reached',
      `This session may lose ${lossLimit} at most, which leaves ${remaining} to stake.`,
    );
  }
  if (Math.max(stakes, returns) <= MAX_BALANCE) return undefined;
  return new Refusal(
    'limit-reached',
    `This session's stakes or returns have passed ${MAX_BALANCE}. Start another.`,
  );
}

/** Checks the table that a session opens at. A paused table may open again, so it is not refused. */
function checkLaunchTable(
  state: State,
  account: AccountRow,
  { tableId, rulesVersion }: SessionTerms,
): Refusal | undefined {
  if (tableId === null) return undefined;
  const table = state.find('game_table', tableId);
  // Release 0.2.0 logged no rule version, and launched at a table in any status or currency.
  if (rulesVersion === undefined) return table && checkTableExistsFor(table, account);
  if (!table) return notFound('table', tableId);
  if (rulesVersion !== table.rulesVersion)
    return new Refusal(
      'rules-changed',
      `The rule version of table ${tableId} is ${table.rulesVersion}, not ${rulesVersion}.`,
    );
  return (
    checkTableExistsFor(table, account) ??
    checkTableNotClosed(table) ??
    checkCurrencyAdmitted(table, account, state.rulesOf(table))
  );
}

export function sessionStarted(
  state: State,
  context: DecisionContext,
  terms: SessionTerms,
): FactOrRefusal<'session-started'> {
  const { accountId, tableId, lossLimit, realityCheckSeconds, ttlSeconds, by } = terms;
  const { locale = null, returnUrl = null, sealedWalletToken = null, operatorKeyId = null } = terms;
  if (ttlSeconds > MAX_SESSION_SECONDS)
    return invalid('ttlSeconds', `must be at most ${MAX_SESSION_SECONDS}`);
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  // The table comes first, so that a suspended brand cannot tell a hidden table from one that does not exist.
  const refusal = checkLaunchTable(state, account, terms) ?? checkBrandActive(state, account);
  if (refusal) return refusal;
  const logged = {
    sessionId: context.newId('session'),
    accountId,
    tableId,
    rulesVersion: terms.rulesVersion,
    lossLimit,
    realityCheckSeconds,
    ttlSeconds,
    by,
  };
  return {
    type: 'session-started',
    at: context.now,
    ...logged,
    private: { locale, returnUrl, sealedWalletToken, operatorKeyId },
  };
}

export function sessionRefreshed(
  state: State,
  { now }: DecisionContext,
  { sessionId }: { sessionId: string },
): FactOrRefusal<'session-refreshed'> {
  const session = state.find('session', sessionId);
  if (!session || !isSessionActive(session, now)) return sessionHasEnded();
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
  { now }: DecisionContext,
  { sessionId, cause, by }: Omit<RecordFields['session-ended'], 'accountId'>,
): FactOrRefusal<'session-ended'> {
  const session = state.find('session', sessionId);
  if (session?.endedAt !== null) return sessionHasEnded();
  if (cause === 'expired' && isSessionActive(session, now))
    return invalid('cause', `is expired, but the session lasts until ${session.expiresAt}`);
  return { type: 'session-ended', at: now, sessionId, accountId: session.accountId, cause, by };
}

export function* endSessionsOf(
  state: State,
  context: DecisionContext,
  accountId: string,
  cause: SessionEndCause,
  by: string | null,
): Decision {
  for (const { id: sessionId, endedAt } of state.sessionsOf(accountId)) {
    if (endedAt === null) yield sessionEnded(state, context, { sessionId, cause, by });
  }
}

export const refreshSession = ({ id: sessionId, accountId }: SessionRef): Command => ({
  needs: { of: 'account', accountId, sessionId },
  decide: (state, context) => [sessionRefreshed(state, context, { sessionId })],
});

/** Ends a session. It does nothing if the session has ended already, or was refreshed just as it expired. */
export const endSession = ({ id: sessionId, accountId }: SessionRef, cause: SessionEndCause): Command => ({
  needs: { of: 'account', accountId, sessionId },
  decide(state, context, actor) {
    const session = state.get('session', sessionId);
    if (session.endedAt !== null || (cause === 'expired' && isSessionActive(session, context.now))) return [];
    return [sessionEnded(state, context, { sessionId, cause, by: keyNameOfActor(actor) })];
  },
});

/** The terms on which a session opens its account. Only play money may have a `startingBalance`. */
export type LaunchedAccount = Omit<NewAccount, 'wallet'> & Partial<NewAccount> & { startingBalance?: number };

function* openForSession(
  state: State,
  context: DecisionContext,
  { startingBalance, ...account }: LaunchedAccount,
  by: string | null,
): Decision {
  const { accountId, wallet = defaultWalletOf(state, account.brandId) } = account;
  yield* openForPerson(state, context, { ...account, wallet, by });
  if (startingBalance === undefined) return;
  const deposit = {
    kind: 'deposit',
    amount: startingBalance,
    reference: null,
    reason: 'Starting balance',
  } as const;
  yield transferred(state, context, { accountId, ...deposit, by });
}

/**
 * Starts a session. If `account` is given and does not exist, the command opens it first. The command is refused
 * with `already-exists` if the `externalId` was erased, or given to another account, since the caller looked it up.
 */
export const startSession = (
  terms: Omit<SessionTerms, 'by' | 'rulesVersion'>,
  account?: LaunchedAccount,
): Command => ({
  needs: {
    ...(account && needsOfNewAccount(account)),
    of: 'account',
    accountId: terms.accountId,
    tableId: terms.tableId ?? undefined,
  },
  *decide(state, context, actor) {
    const [found, by] = [state.find('account', terms.accountId), keyNameOfActor(actor)];
    if (account?.startingBalance !== undefined && !state.find('currency', account.currency)?.play)
      return yield invalid('startingBalance', `is only for play money, which ${account.currency} is not`);
    if (account && (!found || found.externalId !== account.externalId)) {
      yield* openForSession(state, context, account, by);
    } else if (found && account?.wallet && account.wallet !== found.wallet) {
      yield new Refusal(
        'wrong-wallet',
        `The wallet of account ${found.id} is ${found.wallet}, and never changes.`,
      );
    }
    const table = terms.tableId === null ? undefined : state.find('game_table', terms.tableId);
    yield terms.tableId !== null && !table
      ? notFound('table', terms.tableId)
      : sessionStarted(state, context, { ...terms, rulesVersion: table?.rulesVersion, by });
  },
});

export function sessionTotalRows(
  state: State,
  sessionId: string | null | undefined,
  staked: number,
  returned: number,
): RowChange[] {
  if (!sessionId) return [];
  const { stakes, returns } = state.get('session', sessionId);
  return [state.changed('session', sessionId, { stakes: stakes + staked, returns: returns + returned })];
}

export const SESSION_ROWS: RowMappers<'session-started' | 'session-refreshed' | 'session-ended'> = {
  'session-started'(
    {
      sessionId: id,
      accountId,
      tableId,
      lossLimit,
      realityCheckSeconds,
      ttlSeconds,
      by,
      private: unlogged,
      at,
    },
    state,
  ) {
    const { brandId } = state.get('account', accountId);
    const terms = { tableId, lossLimit, realityCheckSeconds, ttlSeconds, by, ...unlogged };
    const times = { startedAt: at, expiresAt: secondsAfter(at, ttlSeconds), endedAt: null };
    return [['session', { id, accountId, brandId, ...terms, stakes: 0, returns: 0, ...times }]];
  },
  'session-refreshed': ({ sessionId, expiresAt }, state) => [
    state.changed('session', sessionId, { expiresAt }),
  ],
  'session-ended'({ sessionId, at }, state) {
    const { expiresAt } = state.get('session', sessionId);
    return [state.changed('session', sessionId, { endedAt: at < expiresAt ? at : expiresAt })];
  },
};
