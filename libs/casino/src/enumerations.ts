// The closed lists of values that both rows and log records use.

export const WALLETS = ['internal', 'operator'] as const;
export const ACCOUNT_STATUSES = ['active', 'suspended'] as const;
export const TABLE_STATUSES = ['open', 'paused', 'closed'] as const;
export const SHOE_STATUSES = ['active', 'finished'] as const;
export const ROUND_STATUSES = ['open', 'settled', 'void'] as const;
export const REFUND_CAUSES = ['cancel', 'void'] as const;
export const WALLET_CALL_KINDS = ['debit', 'credit', 'rollback'] as const;
export const WALLET_CALL_STATUSES = ['pending', 'confirmed', 'refused', 'rolled-back', 'resolved'] as const;

export const CURRENCY_CODE = /^[A-Z0-9]{2,10}$/;
export const LEDGER_KINDS = ['deposit', 'withdrawal', 'adjustment', 'stake', 'payout', 'refund'] as const;
export const FINISH_CAUSES = [
  'played-out',
  'bettor',
  'operator',
  'rules',
  'idle',
  'recovery',
  'abandoned',
  'rotation',
  'failover',
  'restart',
] as const;
export const SESSION_END_CAUSES = [
  'asked',
  'expired',
  'tokens-revoked',
  'key-revoked',
  'erased',
  'rotation',
  'recovery',
] as const;
export const SCOPES = ['read', 'play', 'cashier', 'tables', 'audit', 'metrics'] as const;
export const VOID_CAUSES = ['operator', 'timeout', 'recovery', 'abandoned', 'failover'] as const;
export const OUTCOMES = ['win', 'lose', 'push', 'refund'] as const;

export type LedgerKind = (typeof LEDGER_KINDS)[number];
export type FinishCause = (typeof FINISH_CAUSES)[number];
export type SessionEndCause = (typeof SESSION_END_CAUSES)[number];
export type KeyScope = (typeof SCOPES)[number];
export type VoidCause = (typeof VOID_CAUSES)[number];

export const BRAND_STATUSES = ['active', 'suspended'] as const;
export type BrandStatus = (typeof BRAND_STATUSES)[number];
