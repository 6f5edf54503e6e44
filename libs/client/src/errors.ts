import type { Problem, RefusalCode } from './schemas.js';

/** The service refused the request, and nothing changed. With `archived`, an earlier request with its key may have counted. */
export class Refused<Code extends RefusalCode = RefusalCode> extends Error {
  override readonly name = 'Refused';
  readonly code: Code;
  readonly status: number;
  readonly errors: NonNullable<Problem['errors']>;
  /** The message from the casino's wallet for the bettor. Show it as plain text. */
  readonly walletMessage: string | null;
  /** With the code `archived`: history before this time is in the archive. */
  readonly archivedBefore: string | null;

  constructor(
    problem: Problem & { code: Code },
    readonly retryAfterSeconds: number | null = null,
  ) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
    this.errors = problem.errors ?? [];
    this.walletMessage = problem.walletMessage ?? null;
    this.archivedBefore = problem.archivedBefore ?? null;
  }
}

/** The request may or may not have taken effect. Send it again with the same idempotency key to find out. */
export class OutcomeUnknown extends Error {
  override readonly name = 'OutcomeUnknown';

  /** The key is null for PATCH and DELETE, which take none. */
  constructor(
    readonly idempotencyKey: string | null,
    cause: unknown,
  ) {
    const advice = idempotencyKey
      ? `Send it again with the idempotency key ${idempotencyKey}.`
      : 'Read the resource to find out.';
    super(`The request may or may not have taken effect. ${advice}`, { cause });
  }
}

/** No response came, or the response was not from the service. Nothing changed. */
export class Unreachable extends Error {
  override readonly name = 'Unreachable';
}

/** Returns whether the error is a refusal with one of the codes. If no code is given, any refusal matches. */
export function isRefused<Code extends RefusalCode>(
  error: unknown,
  ...codes: Code[]
): error is Refused<Code> {
  return error instanceof Refused && (codes.length === 0 || codes.includes(error.code as Code));
}
