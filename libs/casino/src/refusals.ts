import type { FieldError } from '#baccarat';

/** Every way in which a request can fail, with its status and title. */
export const REFUSALS = {
  'invalid-request': [400, 'The request is not valid'],
  unauthenticated: [401, 'No valid key or token'],
  forbidden: [403, 'Not allowed'],
  'not-found': [404, 'Not found'],
  'already-exists': [409, 'It already exists'],
  'betting-closed': [409, 'No more bets'],
  'round-open': [409, 'A round is open'],
  'round-finished': [409, 'The round is finished'],
  'bet-finished': [409, 'The bet is finished'],
  'bet-not-cancellable': [409, 'The bet cannot be cancelled'],
  'shoe-finished': [409, 'The shoe is finished'],
  'table-not-open': [409, 'The table is not open'],
  'wrong-table-mode': [409, 'Not at this kind of table'],
  'wrong-wallet': [409, 'Not with this kind of wallet'],
  'request-in-progress': [409, 'The first request is still in progress'],
  'rules-changed': [409, "The table's rules have changed"],
  'account-busy': [409, 'The account has open bets or pending wallet calls'],
  'session-ended': [409, 'The session has ended'],
  'transaction-finished': [409, 'The wallet transaction is not pending'],
  archived: [410, 'It was moved to the archive'],
  'too-large': [413, 'The request is too large'],
  'unsupported-media-type': [415, 'The body is not JSON'],
  'insufficient-funds': [422, 'Not enough money'],
  'stake-out-of-range': [422, "The stake is outside the table's limits"],
  'bet-not-offered': [422, 'The bet is not offered'],
  'bets-not-allowed-together': [422, 'The table does not take this mix of bets'],
  'currency-mismatch': [422, 'The currencies differ'],
  'account-suspended': [422, 'The account is suspended'],
  'limit-reached': [422, 'A limit is reached'],
  'session-expired': [422, "The casino's own session has expired"],
  'wallet-refused': [422, "The casino's wallet refused the stake"],
  'table-full': [422, 'The round takes no more'],
  'balance-limit': [422, 'The balance could grow too large'],
  'no-house-edge': [422, 'A bet has no house edge'],
  'idempotency-key-reused': [422, 'The idempotency key was used for another request'],
  'rate-limited': [429, 'Too many requests'],
  'round-too-soon': [429, 'Too soon after the last round'],
  'internal-error': [500, 'The service failed'],
  unavailable: [503, 'The service is unavailable'],
  'wallet-unavailable': [503, "The casino's wallet is unavailable"],
  'not-logged-yet': [503, 'Not in the audit log yet'],
} as const;

export type RefusalCode = keyof typeof REFUSALS;

/**
 * The reason why a request is refused. Decisions return it. Other code throws it, and it becomes a problem document.
 */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    readonly detail: string,
    readonly extras: {
      errors?: FieldError[];
      walletMessage?: string;
      retryAfterSeconds?: number;
      archivedBefore?: string;
    } = {},
  ) {
    super(detail);
  }
}

const MAX_ERRORS = 20;
const MAX_FIELD_LENGTH = 100;

export function invalidFields(all: FieldError[]): Refusal {
  const errors = all
    .slice(0, MAX_ERRORS)
    .map(({ field, message }) => ({ field: field.slice(0, MAX_FIELD_LENGTH).toWellFormed(), message }));
  const detail = errors.map(({ field, message }) => `${field} ${message}.`).join(' ');
  return new Refusal('invalid-request', detail, { errors });
}

export const invalid = (field: string, message: string): Refusal => invalidFields([{ field, message }]);

export const notFound = (kind: string, id: string | number): Refusal =>
  new Refusal('not-found', `There is no ${kind} ${id}. Check the id.`);

export const unavailable = (cause: string): Refusal =>
  new Refusal('unavailable', `${cause} Send the request again, with the same Idempotency-Key if it had one.`);

export const tokenRevoked = (): Refusal =>
  new Refusal('unauthenticated', 'This token was revoked. Ask the operator for a new one.');

export const tokenSessionEnded = (): Refusal =>
  new Refusal('unauthenticated', "This token's session has ended. Ask the casino for a new one.");
