// What the service and a casino's wallet say to each other. wallet.openapi.json is the casino's copy of this.

/** The only answers after which a debit is known not to have been taken. */
export const WALLET_REFUSALS = ['insufficient-funds', 'limit-reached', 'account-suspended'] as const;
export type WalletRefusal = (typeof WALLET_REFUSALS)[number];

export interface BalanceCall {
  type: 'balance';
  accountId: string;
  currency: string;
}

interface Movement {
  transactionId: string;
  accountId: string;
  currency: string;
  amount: number;
  roundId: string;
}

export interface DebitCall extends Movement {
  type: 'debit';
  tableId: string;
}

export interface CreditCall extends Movement {
  type: 'credit';
  tableId: string;
  debitIds: string[];
  roundClosed: boolean;
}

export interface RollbackCall extends Movement {
  type: 'rollback';
  debitId: string;
}

export type WalletCall = BalanceCall | DebitCall | CreditCall | RollbackCall;

/** An HTTP answer as it came, or why none did. */
export type WalletReply = { status: number; body: string } | { status: null; failure: string };

/** An `error` is one short line of printable text, so it can be stored, logged and shown. */
export type WalletAnswer =
  | { outcome: 'confirmed'; balance: number }
  | { outcome: 'refused'; code: WalletRefusal; error: string }
  | { outcome: 'unknown'; error: string };

const MAX_ERROR_CHARACTERS = 300;

export function readReply(reply: WalletReply): WalletAnswer {
  const unknown = { outcome: 'unknown' } as const;
  if (reply.status === null) return { ...unknown, error: describeReply(reply) };

  const { balance, code } = readFields(reply.body);
  if (reply.status === 200) {
    if (typeof balance === 'number' && Number.isSafeInteger(balance))
      return { outcome: 'confirmed', balance };
    return { ...unknown, error: `No integer balance in ${describeReply(reply)}` };
  }

  const refusal = WALLET_REFUSALS.find((each) => each === code);
  const error = describeReply(reply);
  const isRefusal = refusal !== undefined && reply.status >= 400 && reply.status < 500;
  return isRefusal ? { outcome: 'refused', code: refusal, error } : { ...unknown, error };
}

export function describeReply(reply: WalletReply): string {
  const text = reply.status === null ? reply.failure : `HTTP ${reply.status} ${reply.body}`;
  const line = text.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim();
  const short = line.length > MAX_ERROR_CHARACTERS ? `${line.slice(0, MAX_ERROR_CHARACTERS)}…` : line;
  return short.toWellFormed();
}

/** The fields of a JSON object; none for any other text. */
export function readFields(body: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(body.replace(/^\uFEFF/, ''));
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
  } catch {
    return {};
  }
}
