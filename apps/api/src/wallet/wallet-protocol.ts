// The messages between the service and a casino's wallet. wallet.openapi.json describes them for casinos.

import { unescape } from 'node:querystring';
import type { BetType, Wager } from '#baccarat';

/** A reply whose `code` is one of these is a refusal, whatever its HTTP status. */
export const WALLET_REFUSALS = [
  'insufficient-funds',
  'limit-reached',
  'account-suspended',
  'session-expired',
  'refused',
] as const;
export type WalletRefusal = (typeof WALLET_REFUSALS)[number];

/** The account that a call is about. An optional field is sent only if it has a value. */
export interface WalletAccount {
  accountId: string;
  currency: string;
  brandId?: string;
  externalId?: string;
  sessionId?: string;
  walletToken?: string;
}

export interface BalanceCall extends WalletAccount {
  type: 'balance';
}

interface Movement extends WalletAccount {
  transactionId: string;
  amount: number;
  roundId: string;
}

export interface DebitCall extends Movement {
  type: 'debit';
  tableId: string;
  bets: Wager[];
}

export const CREDIT_REASONS = ['settled', 'cancel', 'void'] as const;
export type CreditReason = (typeof CREDIT_REASONS)[number];

export interface PaidBet {
  id: string;
  debitId: string;
  type: BetType;
  amount: number;
  payout: number;
}

/** Only the repeat of a credit that release 0.2.0 or earlier first sent lacks `reason` and `bets`. */
export interface CreditCall extends Movement {
  type: 'credit';
  tableId: string;
  debitIds: string[];
  roundClosed: boolean;
  reason?: CreditReason;
  bets?: PaidBet[];
}

/** Only the repeat of a rollback that release 0.2.0 or earlier first sent lacks `tableId`. */
export interface RollbackCall extends Movement {
  type: 'rollback';
  debitId: string;
  tableId?: string;
}

export type WalletCall = BalanceCall | DebitCall | CreditCall | RollbackCall;

/** The wallet's HTTP response as it arrived, or the reason why none did. */
export type WalletReply = { status: number; body: string } | { status: null; failure: string };

/** What a reply means. `error` is one short printable line, to store and log. `message` is only shown to the bettor. */
export type WalletResult =
  | { outcome: 'confirmed'; balance: number }
  // Only a 4xx promises that nothing was taken. After any other status, a refused debit is rolled back.
  | { outcome: 'refused'; code: WalletRefusal; error: string; mayHaveApplied: boolean; message?: string }
  // `lacksApplied` is set if the reply would have been a confirmation, had it named the call.
  | { outcome: 'unknown'; error: string; lacksApplied?: true };

const MAX_ERROR_CHARACTERS = 300;
const MAX_MESSAGE_CHARACTERS = 200;

/** A message that has this many consecutive characters of the `walletToken` counts as quoting it. */
const ECHO_CHARACTERS = 12;

/** Says how to repair a wallet whose replies lack `applied`. */
export const ADD_APPLIED =
  'Add "applied" with the call\'s transactionId to the answer for each debit, credit and rollback that it applied, ' +
  'as in {"balance": 99500, "applied": "debit-1"}.';

/** A wallet confirms a movement only by naming it in `applied`, since a balance may also come with an error. */
export function readReply(call: WalletCall, reply: WalletReply): WalletResult {
  const unknown = (cause = ''): WalletResult => ({
    outcome: 'unknown',
    error: cause + describeReply(call, reply),
  });
  const fields = fieldsOf(reply);
  const code = refusalIn(fields);
  if (code) {
    const message = readMessage(fields.message, call);
    const error = fields.message === undefined ? describeReply(call, reply) : describeWithoutBody(reply);
    return {
      outcome: 'refused',
      code,
      error,
      mayHaveApplied: !isRejection(reply),
      ...(message && { message }),
    };
  }
  if (!isSuccess(reply)) return unknown();

  const balance = readBalance(fields.balance);
  if (balance === null) return unknown('No integer balance in ');
  if (call.type !== 'balance' && !isSameId(fields.applied, call.transactionId)) {
    const error = `No "applied" with the transactionId in ${describeReply(call, reply)}`;
    return { outcome: 'unknown', error, lacksApplied: true };
  }
  return { outcome: 'confirmed', balance };
}

/** Case is ignored, because some databases give a UUID back in upper case. */
const isSameId = (value: unknown, id: string): boolean =>
  typeof value === 'string' && value.toLowerCase() === id.toLowerCase();

export const fieldsOf = (reply: WalletReply): Record<string, unknown> =>
  reply.status === null ? {} : readFields(reply.body);

export const refusalIn = ({ code }: Record<string, unknown>): WalletRefusal | undefined =>
  WALLET_REFUSALS.find((each) => each === code);

/** A 202 is not a success: it says that the call is queued, and may yet fail. */
export const isSuccess = ({ status }: WalletReply): boolean =>
  status !== null && status >= 200 && status < 300 && status !== 202;

export const isRejection = ({ status }: WalletReply): boolean =>
  status !== null && status >= 400 && status < 500;

/**
 * Accepts digits in quotes, as database drivers write 64-bit integers. Text with a point is probably not in minor
 * units.
 */
function readBalance(value: unknown): number | null {
  const balance = typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value;
  return Number.isSafeInteger(balance) ? (balance as number) : null;
}

function readMessage(value: unknown, { walletToken }: WalletCall): string {
  if (typeof value !== 'string') return '';
  const message = Array.from(oneLine(value)).slice(0, MAX_MESSAGE_CHARACTERS).join('');
  return walletToken && [message, unescape(message)].some((text) => quotes(text, walletToken)) ? '' : message;
}

function quotes(text: string, token: string): boolean {
  const length = Math.min(ECHO_CHARACTERS, token.length);
  for (let start = 0; start + length <= text.length; start++)
    if (token.includes(text.slice(start, start + length))) return true;
  return false;
}

/** A wallet may echo a `walletToken` or `externalId` in any encoding, so the reply to a call with one is never quoted. */
export function describeReply({ walletToken, externalId }: WalletCall, reply: WalletReply): string {
  if (reply.status !== null && (walletToken || externalId)) return describeWithoutBody(reply);
  const line = oneLine(reply.status === null ? reply.failure : `HTTP ${reply.status} ${reply.body}`);
  return (
    line.length > MAX_ERROR_CHARACTERS ? `${line.slice(0, MAX_ERROR_CHARACTERS)}…` : line
  ).toWellFormed();
}

const describeWithoutBody = (reply: WalletReply): string =>
  oneLine(`HTTP ${String(reply.status)} ${refusalIn(fieldsOf(reply)) ?? ''} (body withheld)`);

/** Replaces white space and control characters by one space. Joiners stay, because Persian and emoji need them. */
const oneLine = (text: string): string =>
  text
    .replace(/(?:(?!\p{Join_Control})[\p{Cc}\p{Cf}\s])+/gu, ' ')
    .trim()
    .toWellFormed();

/** Returns the fields of a JSON object, or no fields for any other text. */
export function readFields(body: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(body.replace(/^\uFEFF/, ''));
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
  } catch {
    return {};
  }
}
