import { type AccountRow, exponentOf, notFound, Refusal } from '#casino';
import type { TokenClaims } from '../platform/access/credentials.js';
import type { Command } from '../store/command.js';
import {
  type Account,
  type AccountChange,
  type NewAccount,
  type NewToken,
  toAccount,
} from './account.dto.js';

export function openAccount({ id, currency, wallet = 'internal' }: NewAccount): Command<Account> {
  return {
    request: ['open-account', id, currency, wallet],
    needs: { accountId: id },
    decide(draft) {
      if (draft.find('account', id)) {
        return new Refusal('already-exists', `Account ${id} exists already. Use it, or choose another id.`);
      }
      draft.record('account-opened', { accountId: id, currency, wallet, by: draft.by });
      return toAccount(
        draft.put('account', {
          id,
          currency,
          currencyExponent: exponentOf(currency),
          wallet,
          status: 'active',
          balance: wallet === 'internal' ? 0 : null,
          openStakes: 0,
          openExposure: 0,
          ledgerSequence: 0,
          tokenEpoch: 0,
          lastSoloRoundAt: null,
          createdAt: draft.now,
        }),
      );
    },
  };
}

export function changeAccount(accountId: string, { status, reason }: AccountChange): Command<AccountRow> {
  return {
    request: ['change-account', accountId, status, reason],
    needs: { accountId },
    decide(draft) {
      const account = draft.find('account', accountId);
      if (!account) return notFound('account', accountId);
      if (account.status === status) return account;

      const change = {
        accountId,
        before: account.status,
        after: status,
        by: draft.by,
        reason: reason ?? null,
      };
      draft.add('status_change', { id: draft.newId(), tableId: null, ...change, createdAt: draft.now });
      draft.record('account-status', change);
      return draft.update('account', accountId, { status });
    },
  };
}

/** Answers the claims, to be signed afterwards, so that no usable token is stored for a repeat. */
export function issueToken(accountId: string, { ttlSeconds = 3600 }: NewToken): Command<TokenClaims> {
  return {
    request: ['issue-token', accountId, ttlSeconds],
    needs: { accountId },
    decide(draft) {
      const account = draft.find('account', accountId);
      if (!account) return notFound('account', accountId);
      return {
        accountId,
        tokenEpoch: account.tokenEpoch,
        expiresAtMs: Date.parse(draft.secondsFromNow(ttlSeconds)),
      };
    },
  };
}

export function revokeTokens(accountId: string): Command<AccountRow> {
  return {
    request: ['revoke-tokens', accountId],
    needs: { accountId },
    decide(draft) {
      const account = draft.find('account', accountId);
      if (!account) return notFound('account', accountId);
      return draft.update('account', accountId, { tokenEpoch: account.tokenEpoch + 1 });
    },
  };
}
