import { checkBrand } from './brands.js';
import { exponentOf } from './currencies.js';
import { type Actor, type Command, type Made, nameOf, type Needs, type World } from './decision.js';
import { ACCOUNT_TERMS, type AccountTerms, type RecordFields } from './records.js';
import { invalid, notFound, Refusal, sessionOver, tokenRevoked } from './refusals.js';
import type { AccountRow } from './rows.js';
import { endSessionsOf, isActive, sessionStarted, type SessionTerms } from './sessions.js';
import { only } from './shapes.js';
import type { State } from './state.js';
import { secondsAfter } from './time.js';

type Opening = AccountTerms & { accountId: string; externalId?: string };

function checkExternalId(state: State, { externalId, brandId, currency }: Opening): Refusal | undefined {
  if (externalId === undefined) return undefined;
  const isTaken = state
    .all('account')
    .some(
      (each) =>
        each.externalId === externalId && each.brandId === (brandId ?? null) && each.currency === currency,
    );
  return isTaken
    ? new Refusal(
        'already-exists',
        `An account in ${currency} has this externalId already. Find it with GET /v1/accounts.`,
      )
    : undefined;
}

export function accountOpened(
  state: State,
  { now }: World,
  terms: Opening & { by: string | null },
): Made<'account-opened'> {
  const { accountId, currency, brandId, by, externalId = null } = terms;
  const currencyExponent = exponentOf(state, currency);
  if (currencyExponent instanceof Refusal) return currencyExponent;
  if (state.find('account', accountId)) {
    return new Refusal(
      'already-exists',
      `Account ${accountId} exists already. Use it, or choose another id.`,
    );
  }
  const refusal = checkBrand(state, brandId) ?? checkExternalId(state, terms);
  return (
    refusal ?? {
      type: 'account-opened',
      at: now,
      accountId,
      ...only(ACCOUNT_TERMS, terms),
      by,
      private: { currencyExponent, externalId },
    }
  );
}

/** A pending wallet call still has to bear the id. */
export function externalIdErased(
  state: State,
  { now }: World,
  { accountId, by }: RecordFields['external-id-erased'],
): Made<'external-id-erased'> {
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

/** Checked under the account's lock, before a repeat is answered too. */
export function checkToken(
  state: State,
  { now }: World,
  { accountId, tokenEpoch, sessionId }: Actor & { role: 'bettor' },
): Refusal | undefined {
  if (state.find('account', accountId)?.tokenEpoch !== tokenEpoch) return tokenRevoked();
  if (sessionId === undefined) return undefined;
  const session = state.find('session', sessionId);
  return session && isActive(session, now) ? undefined : sessionOver();
}

export function tokenIssued(
  state: State,
  { now }: World,
  { accountId, expiresAt, by }: RecordFields['token-issued'],
): Made<'token-issued'> {
  return state.find('account', accountId)
    ? { type: 'token-issued', at: now, accountId, expiresAt, by }
    : notFound('account', accountId);
}

export function accountStatusChanged(
  state: State,
  world: World,
  { accountId, after, by, reason }: Omit<RecordFields['account-status'], 'before'>,
): Made<'account-status'> {
  const before = state.find('account', accountId)?.status;
  if (!before) return notFound('account', accountId);
  if (before === after) return invalid('status', `of account ${accountId} is ${after} already`);
  const id = world.newId('unlogged');
  return { type: 'account-status', at: world.now, accountId, before, after, by, reason, private: { id } };
}

export function tokensRevoked(
  state: State,
  { now }: World,
  { accountId, by }: Omit<RecordFields['tokens-revoked'], 'tokenEpoch'>,
): Made<'tokens-revoked'> {
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  return { type: 'tokens-revoked', at: now, accountId, tokenEpoch: account.tokenEpoch + 1, by };
}

const needsToOpen = ({ accountId, externalId, brandId, currency }: Omit<Opening, 'wallet'>): Needs => ({
  of: 'account',
  accountId,
  externalId,
  brandId,
  currencies: [currency],
});

export const openAccount = (terms: Opening): Command => ({
  needs: needsToOpen(terms),
  decide: (state, world, actor) => [accountOpened(state, world, { ...terms, by: nameOf(actor) })],
});

/**
 * With `account` it opens that first, unless it is there. It is refused with `already-exists` if the `externalId`
 * was given to another account, or erased, since the caller looked.
 */
export const startSession = (
  terms: Omit<SessionTerms, 'by'>,
  account?: Omit<Opening, 'wallet'> & Partial<Opening>,
): Command => ({
  needs: account ? needsToOpen(account) : { of: 'account', accountId: terms.accountId },
  *decide(state, world, actor) {
    const [found, by] = [state.find('account', terms.accountId), nameOf(actor)];
    if (account && (!found || found.externalId !== account.externalId)) {
      yield accountOpened(state, world, { ...account, wallet: account.wallet ?? 'internal', by });
    } else if (found && account?.wallet && account.wallet !== found.wallet) {
      yield new Refusal(
        'wrong-wallet',
        `The wallet of account ${found.id} is ${found.wallet}, and never changes.`,
      );
    }
    yield sessionStarted(state, world, { ...terms, by });
  },
});

export const changeAccount = (
  accountId: string,
  after: AccountRow['status'],
  reason: string | null,
): Command => ({
  needs: { of: 'account', accountId },
  decide: (state, world, actor) =>
    state.find('account', accountId)?.status === after
      ? []
      : [accountStatusChanged(state, world, { accountId, after, by: nameOf(actor), reason })],
});

export const issueToken = (accountId: string, ttlSeconds: number): Command => ({
  needs: { of: 'account', accountId },
  decide: (state, world, actor) => [
    tokenIssued(state, world, {
      accountId,
      expiresAt: secondsAfter(world.now, ttlSeconds),
      by: nameOf(actor),
    }),
  ],
});

export const revokeTokens = (accountId: string): Command => ({
  needs: { of: 'sessions', accountId },
  *decide(state, world, actor) {
    yield tokensRevoked(state, world, { accountId, by: nameOf(actor) });
    yield* endSessionsOf(state, world, accountId, 'tokens-revoked', nameOf(actor));
  },
});

export const eraseExternalId = (accountId: string): Command => ({
  needs: { of: 'sessions', accountId },
  *decide(state, world, actor) {
    yield externalIdErased(state, world, { accountId, by: nameOf(actor) });
    yield* endSessionsOf(state, world, accountId, 'erased', nameOf(actor));
  },
});
