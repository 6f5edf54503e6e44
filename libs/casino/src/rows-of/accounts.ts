import type { Fact } from '../facts.js';
import { ACCOUNT_TERMS, type AccountTerms } from '../records.js';
import type { AccountRow, RowChange } from '../rows.js';
import type { RowsOf, State } from '../state.js';
import { secondsAfter } from '../time.js';

type Moving = Fact<'transfer' | 'bets-placed' | 'bet-cancelled' | 'bets-settled' | 'solo-round'>;

/** Returns the ledger entries, and the account with them and with the other columns given. */
export function moveMoney(fact: Moving, state: State, columns: Partial<AccountRow> = {}): RowChange[] {
  const { accountId, ledger, at: createdAt } = fact;
  const { reference = null, reason = null } = fact.type === 'transfer' ? fact : {};
  const roundId = fact.type === 'transfer' ? null : fact.roundId;
  const account = { ...state.get('account', accountId), ...columns };
  const { brandId } = account;
  const entries = ledger.map(({ id, sequence, kind, amount, balanceAfter }): RowChange => {
    account.balance = balanceAfter;
    account.ledgerSequence = sequence;
    const by = kind === 'payout' ? null : (fact.by ?? null);
    return [
      'ledger_entry',
      {
        id,
        accountId,
        brandId,
        sequence,
        kind,
        amount,
        balanceAfter,
        roundId,
        reference,
        reason,
        by,
        createdAt,
      },
    ];
  });
  return [['account', account], ...entries];
}

export function statusChange(fact: Fact<'account-status' | 'table-status'>): RowChange {
  const { before, after, by, reason, at: createdAt } = fact;
  const [accountId, tableId] = fact.type === 'table-status' ? [null, fact.tableId] : [fact.accountId, null];
  return ['status_change', { id: fact.private.id, accountId, tableId, before, after, by, reason, createdAt }];
}

/** The compiler names here a term that schema.prisma lacks. */
type TermColumns = Pick<AccountRow, keyof AccountTerms>;

const TERM_NAMES = Object.keys(ACCOUNT_TERMS) as (keyof AccountTerms)[];

const columnsOf = (terms: AccountTerms): TermColumns =>
  Object.fromEntries(TERM_NAMES.map((name) => [name, terms[name] ?? null])) as TermColumns;

export const ACCOUNT_ROWS: RowsOf<
  | 'account-opened'
  | 'account-status'
  | 'tokens-revoked'
  | 'external-id-erased'
  | 'transfer'
  | `session-${'started' | 'refreshed' | 'ended'}`
> = {
  'account-opened'(fact) {
    const row: AccountRow = {
      id: fact.accountId,
      ...columnsOf(fact),
      ...fact.private,
      status: 'active',
      balance: fact.wallet === 'internal' ? 0 : null,
      openStakes: 0,
      openExposure: 0,
      ledgerSequence: 0,
      tokenEpoch: 0,
      lastSoloRoundAt: null,
      createdAt: fact.at,
    };
    return [['account', row]];
  },
  'account-status': (fact, state) => [
    statusChange(fact),
    state.changed('account', fact.accountId, { status: fact.after }),
  ],
  'tokens-revoked': ({ accountId, tokenEpoch }, state) => [
    state.changed('account', accountId, { tokenEpoch }),
  ],
  'external-id-erased': ({ accountId }, state) => [
    state.changed('account', accountId, { externalId: null }),
    ...state
      .sessionsOf(accountId)
      .map(({ id }) => state.changed('session', id, { sealedWalletToken: null, returnUrl: null })),
  ],
  transfer: moveMoney,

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
