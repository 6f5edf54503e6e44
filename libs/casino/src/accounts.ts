import { exponentOf } from './currencies.js';
import { type Command, type Made, nameOf, type World } from './decision.js';
import type { RecordFields } from './facts.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { AccountRow } from './rows.js';
import type { State } from './state.js';

export function accountOpened(
  state: State,
  { now }: World,
  { accountId, currency, wallet, by }: RecordFields['account-opened'],
): Made<'account-opened'> {
  if (state.find('account', accountId)) {
    return new Refusal(
      'already-exists',
      `Account ${accountId} exists already. Use it, or choose another id.`,
    );
  }
  const currencyExponent = exponentOf(currency);
  return { type: 'account-opened', at: now, accountId, currency, wallet, by, private: { currencyExponent } };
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

export const openAccount = (terms: Omit<RecordFields['account-opened'], 'by'>): Command => ({
  needs: { of: 'account', accountId: terms.accountId },
  decide: (state, world, actor) => [accountOpened(state, world, { ...terms, by: nameOf(actor) })],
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

export const issueToken = (accountId: string): Command => ({
  needs: { of: 'account', accountId },
  decide: (state) => (state.find('account', accountId) ? [] : [notFound('account', accountId)]),
});

export const revokeTokens = (accountId: string): Command => ({
  needs: { of: 'account', accountId },
  decide: (state, world, actor) => [tokensRevoked(state, world, { accountId, by: nameOf(actor) })],
});
