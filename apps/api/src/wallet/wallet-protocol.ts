// What the service and a casino's wallet say to each other. wallet.openapi.json is the casino's copy of this.

/** An answer whose `code` is one of these confirms nothing, whatever its status. */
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
  // Only a 4xx promises that nothing was taken. After any other status, a refused debit is rolled back.
  | { outcome: 'refused'; code: WalletRefusal; error: string; mayHaveApplied: boolean; message?: string }
  | { outcome: 'unknown'; error: string };

const MAX_ERROR_CHARACTERS = 300;

export function readReply(reply: WalletReply): WalletAnswer {
  if (reply.status === null) return { outcome: 'unknown', error: describeReply(reply) };

  const fields = readFields(reply.body);
  const code = WALLET_REFUSALS.find((each) => each === fields.code);
  if (code)
    return { outcome: 'refused', code, error: describeReply(reply), mayHaveApplied: !isRejection(reply) };
  if (!isSuccess(reply)) return { outcome: 'unknown', error: describeReply(reply) };

  const balance = readBalance(fields.balance);
  if (balance === null) return { outcome: 'unknown', error: `No integer balance in ${describeReply(reply)}` };
  return { outcome: 'confirmed', balance };
}

/** A 202 is left out: it says that the call is queued, and may yet fail. */
export const isSuccess = ({ status }: WalletReply): boolean =>
  status !== null && status >= 200 && status < 300 && status !== 202;

export const isRejection = ({ status }: WalletReply): boolean =>
  status !== null && status >= 400 && status < 500;

/** Database drivers quote a 64-bit integer. Quoted with a point, a balance is probably not in minor units. */
function readBalance(value: unknown): number | null {
  const balance = typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value;
  return Number.isSafeInteger(balance) ? (balance as number) : null;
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
